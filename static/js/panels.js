// Morphing pushed panels, or parts of them, into the page, which keeps focus, the caret and open overlays.

const pushed = new Map();
const TRAY_DICE = ".tray-die > .die";
const prompts = () => [...document.querySelectorAll("#vitals .prompt")];
const cardsIn = (panel) => [...document.querySelectorAll("#cards .card")].filter((card) => panel.contains(card));
// A ritual is news again with each clue, and when it gets its name.
const knownOf = (card) => `${card.querySelector("h3").textContent}/${card.querySelectorAll(".card-clues > li").length}`;

const morph = (target, text) => htmx.swap({ target, text, swap: "outerMorph", sourceElement: target });

async function drawPanel(html) {
  const { id } = parse(html);
  const panel = byId(id);
  if (!panel) return;
  // What was pushed for its parts is older than this, and must not be drawn over it again.
  for (const other of pushed.keys()) if (!byId(other) || panel.contains(byId(other))) pushed.delete(other);
  pushed.set(id, html);
  const faces = new Map([...panel.querySelectorAll(TRAY_DICE)].map((die) => [die, die.innerHTML]));
  const cards = new Map(cardsIn(panel).map((card) => [card.id, knownOf(card)]));
  const asked = new Set(prompts().map(({ id }) => id));
  const restoreChoices = keepChoices();
  const wasHidden = panel.hidden;
  await morph(panel, html);
  if (id === "previously" && wasHidden && !panel.hidden && !filling.size) scrollTo(0, 0);
  restoreChoices();
  markBusy();
  showLocalTimes(panel);
  const turned = (die) => faces.get(die) !== die.innerHTML && !die.matches(".lost");
  tumble([...panel.querySelectorAll(TRAY_DICE)].filter(turned));
  const dealt = cardsIn(panel).find((card) => cards.get(card.id) !== knownOf(card));
  const waiting = prompts().find(({ id }) => !asked.has(id));
  if (document.querySelector(".overlay:popover-open, textarea:focus")) return;
  if (dealt) present(dealt);
  else if (waiting) beckon(waiting);
}

// A turn or a called check lands at the top of the sheet. Scrolling there unasked would put
// another button under the thumb.
function beckon(prompt) {
  if (prompt.getBoundingClientRect().bottom > 64) return;
  const button = parse('<button type="button" class="button primary beckoning"></button>');
  button.textContent = prompt.querySelector("p").textContent;
  button.onclick = () => scrollTo(0, 0);
  bubble(button, new DOMRect(0, 0, innerWidth, 48));
}

// A new card lands off the screen on a phone, so it is held up for a moment.
function present(card) {
  const { top, bottom } = card.getBoundingClientRect();
  if (top < innerHeight / 2 && bottom > 64) return;
  const shown = parse(`<div class="${card.className}"></div>`);
  shown.append(card.querySelector(".card-face").cloneNode(true));
  bubble(shown, new DOMRect(0, 0, innerWidth, 64));
}

// Bring a form that was held still back in line with the last push.
function redrawAround(element) {
  const redraw = async () => {
    const outermost = byId([...pushed.keys()].find((id) => byId(id)?.contains(element)));
    for (const [id, html] of [...pushed]) if (outermost?.contains(byId(id))) await drawPanel(html);
  };
  arriving = arriving.then(redraw).catch(reportError);
}
