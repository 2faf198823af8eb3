// Runs in the page, after axe-core. Each finder returns a line for each fault within a selector.

window.findFaults = (() => {
  const shown = (within, selector) =>
    [...document.querySelector(within).querySelectorAll(selector)].filter((one) => one.checkVisibility());

  async function violations(context, options) {
    const quick = { resultTypes: ["violations"], selectors: false, preload: false };
    const results = await axe.run(context, { ...quick, ...options });
    return results.violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html.slice(0, 200)}`));
  }

  function ground(element) {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const own = [backgroundColor, backgroundImage, opacity].join();
    return (own === "rgba(0, 0, 0, 0),none,1" ? "" : own) + ground(element.parentElement);
  }

  // Contrast is most of axe's time, so a tab has each ink, size and ground judged only once.
  function unjudgedTexts(within) {
    const judged = new Set(JSON.parse(sessionStorage.judgedLooks ?? "[]"));
    const hasText = (element) =>
      element.matches("input, select, textarea") ||
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const texts = shown(within, "*").filter((element) => {
      if (!hasText(element)) return false;
      const { color, fontSize, fontWeight } = getComputedStyle(element);
      const look = [element.tagName, element.classList, color, fontSize, fontWeight, ground(element)].join();
      return !judged.has(look) && judged.add(look);
    });
    sessionStorage.judgedLooks = JSON.stringify([...judged]);
    return texts;
  }

  return {
    ofContrast(within) {
      const texts = unjudgedTexts(within);
      return texts.length ? violations(texts, { runOnly: ["color-contrast", "link-in-text-block"] }) : [];
    },
    ofOtherRules: (within) => violations(within, { rules: { "color-contrast": { enabled: false } } }),
    ofFit(within) {
      const { scrollWidth, clientWidth } = document.querySelector(within);
      const small = ({ width, height }) => Math.min(width, height) < 43.5;
      const targets = shown(within, ":is(button, a.button, summary, select, .chip, nav a):not([aria-hidden])");
      const those = (kind, wrong) => targets.filter(wrong).map((one) => `${kind}: ${one.outerHTML.slice(0, 200)}`);
      return those("under 44 px", (one) => small(one.getBoundingClientRect()))
        .concat(those("off the screen", (one) => one.matches(".button, .chip") && one.getBoundingClientRect().right > innerWidth + 1))
        .concat(scrollWidth > clientWidth ? [`scrolls sideways at ${innerWidth} px`] : []);
    },
  };
})();
