// Asking what has changed, again and again. Only a poll that fails means that the page is offline.

const POLL_PAUSE = 1000;
// Once nothing has happened for a while.
const QUIET_POLL_PAUSE = 2500;
const QUIET_AFTER = 120_000;
const POLL_TIMEOUT = 10_000;

// The run of polls that is going on, if one is.
let polls = null;

const isPolling = () => polls !== null;

function startPolling(wait = 0) {
  stopPolling();
  polls = { failures: 0, newsAt: performance.now(), request: null, again: false, timer: null };
  if (wait) polls.timer = setTimeout(pollNow, wait);
  else pollNow();
}

function stopPolling() {
  clearTimeout(polls?.timer);
  polls?.request?.abort();
  polls = null;
}

async function pollNow() {
  const run = polls;
  // The answer that is on its way may be from before the change.
  run.again = run.request !== null;
  if (run.again) return;
  clearTimeout(run.timer);
  run.request = new AbortController();
  const [began, timeout] = [performance.now(), setTimeout(() => run.request.abort(), POLL_TIMEOUT)];
  const answer = await fetchPoll(run.request.signal).catch(() => ({}));
  clearTimeout(timeout);
  run.request = null;
  if (run !== polls) return;
  const pause = (answer.message ? takePoll : missPoll)(run, answer, performance.now() - began);
  if (run === polls) run.timer = setTimeout(pollNow, run.again ? 0 : pause);
}

// A tunnel whose server has gone may answer anything, 404 included.
async function fetchPoll(signal) {
  const request = { signal, cache: "no-store", redirect: "error", headers: { "HX-Request": "true" } };
  const response = await fetch(addressWithDigests(commandForm.dataset.poll), request);
  const body = await response.text();
  if (response.ok) return { message: response.status === 204 ? {} : JSON.parse(body) };
  const said = response.status === 404 && parseHtml(body);
  return said && said.matches(".refusal") ? { refusal: said.textContent.trim() } : {};
}

// This and the next return the pause before another poll.
function takePoll(run, { message }, took) {
  receive(message, "poll");
  if (leaving) return;
  // It was an outage that ended the stream, and no fault of the way here.
  if (run.failures && !streamsFail()) return reconnect();
  streamsFail(true);
  tryStreamLater();
  run.failures = 0;
  if (message.shown) run.newsAt = performance.now();
  // A server that is slow to answer is asked less often.
  return Math.max(took, performance.now() - run.newsAt > QUIET_AFTER ? QUIET_POLL_PAUSE : POLL_PAUSE);
}

function missPoll(run, { refusal }, took) {
  // One request that is lost is not yet an outage.
  if (run.failures || took >= POLL_TIMEOUT) showOffline(refusal);
  if (refusal) leaveIfUnseated();
  return Math.min(300 * 2 ** run.failures++, 4000);
}

// Whoever is signed out keeps the page while it holds something that they have typed.
async function leaveIfUnseated() {
  const response = await fetch(location.href, { cache: "no-store", redirect: "manual" }).catch(() => {});
  if (response?.status === 404) leave(commandForm.dataset.root);
  else if (response?.type === "opaqueredirect" && !dirtyForms.size) location.reload();
}
