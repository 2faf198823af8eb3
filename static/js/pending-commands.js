// A command is stored until it is answered, so that closing the page cannot lose it. The next page
// of the campaign resends it with its idempotency key, and asks first unless it is only moments old.

const RESEND_WITHOUT_ASKING = 30_000;
const pendingPrefix = `draft tap ${commandForm.dataset.root} ${commandForm.dataset.user} `;

function pendingCommands() {
  const read = (store) => Object.keys(store).filter((key) => key.startsWith(pendingPrefix)).map((key) => JSON.parse(store[key]));
  return (withStorage(read) ?? []).sort((one, other) => one.at - other.at);
}

function describeTap({ overlay, button }) {
  const words = (button?.getAttribute("aria-label") ?? (button?.querySelector(".label, .cell-label") ?? button)?.textContent)?.trim();
  return [overlay?.querySelector("h2")?.textContent, words].filter(Boolean).join(": ");
}

function storePendingCommand(tap, url, body) {
  const stored = {
    key: pendingPrefix + body.get("key"),
    url,
    body: new URLSearchParams(body).toString(),
    name: describeTap(tap),
    draft: tap.form.matches(DRAFT_FORM) ? draftKey(tap.form) : null,
    at: Date.now(),
  };
  const write = (more) => storeDraft(stored.key, JSON.stringify({ ...stored, ...more }));
  write();
  // Leaving a page fails its requests, whether or not they had arrived.
  const failed = () => setTimeout(() => pendingCommands().some(({ key }) => key === stored.key) && write({ failed: true }), 200);
  return { failed, drop: () => removeDraft(stored.key) };
}

async function resend({ key, url, body, name, draft, at, failed }) {
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const fresh = !failed && Date.now() - at < RESEND_WITHOUT_ASKING;
  const wanted = fresh || (await askToRetry(`The server did not answer ${name ? `“${name}”` : "a tap"}, from ${when}.`));
  const response = wanted && (await fetchWithRetry(url, { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams(body) }));
  removeDraft(key);
  if (!response) return;
  if (draft && response.ok && response.status !== 202) removeDraft(draft);
  const next = response.headers.get("HX-Redirect");
  // An editor that has just been saved is out of date.
  if (next && new URL(url, location).pathname === location.pathname) return location.assign(next);
  handleResponse({ form: commandForm }, response.status, await response.text());
}

queueMicrotask(async () => {
  const pending = pendingCommands();
  for (const tap of pending) await resend(tap);
  if (pending.length) restoreDrafts();
});
