// Sending commands, in order and exactly once, and showing the response.

const REQUEST_TIMEOUT = 10_000;

// `crypto.randomUUID` does not exist over plain HTTP, which is how phones reach a laptop.
const newIdempotencyKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// From the cookie rather than the page, since signing in again in another tab changes it.
const csrfToken = () => document.cookie.match(/(?:^|; )kiwf_csrf=([^;]+)/)?.[1] ?? "";

document.body.setAttribute("hx-sync:inherited", "body:queue all");

// Pushed HTML is shared between viewers, so its plain forms come without a token.
addEventListener("submit", ({ target: form }) => {
  if (!form.matches("[data-plain]") || form.elements.csrfmiddlewaretoken) return;
  const token = { type: "hidden", name: "csrfmiddlewaretoken", value: csrfToken() };
  form.append(Object.assign(document.createElement("input"), token));
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const form = ctx.sourceElement;
  if (!form.matches("[data-command]")) return;
  const button = ctx.request.submitter;
  // The dice pad reuses the idempotency key of the command that opened it.
  if (!form.matches("[data-pad]")) ctx.request.body.set("key", newIdempotencyKey());
  ctx.request.body.delete("csrfmiddlewaretoken");
  ctx.swap = "none";
  // A push may take the button away before the answer comes.
  const overlay = (button ?? form).closest(":popover-open");
  const tap = { form, button, overlay, box: button?.getBoundingClientRect(), sentAt: performance.now() };
  const done = startBusy(form, button);
  const stored = storePendingCommand(tap, ctx.request.action, ctx.request.body);
  ctx.fetch = async (url, request) => {
    const response = await fetchWithRetry(url, request, stored.failed);
    stored.drop();
    done();
    if (response) handleResponse(tap, response.status, await response.clone().text());
    return response ?? new Response(null, { status: 204 });
  };
});

const inFlight = new Set();

// Marks a form and its button until the answer comes, which is how taps.js knows a repeat.
function startBusy(form, button) {
  const request = { form, button, command: button?.value };
  inFlight.add(request);
  markBusy();
  return () => {
    inFlight.delete(request);
    for (const one of [form, button]) one?.removeAttribute("aria-busy");
    markBusy();
  };
}

// A morph removes aria-busy, and may give the button another command.
function markBusy() {
  for (const { form, button, command } of inFlight) {
    if (form.closest(".overlay")) form.setAttribute("aria-busy", "true");
    if (button && button.value === command) button.setAttribute("aria-busy", "true");
  }
}

// The idempotency key stays the same, so a retry is safe even if the first try did arrive.
async function fetchWithRetry(url, request, failed) {
  let why;
  do {
    why = "The server did not answer.";
    try {
      const headers = { ...request.headers, "X-CSRFToken": csrfToken() };
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT);
      const response = await fetch(url, { ...request, headers, signal });
      const html = await response.clone().text();
      if (response.status < 500) return response;
      const said = parseHtml(html);
      why = said?.matches(".refusal") ? said.textContent.trim() : "The server could not take it.";
    } catch {
      reconnect();
    }
    failed?.();
  } while (await askToRetry(why));
  return null;
}

// Requests that fail together share one prompt.
let retryChoice = null;

function askToRetry(why) {
  const alarm = byId("unsaved");
  const heading = alarm.querySelector("b");
  heading.parentNode.replaceChildren(heading, ` ${why}`);
  alarm.showPopover();
  retryChoice ??= new Promise((resolve) => {
    alarm.onclick = ({ target }) => {
      if (!target.value) return;
      alarm.hidePopover();
      retryChoice = null;
      resolve(target.value === "retry");
    };
  });
  return retryChoice;
}

// The form whose command asked for real dice. It is reset once the pad succeeds.
let dicePadForm = null;

function handleResponse(tap, status, html) {
  const { form, button } = tap;
  clearRefusal(form);
  if (status !== 202) catchUp(status < 400 && !html ? tap.sentAt : 0);
  if (status === 202) {
    if (!form.matches("[data-pad]")) dicePadForm = form;
    byId("pad-body").replaceChildren(parseHtml(html));
    htmx.process(byId("pad-body"));
    byId("pad").showPopover();
    byId("pad-body").querySelector("input:not([type=hidden])").focus();
  } else if (status >= 400) {
    showRefusal(tap, html);
  } else {
    // Changing how one rolls, or what the dice box keeps, leaves the box open.
    if (!/^command=(set_dice|save_roll|forget_roll)/.test(button?.value)) {
      if (tap.overlay?.isConnected) (tap.overlay.closest(".stepping-stone") ?? tap.overlay).hidePopover();
      form.closest(".in-place, .recap-editor")?.removeAttribute("open");
    }
    resetForm(form.matches("[data-pad]") ? dicePadForm : form);
    if (html) notify(parseHtml(html), tap.box);
    form.dispatchEvent(new CustomEvent("kiwf:taken", { bubbles: true, detail: button }));
  }
}

function showRefusal({ form, box }, html) {
  let refusal = parseHtml(html);
  if (!refusal?.matches(".refusal")) {
    refusal = parseHtml('<p class="refusal">The server would not take that. Reload and try again.</p>');
  }
  const slot = form.querySelector(".answer");
  if (!slot || !form.offsetHeight) return notify(refusal, box);
  slot.replaceChildren(refusal);
  if (refusal.dataset.version) {
    freezeFields(form);
    form.elements.version.value = refusal.dataset.version;
  }
  const field = form.elements.namedItem(refusal.dataset.field || "");
  if (field instanceof Element && field.type !== "hidden") {
    field.setAttribute("aria-invalid", "true");
    field.closest(".fold")?.setAttribute("open", "");
    field.focus();
  }
  slot.scrollIntoView({ block: "nearest" });
}

function clearRefusal(form) {
  form.querySelector(".answer")?.replaceChildren();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function notify(content, box) {
  announce(content.textContent);
  showBubble(content, box);
}
