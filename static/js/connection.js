// Keeping this page current: by its stream or, where that does not get through, by polls. Both send the
// digests of what the page shows and get only what differs, so the two are never used at once.

let leaving = false;
let renderQueue = Promise.resolve();

function addressWithDigests(path) {
  const address = new URL(path, location);
  address.searchParams.set("shown", commandForm.dataset.shown);
  return address;
}

function disconnect() {
  closeStream();
  stopPolling();
}

// A hidden tab disconnects: browsers allow six connections to a host, and six streams would hang it.
function reconnect() {
  disconnect();
  if (document.hidden || leaving) return;
  streamsFail() ? startPolling() : openStream();
}

// The user has just done something. With `sentAt`, it is something that their page should show.
function catchUp(sentAt = 0) {
  if (document.hidden || leaving) return;
  isPolling() ? pollNow() : expectPush(sentAt);
}

// `by` is "stream" or "poll".
function receive(message, by) {
  if (message.leave) return leave(message.leave);
  if (message.shown) commandForm.dataset.shown = message.shown;
  renderQueue = renderQueue.then(() => applyPush(message, by)).catch(startAfresh);
}

async function applyPush({ panels = [], ...log }, by) {
  for (const html of panels) await renderPanel(html);
  if (log.entries) await renderLog(log);
  if (document.body.dataset.live === by) return;
  document.body.dataset.live = by;
  byId("offline").replaceChildren();
}

// The page is no longer what its digests say.
function startAfresh(error) {
  reportError(error);
  disconnect();
  commandForm.dataset.shown = "";
  showOffline();
  if (!document.hidden && !leaving) startPolling(POLL_PAUSE);
}

function showOffline(sentence = "Offline. This page will catch up by itself.") {
  delete document.body.dataset.live;
  if (byId("offline").textContent === sentence) return;
  byId("offline").replaceChildren(Object.assign(parseHtml('<p class="alarm"></p>'), { textContent: sentence }));
}

function leave(address) {
  leaving = true;
  disconnect();
  location.replace(address);
}

document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
addEventListener("offline", reconnect);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
queueMicrotask(reconnect);
