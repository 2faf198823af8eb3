// What a tap on a map does: read a place, reveal, move the party, pin a note, or draw an area.

const TOOL_HINTS = {
  reveal: "Tap an area to reveal it, or to hide it again.",
  party: "Tap where the party is.",
  pin: "Tap where the note belongs.",
  box: "Drag over a room, or tap two opposite corners.",
  polygon: "Tap each corner, then the first one again.",
  change: "Tap an area to tie it to a place, or to remove it.",
};
// In pixels: how far a finger may slip in a tap, and how near a polygon's first corner closes it.
const [TAP_SLIP, CLOSING_REACH] = [8, 16];
// By the element of each map: its tool, the corners drawn so far, and the fingers that are down.
const mapTools = new WeakMap();

const restingTool = (map) => (map.closest("#stage") ? "read" : "");

function isDrawingABox(map) {
  const { tool, fingers, pinched } = mapTools.get(map);
  return tool === "box" && fingers.size === 1 && !pinched;
}

// A push draws the buttons as the server has them.
function showTool(map) {
  const { tool, corners } = mapTools.get(map);
  for (const button of map.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  const hint = map.querySelector(".map-hint");
  if (hint && hint.textContent !== (TOOL_HINTS[tool] ?? "")) hint.textContent = TOOL_HINTS[tool] ?? "";
  const enlarge = map.querySelector("[data-enlarge]");
  if (enlarge) enlarge.textContent = map.dataset.with ? "Smaller" : "Larger";
  const open = map.closest("#stage") && byId("stage-text").dataset.part;
  for (const area of map.querySelectorAll("[data-area]")) area.classList.toggle("open", area.dataset.place === open);
  map.querySelector(".map-sketch")?.remove();
  if (!corners.length) return;
  const [[x, y], [u, v] = []] = corners;
  const outline = tool === "box" && corners[1] ? [[x, y], [u, y], [u, v], [x, v], [x, y]] : [corners[0], ...corners];
  const sketch = `<svg class="map-sketch" viewBox="0 0 1 1" preserveAspectRatio="none"><polyline points="${outline.join(" ")}"/><path d="M${x} ${y}h0"/></svg>`;
  map.querySelector(".map-sheet").append(parseHtml(sketch));
}

function pickTool(map, tool) {
  Object.assign(mapTools.get(map), { tool, corners: [] });
  showTool(map);
}

// As a button of the page would, so that it is retried, and refused beside the finger.
function giveCommand(values, { x, y }) {
  const button = Object.assign(document.createElement("button"), { name: "tap", value: new URLSearchParams(values), className: "unseen" });
  button.setAttribute("form", commandForm.id);
  button.setAttribute("aria-hidden", "true");
  button.tabIndex = -1;
  Object.assign(button.style, { position: "fixed", left: `${x}px`, top: `${y}px` });
  document.body.append(button);
  commandForm.requestSubmit(button);
  setTimeout(() => button.remove(), 1000);
}

function openMapForm(within, name, values) {
  const holder = within.querySelector(`[data-form="${name}"]`);
  const form = holder.querySelector("form");
  clearRefusal(form);
  for (const [field, value] of Object.entries(values)) {
    form.elements[field].value = value;
    form.querySelector(`input[type=hidden][name="${field}"]`)?.setAttribute("hx-morph-skip", "");
  }
  // After the tap that asked for it, which would otherwise close it again.
  setTimeout(() => {
    holder.querySelector(".overlay").showPopover();
    (form.querySelector("[autofocus]") ?? form.querySelector(".primary")).focus();
  });
}

const changeArea = (area) => openMapForm(document, "change", { area: area.dataset.area, place: area.dataset.place });

function pointOn(map, { x, y }) {
  const { left, top, width, height } = map.querySelector(".map-sheet").getBoundingClientRect();
  return [(x - left) / width, (y - top) / height].map((share) => Number(clamp(0, share, 1).toFixed(5)));
}

function finishDrawing(map) {
  openMapForm(document, "area", { points: mapTools.get(map).corners.join(" ") });
}

function addCorner(map, at) {
  const { tool, corners } = mapTools.get(map);
  const [point, { width, height }] = [pointOn(map, at), map.querySelector(".map-sheet").getBoundingClientRect()];
  const closes = corners[2] && Math.hypot((point[0] - corners[0][0]) * width, (point[1] - corners[0][1]) * height) < CLOSING_REACH;
  if (!closes) corners.push(point);
  showTool(map);
  if (closes || (tool === "box" && corners[1])) finishDrawing(map);
}

function tapMap(map, at) {
  const { tool } = mapTools.get(map);
  const under = document.elementsFromPoint(at.x, at.y).filter((one) => map.contains(one));
  // The smallest, so that a room can be reached inside a whole floor.
  const sizeOf = (one) => one.getBBox().width * one.getBBox().height;
  const [area] = under.filter((one) => one.dataset.area).sort((a, b) => sizeOf(a) - sizeOf(b));
  const pin = under.map((one) => one.closest("[data-pin]")).find(Boolean);
  const [x, y] = pointOn(map, at);
  if (tool === "box" || tool === "polygon") {
    addCorner(map, at);
  } else if (tool === "pin" || tool === "party") {
    pickTool(map, restingTool(map));
    tool === "pin" ? openMapForm(map, "pin", { x, y }) : giveCommand({ command: "move_party", map: map.dataset.map, x, y }, at);
  } else if (pin && (!tool || tool === "read")) {
    const note = parseHtml('<p class="pin-note"></p>');
    note.textContent = map.querySelector(`li[data-pin="${pin.dataset.pin}"] .row-text`).textContent;
    setTimeout(() => notify(note, pin.getBoundingClientRect()));
  } else if (area && tool === "reveal") {
    giveCommand({ command: area.matches(".revealed") ? "hide_area" : "reveal_area", area: area.dataset.area }, at);
  } else if (area && tool === "change") {
    changeArea(area);
  } else if (area?.dataset.place && tool === "read") {
    giveCommand({ command: "read_part", part: area.dataset.place }, at);
  }
}

function setUpTools(map) {
  const isBlank = map.closest("#map_page")?.querySelector('[data-form="area"]') && !map.querySelector("[data-area]");
  const state = { tool: isBlank ? "box" : restingTool(map), corners: [], fingers: new Map() };
  const frame = map.querySelector(".map-frame");
  const slipOf = (event) => Math.hypot(event.x - state.fingers.get(event.pointerId).x, event.y - state.fingers.get(event.pointerId).y);
  mapTools.set(map, state);
  frame.addEventListener("pointerdown", ({ pointerId, x, y }) => {
    Object.assign(state, { pinched: state.fingers.size > 0, dragged: false });
    state.fingers.set(pointerId, { x, y });
  });
  frame.addEventListener("pointermove", (event) => {
    if (!state.fingers.has(event.pointerId) || !(state.dragged ||= slipOf(event) > TAP_SLIP) || !isDrawingABox(map)) return;
    state.corners = [state.fingers.get(event.pointerId), event].map((at) => pointOn(map, at));
    showTool(map);
  });
  frame.addEventListener("pointerup", () => state.dragged && isDrawingABox(map) && finishDrawing(map));
  frame.addEventListener("lostpointercapture", ({ pointerId }) => state.fingers.delete(pointerId));
  frame.addEventListener("click", (event) => state.dragged || state.pinched || tapMap(map, event));
  frame.addEventListener("keydown", ({ key }) => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    if (key === "Enter") tapMap(map, { x: left + width / 2, y: top + height / 2 });
    if (key !== "Escape") return;
    delete map.dataset.with;
    pickTool(map, state.corners.length ? state.tool : restingTool(map));
  });
  map.addEventListener("click", ({ target }) => {
    const { tool, enlarge } = target.dataset;
    if (tool) pickTool(map, tool === state.tool ? restingTool(map) : tool);
    if (enlarge === undefined) return;
    map.dataset.with ? delete map.dataset.with : (map.dataset.with = "the whole screen");
    mapViews.get(map).moved = false;
    showTool(map);
  });
}

addEventListener("click", ({ target }) => {
  const { change } = target.closest("[data-change]")?.dataset ?? {};
  if (change) changeArea(document.querySelector(`[data-area="${change}"]`));
});

// Whether the area was saved or not, its sketch is done with.
addEventListener(
  "toggle",
  ({ target, newState }) => {
    const map = newState === "closed" && target.closest('[data-form="area"]') && document.querySelector(".map");
    if (map) pickTool(map, mapTools.get(map).tool);
  },
  true,
);
