// A card's picture is sent as soon as it is chosen, without leaving the page and its unsaved card.
{
  const form = byId("picture-form");
  const MAX_BYTES = 10 * 1024 * 1024;

  function showError(sentence) {
    const said = Object.assign(document.createElement("p"), { className: "refusal", textContent: sentence });
    byId("picture-answer").replaceChildren(said);
  }

  async function upload(button) {
    const body = new FormData(form, button);
    form.reset();
    // The server refuses it too, but only after a long upload.
    if (body.get("picture").size > MAX_BYTES) return showError("A picture can be at most 10 MB.");
    form.ariaBusy = "true";
    const response = await fetch(form.action, { method: "POST", headers: { "HX-Request": "true" }, body }).catch(() => null);
    form.ariaBusy = null;
    if (!response?.ok) {
      const refusal = response && parseHtml(await response.text());
      return showError(refusal?.matches(".refusal") ? refusal.textContent : "Not saved: the server did not answer.");
    }
    byId("picture-answer").replaceChildren();
    announce(button?.name === "remove" ? "Picture removed." : "Picture saved.");
    byId("editor")?.requestSubmit();
  }

  form?.addEventListener("change", () => byId("picture").files.length && upload());
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    upload(event.submitter);
  });
}
