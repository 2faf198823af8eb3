// Picking creatures. The bar shows the buttons of the one picked, or of whoever has the turn, or those for several.

const pickedIds = () => [...document.querySelectorAll(".pick:checked")].map((box) => box.value);

// A pick that has been acted on stays, for the same again, until the next pick or turn takes its place.
let pickIsUsed = false;
let hasTheTurn;

function clearPicks(except) {
  for (const box of document.querySelectorAll(".pick:checked")) box.checked = box === except;
  pickIsUsed = false;
}

function showSelection() {
  const bar = byId("selection");
  if (!bar) return;
  const current = bar.querySelector("[data-current]")?.dataset.for;
  if (pickIsUsed && current !== hasTheTurn && !bar.querySelector(":popover-open")) clearPicks();
  hasTheTurn = current;
  const ids = pickedIds();
  const [shown] = ids.length ? ids : [current];
  for (const one of bar.querySelectorAll("[data-for]")) one.toggleAttribute("data-picked", ids.length < 2 && one.dataset.for === shown);
  bar.dataset.picked = ["none", "one"][ids.length] ?? "several";
  byId("selection-count").textContent = `${ids.length} picked`;
}

function unpickAll() {
  clearPicks();
  showSelection();
}

if (byId("selection")) {
  addEventListener("change", ({ target }) => {
    if (!target.matches(".pick")) return;
    if (pickIsUsed) clearPicks(target);
    showSelection();
  });
  addEventListener("click", ({ target }) => target.closest("#unpick") && unpickAll());
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector(":popover-open") && unpickAll(), true);
  addEventListener("kiwf:taken", ({ detail: button }) => {
    if (pickedIds().length === 1 && button?.closest("#selection")) pickIsUsed = true;
    else unpickAll();
  });
  addEventListener(
    "beforetoggle",
    ({ target: overlay, newState }) => {
      if (newState !== "open" || !overlay.matches(".selection-shared > .overlay")) return;
      const ids = pickedIds();
      for (const box of overlay.querySelectorAll('[name="characters"]')) {
        box.checked = ids.includes(box.value);
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }
    },
    true,
  );
  showSelection();
}
