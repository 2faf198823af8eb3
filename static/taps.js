// The guard against double taps, on every page and for every control. This runs before the other scripts.
//
// A tap is ignored if it lands where the last one did, and either follows it at once or meets a
// control that has only just come there. A counter that stays put takes taps at any speed.
// A button whose request is still on its way takes no other, however late the tap.

const DOUBLE_TAP = 400; // ms
const TAP_RADIUS = 32; // px
// How long the answer to a tap may take to move things, and a form to leave its page.
const SLOW_NETWORK = 10_000;
const SLOW_UPLOAD = 300_000;

const CONTROL = "button, a[href], summary, label, input, select, textarea";
const TEXT_FIELD = "select, textarea, input:not([type=checkbox], [type=radio], [type=file])";

// The last tap: where and when it ended, what is there now, and when that appeared.
let lastTap = null;
let pollTimer;
// While an ignored tap lasts, the overlays that were open as it began.
let ignored = null;

const now = () => performance.timeOrigin + performance.now();
// A busy page gets events late, so the event's own timestamp is used.
const timeOf = (event) => performance.timeOrigin + event.timeStamp;

// A morph may give an element another command, or a command another element.
function controlIdentityAt({ x, y }) {
  const control = document.elementFromPoint(x, y)?.closest(CONTROL);
  if (!control?.matches("button, a")) return control ?? null;
  return control.value || control.getAttribute("popovertarget") || control.href || control;
}

function pollControl() {
  if (!lastTap || now() - lastTap.at > SLOW_NETWORK) return clearInterval(pollTimer);
  const identity = controlIdentityAt(lastTap);
  if (identity !== lastTap.identity) Object.assign(lastTap, { identity, appearedAt: now() });
}

function trackTap(tap) {
  lastTap = tap;
  clearInterval(pollTimer);
  pollTimer = setInterval(pollControl, 50);
}

function isRepeat(event) {
  if (!lastTap || Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) > TAP_RADIUS) return false;
  pollControl();
  if (lastTap.identity && timeOf(event) - lastTap.appearedAt < DOUBLE_TAP) return true;
  if (timeOf(event) - lastTap.at >= DOUBLE_TAP) return false;
  // A second tap in a field selects a word. A counter in an overlay is about to close with it.
  const control = event.target.closest(`${TEXT_FIELD}, [data-counter]:not(.overlay *)`);
  return !control || control !== lastTap.control;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  console.debug("Ignored a repeated tap.");
}

// A browser closes an overlay at a tap outside it, and cannot be told not to.
function reopenOverlays() {
  for (const overlay of ignored) if (overlay.isConnected && overlay.matches(":not(:popover-open)")) overlay.showPopover();
}

const openOverlays = () => [...document.querySelectorAll(".overlay")].filter((one) => one.offsetHeight);
const on = (type, listener) => addEventListener(type, listener, true);
let pressed = null;

on("pointerdown", (event) => {
  if (event.button) return;
  // An overlay that is closing by itself under the finger stays closed.
  ignored = isRepeat(event) ? openOverlays().filter((one) => !one.contains(event.target)) : null;
  pressed = { control: event.target.closest(CONTROL), identity: controlIdentityAt({ x: event.clientX, y: event.clientY }) };
});

on("pointerup", (event) => {
  if (event.button || !pressed) return;
  const place = { x: event.clientX, y: event.clientY, at: timeOf(event) };
  if (ignored) reopenOverlays();
  trackTap({ ...pressed, ...place, appearedAt: ignored ? (lastTap?.appearedAt ?? 0) : 0 });
  try {
    sessionStorage.lastTap = JSON.stringify(place);
  } catch {
    // Without storage, only a tap that lands on the next page goes unguarded.
  }
});

// The caret stays where the first tap put it. Plain text can still be selected.
on("mousedown", (event) => ignored && (ignored.length || event.target.closest(CONTROL)) && event.preventDefault());
on("pointercancel", () => (ignored = null));

on("click", (event) => {
  if (!ignored || !event.isTrusted) return;
  reopenOverlays();
  ignored = null;
  ignore(event);
});

// Before iOS 18.3, a tap outside an overlay does not close it, so that is done here. What covers the
// page is part of the body, or of the overlay's parent where popovers.js is at work.
let closing = [];

// On the body itself, so that iOS takes it for something to touch.
document.body.addEventListener("pointerdown", ({ target, button }) => {
  closing = button ? [] : openOverlays().filter((one) => target === document.body || target === one.parentNode);
});

document.body.addEventListener("pointerup", () => ignored || closing.forEach((one) => one.hidePopover()));

// The click of a touch goes to whatever has been uncovered.
on("click", (event) => {
  if (!closing.splice(0).length || !event.detail || !event.target.closest(CONTROL)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});

// A whole page may be what has come under the finger.
addEventListener("pageshow", ({ persisted }) => persisted && restoreLastTap());
restoreLastTap();

function restoreLastTap() {
  try {
    const tap = JSON.parse(sessionStorage.lastTap);
    trackTap({ ...tap, identity: controlIdentityAt(tap), appearedAt: now() });
  } catch {
    lastTap = null;
  }
}

// Enter submits with a form's first button. Of several, that must be a hidden one put there for it.
on("keydown", (event) => {
  ignored = null;
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.repeat && field.matches("button, input")) return event.preventDefault();
  if (!field.matches("input:not([type=file]), select") || !field.form) return;
  const [first, ...others] = [...field.form.elements].filter(({ type }) => type === "submit");
  if (!others.length || first.matches(":is([hidden], .unseen):enabled")) return;
  event.preventDefault();
  // A phone's keyboard would hide the buttons to choose from.
  if (matchMedia("(pointer: coarse)").matches) field.blur();
});

// What each form last sent, and until when sending that again is a repeat.
let sent = new WeakMap();
const submissionOf = ({ submitter }) => `${submitter?.getAttribute("formaction")} ${submitter?.value}`;

on("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.matches("[data-counter]") || form.getAttribute("method") !== "post") return;
  const before = sent.get(form);
  const again = before && before.submitter === submitter && before.submission === submissionOf(event) && now() < before.until;
  // Whatever else an overlay offers is an answer to the same question.
  const waiting = submitter?.matches("[aria-busy=true]") || form.matches(".overlay [aria-busy=true]");
  if (again || waiting) return ignore(event);
  // A key can be pressed twice as well.
  sent.set(form, { submitter, submission: submissionOf(event), until: submitter ? now() + DOUBLE_TAP : 0 });
});

// No script has handled it, so the browser is sending it and the page stays until the answer.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !sent.has(form)) return;
  const uploading = [...form.elements].some(({ files }) => files?.length);
  sent.get(form).until = now() + (uploading ? SLOW_UPLOAD : SLOW_NETWORK);
});

on("input", ({ target }) => sent.delete(target.form));
addEventListener("pageshow", () => (sent = new WeakMap()));
