// The library's filter, and its editor. The server draws every state of the form; this only asks.
// The block keeps these names out of the scope that all the scripts share.
{
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function sieve() {
    const words = fold(byId("sieve")?.value ?? "").split(/\s+/).filter(Boolean);
    const things = [...byId("library").querySelectorAll(".things > li")];
    const show = (element, shown) => element?.toggleAttribute("hidden", !shown);
    for (const thing of things) show(thing, words.every((word) => fold(thing.textContent).includes(word)));
    for (const part of document.querySelectorAll("#finds > *")) show(part, part.querySelector("li:not([hidden])"));
    show(byId("shelves"), !words.length);
    show(byId("finds"), words.length);
    const count = things.filter((thing) => !thing.hidden).length;
    byId("sieved")?.replaceChildren(words.length ? `${count || "Nothing"} found.` : "");
  }

  if (byId("library")) {
    addEventListener("input", ({ target }) => target.id === "sieve" && sieve());
    document.addEventListener("htmx:finally:swap", sieve);
    sieve();
  }

  const editor = byId("editor");
  const SAVES = ["save", "accept", "save_new"];
  const PAUSE = 250;
  // How many edits there have been, and how many of them the last request knew of.
  let edits = 0;
  let sent = 0;
  let unsaved = Boolean(editor?.querySelector(".refusal"));
  const key = draftKeyOf("editor");
  let saving = false;
  let byKeyboard = false;
  let pause;
  let queue = Promise.resolve();

  function press(button) {
    clearTimeout(pause);
    queue = queue.then(() => ask(button)).catch(reportError);
    return queue;
  }

  function fields() {
    const body = new URLSearchParams(new FormData(editor));
    body.delete("csrfmiddlewaretoken");
    return body;
  }

  // The draft is all that the form would send, so it holds its rows and the version it began from.
  function keep() {
    const draft = fields();
    draft.delete("file");
    if (unsaved) storeDraft(key, draft.toString());
  }

  function discard() {
    unsaved = false;
    removeDraft(key);
  }

  async function restore(draft) {
    const body = new URLSearchParams(draft);
    body.set("press", "update");
    editor.inert = true;
    const response = await deliver(editor.action, { method: "POST", headers: { "HX-Request": "true" }, body });
    const html = await response?.text();
    editor.inert = false;
    if (!html || parse(html)?.id !== "editor") return;
    await morph(editor, html);
    matchMarkup();
    unsaved = true;
    announceDraft(editor, () => (discard(), location.reload()));
  }

  function post(button) {
    const request = {
      method: "POST",
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      // Read at each try, so that trying again sends what has been typed in between.
      get body() {
        const body = fields();
        body.set("press", button);
        sent = edits;
        return body;
      },
    };
    if (SAVES.includes(button)) return deliver(editor.action, request);
    return fetch(editor.action, { ...request, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  }

  async function ask(button) {
    const save = SAVES.includes(button);
    if (saving && !unsaved) return;
    const response = await post(button);
    const html = await response?.text().catch(() => "");
    if (response?.headers.has("HX-Redirect")) {
      unsaved = sent !== edits;
      saving = !unsaved;
      // What was typed while it saved comes back the next time that it is edited.
      if (!unsaved) discard();
      return location.assign(response.headers.get("HX-Redirect"));
    }
    if (save) saving = false;
    const form = html && parse(html);
    if (form?.id !== "editor") return trouble(form);
    // Drawing an answer to older fields would undo what has been typed since.
    if (sent !== edits) {
      await ask(save ? "update" : button);
      return save && trouble(form.querySelector(".refusal"));
    }
    await morph(editor, html);
    matchMarkup();
    keep();
    if (button !== "update") goTo((response.status === 409 && byId("overtaken")) || editor.querySelector("[data-focus]"));
  }

  function trouble(refusal) {
    const offline = '<p class="refusal">The server did not answer. What you typed is still here.</p>';
    byId("editor-answer").replaceChildren(refusal?.matches?.(".refusal") ? refusal : parse(offline));
  }

  // A morph changes attributes, which a field that has been touched no longer follows.
  function matchMarkup() {
    for (const field of editor.querySelectorAll("input, textarea")) {
      if (field.checked !== field.defaultChecked) field.checked = field.defaultChecked;
      if (field.value !== field.defaultValue && !field.matches("[type=checkbox], [type=radio]")) field.value = field.defaultValue;
    }
    for (const list of editor.querySelectorAll("select")) {
      const at = Math.max(0, [...list.options].findIndex((option) => option.defaultSelected));
      if (list.selectedIndex !== at) list.selectedIndex = at;
    }
  }

  function goTo(element) {
    for (let fold = element?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: element.matches("summary, .refusal") ? "start" : "center" });
  }

  function edited(field) {
    edits++;
    unsaved = true;
    keep();
    clearTimeout(pause);
    // Arrow keys change a list at every step, so a keyboard adds its pick with the button.
    if (field.matches(".picker select") && !byKeyboard) press(field.nextElementSibling.value);
    else pause = setTimeout(() => press("update"), field.matches("[type=text], textarea") ? PAUSE : 0);
  }

  function step(button) {
    const field = button.parentElement.querySelector("input");
    const { low, high } = button.parentElement.dataset;
    const next = (parseInt(field.value, 10) || 0) + Number(button.value);
    field.value = Math.min(high || Infinity, Math.max(low || -Infinity, next));
    edited(field);
  }

  if (editor) {
    editor.addEventListener("input", ({ target }) => edited(target));
    editor.addEventListener("keydown", () => (byKeyboard = true));
    editor.addEventListener("pointerdown", () => (byKeyboard = false));
    editor.addEventListener("click", ({ target }) => {
      if (target.matches(".stepper > button")) step(target);
      if (target.matches("[data-cancel]")) discard();
    });
    editor.addEventListener("submit", (event) => {
      event.preventDefault();
      if (saving) return;
      const button = event.submitter?.value ?? "update";
      saving = SAVES.includes(button);
      unsaved ||= button !== "update";
      const done = busy(editor, button === "update" ? null : event.submitter);
      press(button).then(done);
    });
    const draft = withStorage((store) => store.getItem(key));
    // After the rest of the module has run. A form that the server sent back holds newer fields.
    if (draft && !unsaved) queue = queue.then(() => restore(draft)).catch(reportError);
    addEventListener("pageshow", () => (saving = false));
    // Options that someone else changes, or that are undone, arrive in the form as well.
    if (byId("in_force")) {
      const anyText = { subtree: true, childList: true, characterData: true };
      new MutationObserver(() => press("update")).observe(byId("in_force"), anyText);
    }
  }
}
