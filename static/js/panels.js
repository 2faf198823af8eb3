// Morphing pushed panels, or parts of them, into the page, which keeps focus, the caret and open overlays.

// For a form with unsent input, the last push that its frozen fields were spared.
const missedPushes = new WeakMap();
const TRAY_DICE = ".tray-die > .die";
const prompts = () => [...document.querySelectorAll("#vitals .prompt")];

const morph = (target, text) => htmx.swap({ target, text, swap: "outerMorph", sourceElement: target });

// A push only names the parts that the page already has. Returns those, and gives the morph an empty twin of each.
function standInForKept(pushed) {
  return [...pushed.querySelectorAll("template[data-kept]")].flatMap((stub) => {
    const kept = stub.dataset.kept.split(" ").map(byId);
    stub.replaceWith(...kept.map(({ id, tagName }) => Object.assign(document.createElement(tagName), { id })));
    return kept;
  });
}

async function renderPanel(html) {
  const pushed = parseHtml(html);
  const { id } = pushed;
  const panel = byId(id);
  if (!panel) return;
  for (const form of [...document.forms].filter((one) => isBeingEdited(one) || missedPushes.has(one))) {
    const part = `#${CSS.escape(form.closest("[id]").id)}`;
    const newer = pushed.matches(part) ? pushed : pushed.querySelector(part);
    if (newer) missedPushes.set(form, newer.outerHTML);
  }
  const faces = new Map([...panel.querySelectorAll(TRAY_DICE)].map((die) => [die, die.innerHTML]));
  const asked = new Set(prompts().map(({ id }) => id));
  const restoreChoices = preserveSelections();
  const wasHidden = panel.hidden;
  const kept = standInForKept(pushed);
  for (const part of kept) part.setAttribute("hx-morph-skip", "");
  await morph(panel, kept.length ? pushed.outerHTML : html);
  for (const part of kept) part.removeAttribute("hx-morph-skip");
  if (id === "previously" && wasHidden && !panel.hidden && !dirtyForms.size) scrollTo(0, 0);
  restoreChoices();
  markBusy();
  showSelection();
  markOpenPane();
  if (id === "vitals") document.title = `${panel.querySelector("h1").textContent} · KIWF Table`;
  showLocalTimes(panel);
  dispatchEvent(new Event("kiwf:drawn"));
  const turned = (die) => faces.get(die) !== die.innerHTML && !die.matches(".lost");
  animateDice([...panel.querySelectorAll(TRAY_DICE)].filter(turned));
  if (panel.closest("#cards")) showArrivals();
  const waiting = prompts().find(({ id }) => !asked.has(id));
  if (waiting) markNews(waiting.closest(".pane"));
  if (waiting && !document.querySelector(".overlay:popover-open, textarea:focus")) showPromptShortcut(waiting);
}

// A turn or a called check lands at the top of the sheet. Scrolling there unasked would put
// another button under the thumb. What the referee is showing covers it too.
function showPromptShortcut(prompt) {
  const closeShowing = document.querySelector("[data-showing]:popover-open > button");
  if (!closeShowing && prompt.getBoundingClientRect().bottom > 64) return;
  const button = parseHtml('<button type="button" class="button primary beckoning"></button>');
  button.textContent = prompt.querySelector("p").textContent;
  button.onclick = () => {
    closeShowing?.click();
    const pane = prompt.closest(".pane");
    if (pane && !isShown(pane)) openPane(pane);
    for (const scroller of [pane, window]) scroller?.scrollTo(0, 0);
  };
  showBubble(button, new DOMRect(0, 0, innerWidth, 48));
}

// Reapply the last push to a form whose fields were frozen.
function rerender(form) {
  const redraw = async () => {
    const html = missedPushes.get(form);
    if (missedPushes.delete(form)) await renderPanel(html);
  };
  renderQueue = renderQueue.then(redraw).catch(reportError);
}
