// Forms with unsent input: pushes must not overwrite their fields, and their odds must follow them.

const FIELDS = "input, select, textarea";
const dirtyForms = new Set();

// An edit keeps every field and the version that it began from, so that saving can detect a conflict.
function freezeFields(form) {
  for (const field of form.querySelectorAll(FIELDS)) field.setAttribute("hx-morph-skip", "");
}

addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.matches("[data-command]:not([data-pad])")) return;
  if (form.elements.version) freezeFields(form);
  else if (!target.matches("select")) target.setAttribute("hx-morph-skip", "");
  dirtyForms.add(form);
  refreshOdds(form);
});

const isBeingEdited = (form) => dirtyForms.has(form) || form.querySelector("[hx-morph-skip]");

function resetForm(form) {
  if (!dirtyForms.delete(form) && !form?.querySelector("[hx-morph-skip]")) return;
  for (const field of form.querySelectorAll(FIELDS)) field.removeAttribute("hx-morph-skip");
  form.reset();
  rerender(form);
}

// Call before a morph; call what it returns afterwards. A select's options may change meanwhile.
function preserveSelections() {
  const lists = [...dirtyForms].flatMap((form) => [...form.querySelectorAll("select")]);
  const chosen = lists.map((list) => [list, list.value]);
  return () => {
    for (const [list, value] of chosen) list.value = value;
    for (const form of dirtyForms) form.isConnected ? refreshOdds(form) : dirtyForms.delete(form);
  };
}

const oddsRequests = new WeakMap();

function refreshOdds(form) {
  const buttons = [...form.querySelectorAll("button[data-rolls]")];
  if (!buttons.length) return;
  oddsRequests.get(form)?.abort();
  const { signal } = oddsRequests.set(form, new AbortController()).get(form);
  setTimeout(async () => {
    const body = new URLSearchParams(new FormData(form));
    body.delete("csrfmiddlewaretoken");
    for (const button of buttons) body.append("_button", button.value);
    let answers = buttons.map(() => ({ percent: "", exact: "" }));
    try {
      const request = { method: "POST", body, signal, headers: { "X-CSRFToken": csrfToken() } };
      answers = await (await fetch(`${commandForm.dataset.root}/chances`, request)).json();
    } catch {
      // Offline, no odds are better than odds for other numbers.
    }
    if (signal.aborted || !dirtyForms.has(form)) return;
    buttons.forEach((button, at) => {
      button.title = answers[at].exact ?? "";
      for (const part of button.querySelectorAll("[data-odds]")) {
        part.textContent = answers[at][part.dataset.odds] ?? part.textContent;
      }
    });
  }, 120);
}

// What was set for one roll must not join the next. A text stays, as a draft.
addEventListener(
  "toggle",
  ({ target: overlay, newState }) => {
    if (newState !== "closed" || !overlay.matches(".overlay")) return;
    for (const form of overlay.querySelectorAll("form")) {
      if (form.closest(".overlay") !== overlay || (form.matches(DRAFT_FORM) && hasUnsavedText(form))) continue;
      form.matches("[data-command]") ? resetForm(form) : form.reset();
      clearRefusal(form);
    }
  },
  true,
);

// A select marked `data-remembered` keeps its choice from one tap to the next, and from page to page.
const choiceKey = (list) => `choice ${commandForm.dataset.root} ${list.id}`;

function selectOption(list, value) {
  if (![...list.options].some((option) => option.value === value)) return;
  for (const option of list.options) option.defaultSelected = option.value === value;
  list.value = value;
}

for (const list of document.querySelectorAll("select[data-remembered]")) {
  selectOption(list, withStorage(() => sessionStorage.getItem(choiceKey(list))));
  list.addEventListener("input", () => {
    selectOption(list, list.value);
    withStorage(() => sessionStorage.setItem(choiceKey(list), list.value));
  });
}

// A one-line field that can also take a pasted list.
addEventListener("keydown", (event) => {
  const { target: field, key, shiftKey, isComposing, repeat } = event;
  if (key !== "Enter" || shiftKey || isComposing || !field.matches("[data-enter-submits]")) return;
  event.preventDefault();
  if (!repeat) field.form.requestSubmit(field.form.querySelector("[type=submit]"));
});
