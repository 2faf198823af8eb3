// Picking creatures. The bar shows the buttons of the one picked, or of whoever has the turn, or those for several.

const pickedIds = () => [...document.querySelectorAll(".pick:checked")].map((box) => box.value);

function showSelection() {
  const bar = byId("selection");
  if (!bar) return;
  const ids = pickedIds();
  const [shown] = ids.length ? ids : [bar.querySelector("[data-current]")?.dataset.for];
  for (const one of bar.querySelectorAll("[data-for]")) one.toggleAttribute("data-picked", ids.length < 2 && one.dataset.for === shown);
  bar.dataset.picked = ["none", "one"][ids.length] ?? "several";
  byId("selection-count").textContent = `${ids.length} picked`;
}

function unpickAll() {
  for (const box of document.querySelectorAll(".pick:checked")) box.checked = false;
  showSelection();
}

if (byId("selection")) {
  addEventListener("change", ({ target }) => target.matches(".pick") && showSelection());
  addEventListener("click", ({ target }) => target.closest("#unpick") && unpickAll());
  addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector(":popover-open") && unpickAll(), true);
  // A pick that outlived its command would join the next one unnoticed.
  addEventListener("kiwf:taken", unpickAll);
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
