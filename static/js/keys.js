// Keyboard shortcuts. They are read off the controls on the page at each press, so every game has them.

const KEYS_OFF = "kiwf:keys-off";
let keysAreOff = withStorage((storage) => storage.getItem(KEYS_OFF)) === "true";
const allOf = (selector, root = document) => [...root.querySelectorAll(selector)];
const offered = (selector, root) => allOf(selector, root).filter((one) => !one.closest(".overlay"));
const wordsOn = (control) => (control.querySelector(".label") ?? control).textContent.trim();
const tiles = () => allOf(".tile").filter((tile) => tile.querySelector(".tile-head a"));
const pressing = (control) => control && (() => (control.focus(), control.click()));
const visiting = (path) => pressing(document.querySelector(`#nav a[href="${taps.dataset.root}${path}"]`));

// The one picked with the keyboard, or else the one whose turn it is.
const pickedTile = () => document.activeElement.closest(".tile") ?? document.querySelector(".tile.current");
const pick = (tile) => tile?.querySelector(".tile-head a").focus();

function step(by) {
  const row = tiles();
  const at = row.indexOf(pickedTile());
  pick(row.at(at < 0 ? Math.min(by, 0) : (at + by) % row.length));
}

// Only the newest entry, and never a Restore, so that a second press cannot reach back unseen.
function undoButton() {
  const button = document.querySelector('#entries > .entry:first-child [value^="command=undo"]');
  return button && wordsOn(button) === "Undo" ? button : null;
}

// Each is [key, what it does, action]. One with no action has nothing to act on here.
function standingKeys() {
  const waiting = offered(":is(#vitals, #board) .prompt button")[0];
  return [
    ["r", "Roll any dice", pressing(document.querySelector(".dice-opener"))],
    ["n", "Write a note", pressing(offered("#composer button")[0])],
    ["f", "Find a card in the deck", pressing(byId("hand-query"))],
    ["u", "Undo the newest entry", pressing(undoButton())],
    ["p", "Go to what is waiting, such as passing the turn", waiting && (() => waiting.focus())],
    ["j", "Pick the next creature", tiles().length && (() => step(1))],
    ["k", "Pick the one before", tiles().length && (() => step(-1))],
    ["t", "Table", visiting("")],
    ["l", "Log", visiting("/log")],
    ["/", "Search", visiting("/search")],
    ["?", "This list", () => byId("keys").showPopover()],
  ];
}

// A control gets the first free initial of its words, or else any free letter of them.
function lettered(controls, taken, prefix = "") {
  return controls.flatMap((control) => {
    const words = wordsOn(control).toLowerCase();
    const letters = [...(words.match(/\b[a-z](?=[a-z]{3})/g) ?? []), ...(words.match(/[a-z]/g) ?? [])];
    const letter = [words[0], ...letters].find((one) => /[a-z]/.test(one) && !taken.has(one));
    taken.add(letter);
    return letter ? [[prefix + letter, wordsOn(control), pressing(control)]] : [];
  });
}

// Under their headings. The scene's need Shift, since one of them may end a fight.
function shortcuts(tile = pickedTile()) {
  const standing = standingKeys();
  const sheet = byId("actions");
  const own = sheet ?? tile?.querySelector(".tile-actions");
  const name = (sheet ? document.querySelector("h1 button, h1") : tile?.querySelector("h3"))?.textContent;
  const numbered = tiles().slice(0, 9);
  return [
    ["Pick a creature", numbered.map((one, at) => [`${at + 1}`, wordsOn(one.querySelector("h3")), () => pick(one)])],
    [name, own ? lettered(offered("button", own), new Set(standing.map(([key]) => key))) : []],
    ["The scene", lettered(offered("#board .board-head button"), new Set(), "Shift ")],
    ["Anywhere", standing.filter(([, , action]) => action)],
  ].filter(([, keys]) => keys.length);
}

function listShortcuts() {
  const made = (tag, ...content) => {
    const element = document.createElement(tag);
    element.append(...content);
    return element;
  };
  const cap = (key) => made("kbd", key.length > 1 ? key : key.toUpperCase());
  const sections = shortcuts(pickedTile() ?? tiles()[0]).map(([heading, keys]) => {
    const rows = keys.flatMap(([key, label]) => [made("dt", ...key.split(" ").flatMap((part) => [cap(part), " "])), made("dd", label)]);
    return made("section", Object.assign(made("h3", heading), { className: "small-title" }), made("dl", ...rows));
  });
  byId("keys-list").replaceChildren(...sections);
  byId("keys-on").checked = !keysAreOff;
}

// Digits only move the focus, so that the 1 of 12 deals no damage.
function typeOnPad(overlay, digit) {
  const buttons = allOf(".pad > button", overlay);
  const sofar = buttons.includes(document.activeElement) ? wordsOn(document.activeElement) : "";
  const reading = (number) => buttons.find((button) => wordsOn(button) === number);
  (reading(sofar + digit) ?? reading(digit))?.focus();
}

function onKey(event) {
  const field = event.target.matches("input, textarea, select") || event.target.isContentEditable;
  // A field keeps the focus until the next frame after its overlay has closed.
  const typing = field && !event.target.closest("[popover]:not(:popover-open)");
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || event.repeat || keysAreOff) return;
  const overlay = allOf(".overlay:popover-open").at(-1);
  if (overlay) return /^\d$/.test(event.key) && typeOnPad(overlay, event.key);
  const letter = /^[a-z]$/i.test(event.key);
  const pressed = letter ? `${event.shiftKey ? "Shift " : ""}${event.key.toLowerCase()}` : event.key;
  const action = shortcuts().flatMap(([, keys]) => keys).find(([key]) => key === pressed)?.[2];
  if (!action) return;
  event.preventDefault();
  action();
}

if (byId("keys")) {
  addEventListener("keydown", onKey);
  byId("keys").addEventListener("beforetoggle", ({ newState }) => newState === "open" && listShortcuts());
  byId("keys-on").addEventListener("change", ({ target }) => {
    keysAreOff = !target.checked;
    withStorage((storage) => storage.setItem(KEYS_OFF, keysAreOff));
  });
}
