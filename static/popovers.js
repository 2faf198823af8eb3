// Popovers for a browser that has none, as on iOS 16. No other loads this. See also css/popovers.css.

import "./vendor/popover/popover.min.js";

// The polyfill marks an open popover with this class, which a morph would take off.
const OPEN = ":popover-open";

htmx.registerExtension("open-popovers", {
  htmx_before_morph_attr(element, { attrName, newValue }) {
    if (attrName !== "class" || !element.classList.contains(OPEN)) return true;
    element.className = `${newValue ?? ""} ${OPEN}`;
    return false;
  },
});

// With no top layer, each layer that holds an open popover must rise with it. Other ancestors must
// not become layers, since Safari would then clip it to them. A morph leaves `style` alone.
addEventListener(
  "beforetoggle",
  ({ target }) => {
    for (let holder = target.parentElement; holder; holder = holder.parentElement) {
      const { position, zIndex } = getComputedStyle(holder);
      if (zIndex !== "auto" || position === "fixed" || position === "sticky") holder.style.setProperty("--layer", 1);
    }
  },
  true,
);
