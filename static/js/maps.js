// Zooming and panning a map. What a tap on it does is in maps-tools.js.

const CLOSEST_ZOOM = 12;
// By the element of each map on the page.
const mapViews = new WeakMap();

function mapSizes(map) {
  const [frame, picture] = [map.querySelector(".map-frame"), map.querySelector("img")];
  const [width, height] = ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  const fit = Math.min(frame.clientWidth / width, frame.clientHeight / height);
  return { frame: { width: frame.clientWidth, height: frame.clientHeight }, size: { width: width * fit, height: height * fit } };
}

// Until somebody moves it, a map shows all that is revealed, as large as will fit.
function fittedView(map, { frame, size }) {
  const [left, top, right, bottom] = map.dataset.bounds.split(" ").map(Number);
  const zoom = clamp(1, 0.92 * Math.min(frame.width / size.width / (right - left), frame.height / size.height / (bottom - top)), 4);
  const offset = (from, to, side) => (0.5 - (from + to) / 2) * size[side] * zoom;
  return { zoom, x: offset(left, right, "width"), y: offset(top, bottom, "height") };
}

function layOutMap(map, step) {
  const [sizes, state] = [mapSizes(map), mapViews.get(map)];
  if (!sizes.frame.width) return;
  if (!state.moved) state.view = fittedView(map, sizes);
  if (step) Object.assign(state, { moved: true, view: afterGesture(state.view, step, sizes.size, sizes.frame, CLOSEST_ZOOM) });
  const [{ x, y, zoom }, sheet] = [state.view, map.querySelector(".map-sheet")];
  // By size and not by scale, so that pins and lines keep theirs.
  const [width, height] = [sizes.size.width * zoom, sizes.size.height * zoom];
  Object.assign(sheet.style, { width: `${width}px`, height: `${height}px`, marginLeft: `${x}px`, marginTop: `${y}px` });
  const picture = sheet.querySelector("img");
  const isBlurred = picture.complete && width * devicePixelRatio > 1.5 * picture.naturalWidth;
  if (map.dataset.sharper && isBlurred && !sheet.querySelector(".sharper")) {
    picture.after(Object.assign(new Image(), { src: map.dataset.sharper, className: "sharper", alt: "", draggable: false }));
  }
}

const mapSizeWatcher = new ResizeObserver((changed) => changed.forEach(({ target }) => layOutMap(target.parentNode)));

function setUpMaps() {
  for (const map of document.querySelectorAll(".map")) {
    const frame = map.querySelector(".map-frame");
    if (!mapViews.has(map)) {
      mapViews.set(map, { bounds: map.dataset.bounds, picture: document.body.matches("[data-live]") ? "" : map.querySelector("img").src });
      trackGestures(frame, (step) => isDrawingABox(map) || layOutMap(map, step));
      frame.addEventListener("load", () => layOutMap(map), true);
      mapSizeWatcher.observe(frame);
      setUpTools(map);
    }
    const [state, { src }] = [mapViews.get(map), map.querySelector("img")];
    if (state.picture !== src) markNews(map.closest(".pane"));
    if (state.bounds !== map.dataset.bounds) state.moved = false;
    Object.assign(state, { bounds: map.dataset.bounds, picture: src });
    layOutMap(map);
    showTool(map);
  }
}

addEventListener("kiwf:drawn", setUpMaps);
queueMicrotask(setUpMaps);
