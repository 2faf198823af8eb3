// Search as one types, over any page and on the search page. A form names its results in `data-results`.
{
  const DEBOUNCE = 120;
  let controller = null;
  let shown = Promise.resolve();

  async function search(form, { signal }) {
    await new Promise((resolve) => setTimeout(resolve, DEBOUNCE));
    const isQuick = form.closest(".overlay");
    const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    const asked = fetch(isQuick ? `${address}&quick` : address, { signal, cache: "no-store", headers: { "HX-Request": "true" } });
    const found = parseHtml(await asked.then((answer) => answer.text()).catch(() => ""));
    const results = byId(form.dataset.results);
    if (signal.aborted) return;
    if (found?.id !== results.id) return results.replaceChildren(parseHtml('<p class="refusal">The server did not answer.</p>'));
    results.replaceWith(found);
    htmx.process(found);
    showLocalTimes(found);
    if (!isQuick) history.replaceState(null, "", address);
    announce(found.querySelector("p")?.textContent ?? "");
  }

  function restart(form) {
    controller?.abort();
    controller = new AbortController();
    shown = search(form, controller);
  }

  addEventListener("input", ({ target: { form } }) => form?.dataset.results && restart(form));

  // Enter opens the first hit, or its form. A button that acts at once only takes the focus.
  addEventListener("submit", async (event) => {
    if (event.target.dataset.results !== "quick-found") return;
    event.preventDefault();
    await shown;
    const hit = document.querySelector("#quick-found li");
    const control = hit?.querySelector("button") ?? hit?.querySelector("a");
    control?.focus();
    if (!control?.matches("[type=submit]")) control?.click();
  });

  // Pushes do not update the hits, so they last only until they are used.
  addEventListener("kiwf:taken", () => byId("search") && restart(byId("search")));
  byId("quick-search")?.addEventListener("toggle", ({ newState }) => {
    if (newState === "open") return;
    controller?.abort();
    byId("quick-found").replaceChildren();
  });
  // In a search field, a browser spends the first Escape on emptying it.
  byId("quick-query")?.addEventListener("keydown", ({ key }) => key === "Escape" && byId("quick-search").hidePopover());
  // A link to a part of this very page loads nothing, and would leave the search in the way.
  addEventListener("click", ({ target }) => target.closest("#quick-found li > a") && byId("quick-search").hidePopover());
}
