// A form that someone is filling in: pushes must leave it alone, and its odds must follow it.

const FIELDS = "input, select, textarea";
const filling = new Set();

// An edit keeps every field and the version that it began from, to be judged together on saving.
function holdStill(form) {
  for (const field of form.querySelectorAll(FIELDS)) field.setAttribute("hx-morph-skip", "");
}

addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.matches("[data-command]:not([data-pad])")) return;
  if (form.elements.version) holdStill(form);
  else if (!target.matches("select")) target.setAttribute("hx-morph-skip", "");
  filling.add(form);
  askOdds(form);
});

function finishTyping(form) {
  if (!filling.delete(form) && !form?.querySelector("[hx-morph-skip]")) return;
  for (const field of form.querySelectorAll(FIELDS)) field.removeAttribute("hx-morph-skip");
  form.reset();
  redrawAround(form);
}

// Call before a redraw; call what it returns afterwards. A list's options may change meanwhile.
function keepChoices() {
  const lists = [...filling].flatMap((form) => [...form.querySelectorAll("select")]);
  const chosen = lists.map((list) => [list, list.value]);
  return () => {
    for (const [list, value] of chosen) list.value = value;
    for (const form of filling) form.isConnected ? askOdds(form) : filling.delete(form);
  };
}

const asking = new WeakMap();

function askOdds(form) {
  const buttons = [...form.querySelectorAll("button[data-rolls]")];
  if (!buttons.length) return;
  asking.get(form)?.abort();
  const { signal } = asking.set(form, new AbortController()).get(form);
  setTimeout(async () => {
    const body = new URLSearchParams(new FormData(form));
    body.delete("csrfmiddlewaretoken");
    for (const button of buttons) body.append("_button", button.value);
    let answers = buttons.map(() => ({ percent: "", fraction: "", exact: "" }));
    try {
      const request = { method: "POST", body, signal, headers: { "X-CSRFToken": csrfToken() } };
      answers = await (await fetch(`${taps.dataset.root}/chances`, request)).json();
    } catch {
      // Offline, no odds are better than odds for other numbers.
    }
    if (signal.aborted || !filling.has(form)) return;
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
      if (form.closest(".overlay") !== overlay || (form.matches(EDITOR) && isWritten(form))) continue;
      form.matches("[data-command]") ? finishTyping(form) : form.reset();
      clearRefusal(form);
    }
  },
  true,
);

// A list marked `data-remembered` keeps its choice from one tap to the next, and from page to page.
const choiceKey = (list) => `choice ${taps.dataset.root} ${list.id}`;

function choose(list, value) {
  if (![...list.options].some((option) => option.value === value)) return;
  for (const option of list.options) option.defaultSelected = option.value === value;
  list.value = value;
}

for (const list of document.querySelectorAll("select[data-remembered]")) {
  choose(list, withStorage(() => sessionStorage.getItem(choiceKey(list))));
  list.addEventListener("input", () => {
    choose(list, list.value);
    withStorage(() => sessionStorage.setItem(choiceKey(list), list.value));
  });
}
