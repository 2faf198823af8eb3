// Searching the deck on the referee's screen. The results replace the top of the deck.
{
  let controller = new AbortController();
  let rendered = Promise.resolve();

  async function search(words, { signal }) {
    if (!words) return byId("hand-found")?.replaceChildren();
    await new Promise((resolve) => setTimeout(resolve, 120));
    const address = `${commandForm.dataset.root}/cards/find?${new URLSearchParams({ q: words })}`;
    const html = await fetch(address, { signal, cache: "no-store", headers: { "HX-Request": "true" } })
      .then((response) => response.ok && !response.redirected && response.text())
      .catch(() => false);
    const list = byId("hand-found");
    if (signal.aborted || !list) return;
    list.innerHTML = html || '<li class="empty">The server did not answer.</li>';
    htmx.process(list);
    const names = [...list.querySelectorAll(".slim-card > b")].map((name) => name.textContent);
    announce(names.slice(0, 5).join(", ") || list.textContent);
  }

  function restartSearch(words) {
    controller.abort();
    controller = new AbortController();
    rendered = search(words.trim(), controller);
  }

  addEventListener("input", ({ target }) => target.id === "hand-query" && restartSearch(target.value));

  // Enter opens Give on the first card found.
  addEventListener("submit", async (event) => {
    if (event.target.id !== "hand-search") return;
    event.preventDefault();
    await rendered;
    const give = document.querySelector("#hand-found > :first-child > button:last-of-type");
    give?.focus();
    give?.click();
  });

  // Pushes do not update the results, so they are cleared after use.
  addEventListener("kiwf:taken", ({ target }) => {
    if (!target.closest("#hand-found")) return;
    byId("hand-search").reset();
    restartSearch("");
  });
}
