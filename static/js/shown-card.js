// A card shown to the table appears in a bubble on each screen as it arrives.

if (byId("loot")) {
  const onShow = () => [...document.querySelectorAll("#loot-shown > .card")];
  let before = new Set(onShow().map((card) => card.id));
  new MutationObserver(() => {
    const fresh = onShow().find((card) => !before.has(card.id));
    before = new Set(onShow().map((card) => card.id));
    if (!fresh || document.querySelector(".overlay:popover-open, textarea:focus")) return;
    const shown = parseHtml(`<div class="${fresh.className}"></div>`);
    shown.append(fresh.querySelector(".card-face").cloneNode(true));
    showBubble(shown, new DOMRect(0, 0, innerWidth, 96));
  }).observe(byId("loot"), { childList: true, subtree: true });
}
