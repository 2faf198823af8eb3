// Keyboard shortcuts. They are read off the controls on the page at each press, so every game has them.

const SHORTCUTS_OFF_KEY = "kiwf:keys-off";
let shortcutsOff = withStorage((storage) => storage.getItem(SHORTCUTS_OFF_KEY)) === "true";
const queryAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const queryOutsideOverlays = (selector, root) => queryAll(selector, root).filter((one) => !one.closest(".overlay"));
const labelOf = (control) => (control.querySelector(".label") ?? control).textContent.trim();
const tiles = () => [...queryAll("#party .pick"), ...queryAll("#foes .pick")].map((box) => box.closest(".tile"));
const clickAction = (control) => control && (() => (control.focus(), control.click()));
const navigateAction = (path) => () => location.assign(commandForm.dataset.root + path);

// The one that is picked, or else the one whose turn it is.
const selectedTile = () => document.querySelector(".pick:checked")?.closest(".tile") ?? document.querySelector(".tile.current");

function selectTile(tile) {
  const box = tile.querySelector(".pick");
  unpickAll();
  box.focus();
  box.click();
}

function moveSelection(by) {
  const row = tiles();
  const at = row.indexOf(selectedTile());
  selectTile(row.at(at < 0 ? Math.min(by, 0) : (at + by) % row.length));
}

function writeNote() {
  const opener = queryOutsideOverlays("#composer button")[0];
  if (!isShown(opener)) openPane(opener.closest(".pane"));
  clickAction(opener)();
}

// Only the newest entry, and never a Restore, so that a second press cannot reach back unseen.
function undoButton() {
  const button = document.querySelector('#entries > .entry:first-child [value^="command=undo"]');
  return button && labelOf(button) === "Undo" ? button : null;
}

// Each is [key, what it does, action]. One with no action has nothing to act on here.
function globalShortcuts() {
  const waiting = queryOutsideOverlays(":is(#vitals, #board, #prompts) .prompt button")[0];
  return [
    ["r", "Roll any dice", clickAction(document.querySelector(".dice-opener"))],
    ["n", "Write a note", byId("composer") && writeNote],
    [".", "Next", clickAction(queryOutsideOverlays("#turn button").findLast((one) => labelOf(one) === "Next"))],
    ["u", "Undo the newest entry", undoButton() && (() => undoButton().click())],
    ["p", "Go to what is waiting, such as passing the turn", waiting && (() => waiting.focus())],
    ["j", "Pick the next creature", tiles().length && (() => moveSelection(1))],
    ["k", "Pick the one before", tiles().length && (() => moveSelection(-1))],
    ["t", "Run, or a player’s Table", navigateAction("")],
    ["l", "Log", navigateAction("/log")],
    ["/", "Search", clickAction(byId("search-open"))],
    ["?", "This list", () => byId("keys").showPopover()],
  ];
}

// A control gets the first free initial of its words, or else any free letter of them.
function assignLetters(controls, taken, prefix = "") {
  return controls.flatMap((control) => {
    const words = labelOf(control).toLowerCase();
    const letters = [...(words.match(/\b[a-z](?=[a-z]{3})/g) ?? []), ...(words.match(/[a-z]/g) ?? [])];
    const letter = [words[0], ...letters].find((one) => /[a-z]/.test(one) && !taken.has(one));
    taken.add(letter);
    return letter ? [[prefix + letter, labelOf(control), clickAction(control)]] : [];
  });
}

// Grouped under headings. The scene's need Shift, since one of them may end a fight.
function shortcuts(tile = selectedTile()) {
  const globals = globalShortcuts();
  const sheet = isShown(byId("vitals")) ? byId("actions") : null;
  const own = sheet ?? document.querySelector(`.selection-one[data-for="${tile?.dataset.character}"]`);
  const name = (sheet ? document.querySelector("#vitals h1") : tile?.querySelector("h3"))?.textContent;
  const numbered = tiles().slice(0, 9);
  return [
    ["Pick a creature", numbered.map((one, at) => [`${at + 1}`, labelOf(one.querySelector("h3")), () => selectTile(one)])],
    [name, own ? assignLetters(queryOutsideOverlays("button", own), new Set(globals.map(([key]) => key))) : []],
    ["The scene", assignLetters(queryOutsideOverlays("#board :is(.board-head, .scene-buttons) button, .foe-group-buttons button"), new Set(), "Shift ")],
    ["Anywhere", globals.filter(([, , action]) => action)],
  ].filter(([, keys]) => keys.length);
}

function renderShortcutList() {
  const create = (tag, ...content) => {
    const element = document.createElement(tag);
    element.append(...content);
    return element;
  };
  const cap = (key) => create("kbd", key.length > 1 ? key : key.toUpperCase());
  const sections = shortcuts(selectedTile() ?? tiles()[0]).map(([heading, keys]) => {
    const rows = keys.flatMap(([key, label]) => [create("dt", ...key.split(" ").flatMap((part) => [cap(part), " "])), create("dd", label)]);
    return create("section", Object.assign(create("h3", heading), { className: "small-title" }), create("dl", ...rows));
  });
  byId("keys-list").replaceChildren(...sections);
  byId("keys-on").checked = !shortcutsOff;
}

// Digits only move the focus, so that the 1 of 12 deals no damage.
function focusPadNumber(overlay, digit) {
  const buttons = queryAll(".pad > button", overlay);
  const sofar = buttons.includes(document.activeElement) ? labelOf(document.activeElement) : "";
  const labelled = (number) => buttons.find((button) => labelOf(button) === number);
  (labelled(sofar + digit) ?? labelled(digit))?.focus();
}

function handleShortcut(event) {
  const field = event.target.matches("input:not(.pick), textarea, select") || event.target.isContentEditable;
  // A field keeps the focus until the next frame after its overlay has closed.
  const typing = field && !event.target.closest("[popover]:not(:popover-open)");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || event.repeat || shortcutsOff) return;
  const overlay = queryAll(".overlay:popover-open").at(-1);
  if (overlay) return /^\d$/.test(event.key) && focusPadNumber(overlay, event.key);
  const letter = /^[a-z]$/i.test(event.key);
  const pressed = letter ? `${event.shiftKey ? "Shift " : ""}${event.key.toLowerCase()}` : event.key;
  const action = shortcuts().flatMap(([, keys]) => keys).find(([key]) => key === pressed)?.[2];
  if (!action) return;
  event.preventDefault();
  action();
}

if (byId("keys")) {
  addEventListener("keydown", handleShortcut);
  byId("keys").addEventListener("beforetoggle", ({ newState }) => newState === "open" && renderShortcutList());
  byId("keys-on").addEventListener("change", ({ target }) => {
    shortcutsOff = !target.checked;
    withStorage((storage) => storage.setItem(SHORTCUTS_OFF_KEY, shortcutsOff));
  });
}
