// Searching the deck on the referee's screen. What is found stands in for the top of the deck.
{
  let asking = new AbortController();
  let drawn = Promise.resolve();

  async function search(words, { signal }) {
    if (!words) return byId("hand-found")?.replaceChildren();
    await new Promise((resolve) => setTimeout(resolve, 120));
    const address = `${taps.dataset.root}/cards/find?${new URLSearchParams({ q: words })}`;
    const html = await fetch(address, { signal, cache: "no-store", headers: { "HX-Request": "true" } })
      .then((response) => response.ok && !response.redirected && response.text())
      .catch(() => false);
    const list = byId("hand-found");
    if (signal.aborted || !list) return;
    list.innerHTML = html || '<li class="empty">The server did not answer.</li>';
    htmx.process(list);
    const names = [...list.querySelectorAll(".slim-card > b")].map((name) => name.textContent);
    speak(names.slice(0, 5).join(", ") || list.textContent);
  }

  function look(words) {
    asking.abort();
    asking = new AbortController();
    drawn = search(words.trim(), asking);
  }

  addEventListener("input", ({ target }) => target.id === "hand-query" && look(target.value));

  // Enter opens Give on the first card found.
  addEventListener("submit", async (event) => {
    if (event.target.id !== "hand-search") return;
    event.preventDefault();
    await drawn;
    const give = document.querySelector("#hand-found > :first-child > button:last-of-type");
    give?.focus();
    give?.click();
  });

  // No push reaches what was found, so it is put away once it has been used.
  addEventListener("kiwf:taken", ({ target }) => {
    if (!target.closest("#hand-found")) return;
    byId("hand-search").reset();
    look("");
  });
}
