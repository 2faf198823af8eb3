// The import page previews as its form changes, and the table editor keeps a draft from a slip.

{
  const form = byId("import");
  let timer;

  const look = () => {
    const tooLarge = form.elements.file.files[0]?.size > form.dataset.mostBytes;
    if (!tooLarge) return form.dispatchEvent(new Event("look"));
    // Said here, so that nobody waits for an upload that would only be refused.
    form.elements.file.value = "";
    const sentence = "That file is over 10 MB, the most that one import takes. Split it up.";
    byId("import-preview").replaceChildren(parse(`<p class="refusal" role="alert">${sentence}</p>`));
  };

  form?.addEventListener("input", ({ target }) => {
    // Whichever of the file and the paste was touched last is the one that is meant.
    if (target.name === "text") form.elements.file.value = "";
    clearTimeout(timer);
    timer = setTimeout(look, target.name === "text" ? 400 : 0);
  });

  // A server takes far more in a file than in a field.
  form?.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const { body } = ctx.request;
    if (body.get("text").length < 500_000) return;
    if (!form.elements.file.files.length) body.set("file", new File([body.get("text")], "Pasted text"));
    body.set("text", "");
  });

  form?.addEventListener("htmx:after:swap", () => speak(byId("preview-title")?.textContent ?? ""));

  const editor = byId("table-editor");
  let unsaved = false;
  editor?.addEventListener("input", () => (unsaved = true));
  editor?.addEventListener("click", ({ target }) => target.closest(".buttons") && (unsaved = false));
  editor?.addEventListener("submit", () => (unsaved = false));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}
