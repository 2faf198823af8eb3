// The server-sent event stream that keeps this page current. It opens with the digests of what the page
// shows, and the server sends only what differs.

const STREAM_TIMEOUT = 25_000;
let eventSource = null;
let hasReceived = false;
let leaving = false;
let streamFailures = 0;
let streamTimer;
let renderQueue = Promise.resolve();

const isConnected = () => eventSource !== null && hasReceived;

function disconnect() {
  eventSource?.close();
  eventSource = null;
  clearTimeout(streamTimer);
}

// A hidden tab disconnects: browsers allow six connections to a host, and six streams would hang it.
function reconnect() {
  disconnect();
  if (document.hidden || leaving) return;
  hasReceived = false;
  const address = new URL(commandForm.dataset.stream, location);
  address.searchParams.set("shown", commandForm.dataset.shown);
  eventSource = new EventSource(address);
  eventSource.onerror = handleConnectionLoss;
  eventSource.onmessage = ({ data }) => {
    hasReceived = true;
    streamFailures = 0;
    clearTimeout(streamTimer);
    streamTimer = setTimeout(handleConnectionLoss, STREAM_TIMEOUT);
    const message = JSON.parse(data);
    if (message.leave) return leave(message.leave);
    if (message.shown) commandForm.dataset.shown = message.shown;
    renderQueue = renderQueue.then(() => applyPush(message)).catch(startAfresh);
  };
  streamTimer = setTimeout(handleConnectionLoss, STREAM_TIMEOUT);
}

async function applyPush({ panels = [], ...log }) {
  for (const html of panels) await renderPanel(html);
  if (log.entries) await renderLog(log);
  document.body.dataset.live = "";
  byId("offline").replaceChildren();
}

// The page is no longer what its digests say.
function startAfresh(error) {
  reportError(error);
  commandForm.dataset.shown = "";
  handleConnectionLoss();
}

function handleConnectionLoss() {
  // A browser gives up for good only on a response that is not a stream.
  const rejected = eventSource?.readyState === EventSource.CLOSED;
  disconnect();
  delete document.body.dataset.live;
  if (!byId("offline").firstChild) {
    byId("offline").append(parseHtml('<p class="alarm">Offline. This page will catch up by itself.</p>'));
  }
  if (rejected) leaveIfUnseated();
  streamTimer = setTimeout(reconnect, Math.min(300 * 2 ** streamFailures++, 4000));
}

async function leaveIfUnseated() {
  const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => {});
  if (response?.status === 404) leave("/");
  else if (response?.type === "opaqueredirect" && !dirtyForms.size) location.reload();
}

function leave(address) {
  leaving = true;
  disconnect();
  location.replace(address);
}

document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
addEventListener("offline", handleConnectionLoss);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
reconnect();
