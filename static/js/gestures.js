// Dragging, pinching, the wheel and the arrow keys on a picture, as one kind of step.

const ARROW_STEPS = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] };

// Each step says: scale by `zoom` about the point `x`, `y` from the element's centre, then move by `dx`, `dy`.
function trackGestures(element, step) {
  const fingers = new Map();

  function hold() {
    const [one, other = one] = fingers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
  }

  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.target.closest("button")) return;
    fingers.set(event.pointerId, placeOf(event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = hold();
    fingers.set(event.pointerId, placeOf(event));
    const { x, y, span } = hold();
    step({ ...before, dx: x - before.x, dy: y - before.y, zoom: span && before.span ? span / before.span : 1 });
  });
  element.addEventListener("lostpointercapture", ({ pointerId }) => fingers.delete(pointerId));
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    step({ ...placeOf(event), dx: 0, dy: 0, zoom: 1.002 ** -event.deltaY });
  });
  element.addEventListener("keydown", (event) => {
    const [dx, dy] = ARROW_STEPS[event.key] ?? [0, 0];
    const zoom = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key] ?? 1;
    if (!dx && !dy && zoom === 1) return;
    event.preventDefault();
    step({ x: 0, y: 0, dx, dy, zoom });
  });
}

const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

// A picture of `size` at zoom 1, in a `frame`, after one step. It never uncovers what it can fill.
function afterGesture(view, { x, y, dx, dy, zoom }, size, frame, closest = 6) {
  const next = clamp(1, view.zoom * zoom, closest);
  const along = (offset, point, by, side) => {
    const spare = Math.max(0, size[side] * next - frame[side]) / 2;
    return clamp(-spare, point + ((offset - point) * next) / view.zoom + by, spare);
  };
  return { zoom: next, x: along(view.x, x, dx, "width"), y: along(view.y, y, dy, "height") };
}
