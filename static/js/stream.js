// The stream of server-sent events, and telling when a proxy holds it back, cuts it or refuses it.

// How long a stream may be silent: as it opens, between the server's heartbeats, and after a command.
const STREAM_OPENS_WITHIN = 4000;
const STREAM_BEATS_WITHIN = 8000;
const PUSH_COMES_WITHIN = 1500;
// A stream on trial has passed once it delivers a message at this age.
const TRIAL_LASTS = 4000;
const LONGEST_BETWEEN_TRIALS = 60_000;

// Closes the stream that is open, be it the page's own or one on trial.
let stopListening = null;
let streamTimer;
let lastHeardAt = null;
let streamTrials = 0;
let streamHasFailed = null;

// The tab remembers it, so that its next page need not find out again.
function streamsFail(now) {
  if (now !== undefined) streamHasFailed = now;
  try {
    streamHasFailed ??= sessionStorage.streamsFail === "true";
    sessionStorage.streamsFail = streamHasFailed;
  } catch {
    // Without storage, each page finds out for itself.
  }
  return streamHasFailed;
}

// `heard` gets each message and the stream's age.
function listenToStream(heard, failed) {
  const [source, openedAt] = [new EventSource(addressWithDigests(commandForm.dataset.stream)), performance.now()];
  const fail = () => (closeStream(), failed());
  let silence = setTimeout(fail, STREAM_OPENS_WITHIN);
  let closed = false;
  stopListening = () => {
    closed = true;
    source.close();
    clearTimeout(silence);
  };
  source.onerror = fail;
  source.onmessage = ({ data }) => {
    if (closed) return;
    clearTimeout(silence);
    silence = setTimeout(fail, STREAM_BEATS_WITHIN);
    heard(JSON.parse(data), performance.now() - openedAt);
  };
}

function closeStream() {
  stopListening?.();
  stopListening = null;
  clearTimeout(streamTimer);
  streamTimer = null;
}

function openStream() {
  lastHeardAt = null;
  listenToStream((message, age) => {
    lastHeardAt = performance.now();
    if (age > LONGEST_BETWEEN_TRIALS) streamTrials = 0;
    receive(message, "stream");
  }, startPolling);
}

// Whoever has just tapped does not wait for a missed heartbeat.
function expectPush(sentAt) {
  const giveUp = () => {
    if (lastHeardAt > sentAt) return;
    closeStream();
    startPolling();
  };
  if (lastHeardAt === null) return giveUp();
  clearTimeout(streamTimer);
  streamTimer = setTimeout(giveUp, PUSH_COMES_WITHIN);
}

// Polls go on meanwhile, so what a trial delivers is out of date, and a new stream takes over from them.
function tryStreamLater() {
  if (stopListening || streamTimer) return;
  const heard = (message, age) => age >= TRIAL_LASTS && (streamsFail(false), reconnect());
  const wait = Math.min(1000 * 2 ** streamTrials++, LONGEST_BETWEEN_TRIALS);
  streamTimer = setTimeout(() => listenToStream(heard, () => {}), wait);
}
