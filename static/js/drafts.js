// Any form with a text in it keeps what is typed in this browser until it is saved or discarded.
// A phone closes pages without asking, so the draft is written at every change.

const EDITOR = "form:is([data-command], [data-editor]):has(textarea)";
const draftsSeen = new WeakSet();

// Signing out removes every key that begins so.
const draftKeyOf = (name, whose = taps.dataset.user) => `draft ${location.pathname}${location.search} ${name} ${whose}`;

// `data-draft` tells apart the forms of one address, or the people who share a browser.
function draftKey(form) {
  const { name, dataset } = form.querySelector("textarea");
  return dataset.draft ? draftKeyOf(name, dataset.draft) : draftKeyOf(form.getAttribute("id"));
}

// Where the browser has no room for a draft, asking before the page closes is all that is left.
const unstored = new Set();
addEventListener("beforeunload", (event) => unstored.size && !leaving && event.preventDefault());

function storeDraft(key, text) {
  const stored = withStorage((store) => (store.setItem(key, text), true));
  stored ? unstored.delete(key) : unstored.add(key);
}

function removeDraft(key) {
  unstored.delete(key);
  withStorage((store) => store.removeItem(key));
}

// The version goes with the draft, so that an old one meets the same check as any stale edit.
// So do the choices: a text meant for the referee must not come back addressed to the table.
function draftFields(form) {
  const kept = ({ name, type }) => !["hidden", "file", "password"].includes(type) || name === "version";
  return [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter(kept);
}

const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
const draftSlot = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

// Whether any of its words differ from what is saved.
function isWritten(form, valueOf = (field) => field.value) {
  const texts = draftFields(form).filter(({ type }) => ["text", "textarea"].includes(type));
  return texts.some((field) => (valueOf(field) ?? field.defaultValue).trim() !== field.defaultValue.trim());
}

function keepDraft(form) {
  const pairs = draftFields(form).map((f) => [draftSlot(f), isTicked(f) ? f.checked : f.value]);
  storeDraft(draftKey(form), JSON.stringify(Object.fromEntries(pairs)));
}

const dropDraft = (form) => removeDraft(draftKey(form));

function restoreDraft(form) {
  if (draftsSeen.has(form)) return;
  const key = draftKey(form);
  const draft = withStorage((store) => JSON.parse(store.getItem(key)));
  // It may have been saved after all, which sending its tap again will show.
  if (draft && storedTaps().some((tap) => tap.draft === key)) return;
  draftsSeen.add(form);
  // A form that the server has sent back already holds what was typed, and a newer version.
  if (!draft || form.querySelector(".refusal")) return;
  if (!isWritten(form, (field) => draft[field.name])) return dropDraft(form);

  const version = form.elements.version?.value;
  const fields = draftFields(form).filter((field) => draftSlot(field) in draft);
  for (const field of fields) field[isTicked(field) ? "checked" : "value"] = draft[draftSlot(field)];
  for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
  form.closest("details")?.setAttribute("open", "");
  announceDraft(form, () => {
    if (version) form.elements.version.value = version;
    finishTyping(form);
    form.reset();
    form.dispatchEvent(new Event("input"));
  });
}

function announceDraft(form, discard) {
  const notice = parse(`<p class="notice draft-notice" role="status"><span>Your unsaved draft is back.</span>
    <button type="button" class="button quiet">Discard it</button></p>`);
  notice.lastElementChild.onclick = discard;
  const place = form.closest(".overlay, .in-place");
  if (place) {
    const heading = place.querySelector("h2") ?? place.parentElement.querySelector("h2");
    notice.firstChild.textContent = `Your unsaved draft is back: ${heading.textContent}.`;
    const show = parse('<button type="button" class="button quiet">Show it</button>');
    show.onclick = () => showForm(form);
    notice.lastElementChild.before(show);
  }
  form.addEventListener("reset", () => notice.remove(), { once: true });
  // Not in the form, which may be part of a panel that the next push redraws.
  byId("main").prepend(notice);
}

function showForm(form) {
  const open = (place) => {
    if (!place) return;
    open(place.parentElement.closest(".overlay, details"));
    place.matches("details") ? (place.open = true) : place.showPopover();
  };
  open(form.closest(".overlay, details"));
  form.querySelector("textarea").focus();
}

const restoreDrafts = () => document.querySelectorAll(EDITOR).forEach(restoreDraft);

addEventListener("input", ({ target: { form } }) => form?.matches(EDITOR) && keepDraft(form));
addEventListener("focusin", ({ target: { form } }) => form?.matches(EDITOR) && restoreDraft(form));

// A form is reset once the server has taken it.
addEventListener("reset", ({ target: form }) => form.matches(EDITOR) && dropDraft(form));
addEventListener("click", ({ target }) => target.matches("[data-editor] [data-cancel]") && dropDraft(target.closest("form")));

// An ordinary form has been taken once the server answers it with another page.
addEventListener("submit", ({ target: form }) => {
  if (form.matches("[data-editor]")) withStorage(() => sessionStorage.setItem("sentDraft", draftKey(form)));
});

withStorage(() => {
  const key = sessionStorage.getItem("sentDraft");
  sessionStorage.removeItem("sentDraft");
  const [{ redirectCount }] = performance.getEntriesByType("navigation");
  const { pathname, search } = new URL(document.referrer);
  if (redirectCount && key?.startsWith(`draft ${pathname}${search} `)) removeDraft(key);
});

// After the rest of the module has run, since it must hear of the typing.
queueMicrotask(restoreDrafts);
