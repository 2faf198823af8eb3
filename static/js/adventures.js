// An adventure on Run, its fights' forecasts, and what the referee shows of it.

const FORECAST_LIFETIME = 60_000;
const forecasts = new Map();
let forecastQueue = Promise.resolve();

// One at a time, and only for those in view, since each takes the server about a second.
const forecastWatcher = new IntersectionObserver((seen) => {
  for (const { target: link } of seen.filter(({ isIntersecting }) => isIntersecting)) {
    forecastWatcher.unobserve(link);
    forecastQueue = forecastQueue.then(() => link.isConnected && showForecast(link));
  }
});

async function showForecast(link) {
  const { href } = link;
  if (!(forecasts.get(href)?.until > Date.now())) {
    const answer = await fetchElement(href);
    forecasts.set(href, { words: answer?.matches(".forecast-brief") && answer.textContent, until: Date.now() + FORECAST_LIFETIME });
  }
  if (link.href === href && forecasts.get(href).words) link.firstChild.textContent = forecasts.get(href).words;
}

function watchForecasts() {
  for (const link of document.querySelectorAll("[data-forecast]")) if (link.textContent === "Forecast") forecastWatcher.observe(link);
}

let wasFolded = byId("stage")?.matches(".folded");

// A push never opens or closes what is there, but a fight's start and end should. Its controls are at the top.
function followFight() {
  const isFolded = byId("stage")?.matches(".folded");
  if (isFolded !== wasFolded) byId("stage-fold")?.toggleAttribute("open", !isFolded);
  if (isFolded && wasFolded === false) scrollTo(0, 0);
  wasFolded = isFolded;
}

let openPart = null;

// The list follows the part that is open, whose text starts from its top.
function followOpenPart() {
  const line = document.querySelector("#stage-contents [aria-current]");
  if (!isShown(line) || line.value === openPart) return;
  openPart = line.value;
  byId("stage-text").scrollTop = 0;
  const [list, box] = [line.closest(".stage-places"), line.getBoundingClientRect()];
  const frame = list.getBoundingClientRect();
  if (box.top < frame.top || box.bottom > frame.bottom) list.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
  if (box.left < frame.left || box.right > frame.right) list.scrollLeft += box.left - frame.left - (frame.width - box.width) / 2;
}

// Each showing opens once on a device, and stays until it is closed or put away.
function openShowing() {
  const showing = document.querySelector("[data-showing]:not(:popover-open)");
  if (!showing || withStorage((store) => store.closedShowing) === showing.dataset.showing || showing.wasOpened) return;
  showing.wasOpened = true;
  showing.showPopover();
}

addEventListener("click", ({ target }) => {
  const showing = target.closest("[data-showing] > button")?.parentNode;
  if (showing) withStorage((store) => (store.closedShowing = showing.dataset.showing));
});

for (const follow of [followFight, watchForecasts, followOpenPart, openShowing]) {
  addEventListener("kiwf:drawn", follow);
  queueMicrotask(follow);
}
