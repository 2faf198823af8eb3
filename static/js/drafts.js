// A form with a `<textarea data-draft>` keeps what is typed in this browser until it is saved.
// The attribute's value tells apart the forms of one address, or the people who share a browser.

const DRAFTED = "textarea[data-draft]";
const draftsSeen = new WeakSet();

function draftKey(form) {
  const { name, dataset } = form.querySelector(DRAFTED);
  return `draft ${location.pathname}${location.search} ${name} ${dataset.draft}`;
}

// The version goes with the draft, so that an old one meets the same check as any stale edit.
// So do the choices: a text meant for the referee must not come back addressed to the table.
function draftFields(form) {
  const kept = ({ name, type }) => !["hidden", "file", "password"].includes(type) || name === "version";
  return [...form.querySelectorAll("input[name], select[name], textarea[name]")].filter(kept);
}

const isTicked = (field) => ["radio", "checkbox"].includes(field.type);
const draftSlot = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

// A browser may forbid storage, or have run out. Leaving the page then still asks first.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function keepDraft(form) {
  const pairs = draftFields(form).map((f) => [draftSlot(f), isTicked(f) ? f.checked : f.value]);
  withStorage((store) => store.setItem(draftKey(form), JSON.stringify(Object.fromEntries(pairs))));
}

const dropDraft = (form) => withStorage((store) => store.removeItem(draftKey(form)));

function restoreDraft(form) {
  if (!form || draftsSeen.has(form)) return;
  draftsSeen.add(form);
  const draft = withStorage((store) => JSON.parse(store.getItem(draftKey(form))));
  // A form that the server has sent back already holds what was typed, and a newer version.
  if (!draft || form.querySelector(".refusal")) return;
  const saved = (area) => (draft[area.name] ?? area.defaultValue).trim() === area.defaultValue.trim();
  if ([...form.querySelectorAll(DRAFTED)].every(saved)) return dropDraft(form);

  const version = form.elements.version?.value;
  for (const field of draftFields(form).filter((field) => draftSlot(field) in draft)) {
    field[isTicked(field) ? "checked" : "value"] = draft[draftSlot(field)];
  }
  form.querySelector(DRAFTED).dispatchEvent(new Event("input", { bubbles: true }));
  form.closest("details")?.setAttribute("open", "");
  const notice = parse(`<p class="notice draft-notice" role="status">Your unsaved draft is back.
    <button type="button" class="button quiet">Discard it</button></p>`);
  notice.lastElementChild.onclick = () => {
    if (version) form.elements.version.value = version;
    finishTyping(form);
    form.reset();
  };
  form.addEventListener("reset", () => notice.remove(), { once: true });
  // Not in the form, which may be part of a panel that the next push redraws.
  byId("main").prepend(notice);
}

addEventListener("input", ({ target: { form } }) => form?.querySelector(DRAFTED) && keepDraft(form));
addEventListener("focusin", ({ target }) => target.matches(DRAFTED) && restoreDraft(target.form));

// A form is reset once the server has taken it.
addEventListener("reset", ({ target: form }) => form.querySelector(DRAFTED) && dropDraft(form));

// After the rest of the module has run, since it must hear of the typing.
queueMicrotask(() => document.querySelectorAll(DRAFTED).forEach(({ form }) => restoreDraft(form)));
