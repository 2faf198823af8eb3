// A tap is stored until it is answered, so that closing the page cannot lose it. The next page of
// the campaign sends it again with its key, and asks first unless it was made only a moment ago.

const JUST_NOW = 30_000;
const tapPrefix = `draft tap ${taps.dataset.root} ${taps.dataset.user} `;

function storedTaps() {
  const read = (store) => Object.keys(store).filter((key) => key.startsWith(tapPrefix)).map((key) => JSON.parse(store[key]));
  return (withStorage(read) ?? []).sort((one, other) => one.at - other.at);
}

function nameOf({ overlay, button }) {
  const words = (button?.getAttribute("aria-label") ?? (button?.querySelector(".label, .cell-label") ?? button)?.textContent)?.trim();
  return [overlay?.querySelector("h2")?.textContent, words].filter(Boolean).join(": ");
}

function storeTap(tap, url, body) {
  const stored = {
    key: tapPrefix + body.get("key"),
    url,
    body: new URLSearchParams(body).toString(),
    name: nameOf(tap),
    draft: tap.form.matches(EDITOR) ? draftKey(tap.form) : null,
    at: Date.now(),
  };
  const write = (more) => storeDraft(stored.key, JSON.stringify({ ...stored, ...more }));
  write();
  // Leaving a page fails its requests, whether or not they had arrived.
  const failed = () => setTimeout(() => storedTaps().some(({ key }) => key === stored.key) && write({ failed: true }), 200);
  return { failed, drop: () => removeDraft(stored.key) };
}

async function sendAgain({ key, url, body, name, draft, at, failed }) {
  const when = new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const fresh = !failed && Date.now() - at < JUST_NOW;
  const wanted = fresh || (await wantsRetry(`The server did not answer ${name ? `“${name}”` : "a tap"}, from ${when}.`));
  const response = wanted && (await deliver(url, { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams(body) }));
  removeDraft(key);
  if (!response) return;
  if (draft && response.ok && response.status !== 202) removeDraft(draft);
  const next = response.headers.get("HX-Redirect");
  // An editor that has just been saved is out of date.
  if (next && new URL(url, location).pathname === location.pathname) return location.assign(next);
  answered({ form: taps }, response.status, await response.text());
}

queueMicrotask(async () => {
  const unsent = storedTaps();
  for (const tap of unsent) await sendAgain(tap);
  if (unsent.length) restoreDrafts();
});
