// The connection that keeps this page current. Each time it opens, the server sends the whole page.

const SILENCE = 25_000;
let source = null;
let heard = false;
let leaving = false;
let failures = 0;
let timer;
let arriving = Promise.resolve();

const isConnected = () => source !== null && heard;

function disconnect() {
  source?.close();
  source = null;
  clearTimeout(timer);
}

// A hidden tab lets go: browsers allow six connections to a host, and six streams would hang it.
function reconnect() {
  disconnect();
  if (document.hidden || leaving) return;
  heard = false;
  source = new EventSource(taps.dataset.stream);
  source.onerror = lost;
  source.onmessage = ({ data }) => {
    heard = true;
    failures = 0;
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
    const message = JSON.parse(data);
    if (message.leave) return leave(message.leave);
    arriving = arriving.then(() => take(message)).catch(reportError);
  };
  timer = setTimeout(lost, SILENCE);
}

async function take({ panels = [], ...log }) {
  for (const html of panels) await drawPanel(html);
  if (log.entries) await drawLog(log);
  document.body.dataset.live = "";
  byId("offline").replaceChildren();
}

function lost() {
  // A browser gives up for good only on an answer that is not a stream.
  const turnedAway = source?.readyState === EventSource.CLOSED;
  disconnect();
  delete document.body.dataset.live;
  if (!byId("offline").firstChild) {
    byId("offline").append(parse('<p class="alarm">Offline. This page will catch up by itself.</p>'));
  }
  if (turnedAway) leaveIfUnseated();
  timer = setTimeout(reconnect, Math.min(300 * 2 ** failures++, 4000));
}

async function leaveIfUnseated() {
  const response = await fetch(location.href, { method: "HEAD", redirect: "manual" }).catch(() => {});
  if (response?.status === 404) leave("/");
  else if (response?.type === "opaqueredirect" && !filling.size) location.reload();
}

function leave(address) {
  leaving = true;
  disconnect();
  location.replace(address);
}

document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
addEventListener("offline", lost);
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
reconnect();
