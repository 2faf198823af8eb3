// The adventure's editor: a live preview, and pictures that are pasted, dropped or chosen.

if (byId("adventure-form")) {
  const [form, area] = [byId("adventure-form"), byId("adventure-text")];
  const reach = form.dataset.window / 2;
  let [timer, controller, previewed] = [];

  // All of a short text, or else whole parts on either side of the caret.
  function aroundCaret() {
    const { value, selectionStart: caret } = area;
    if (value.length <= 4 * reach) return { start: 0, text: value };
    const from = Math.max(0, Math.floor(caret / reach - 1) * reach);
    const heading = from && value.indexOf("\n#", from) + 1;
    const start = heading && heading <= caret ? heading : from && value.lastIndexOf("\n", caret - 1) + 1;
    return { start, text: value.slice(start, start + 4 * reach) };
  }

  async function preview({ anew = false } = {}) {
    const { start, text } = aroundCaret();
    if (anew || text !== previewed) {
      controller?.abort();
      const { signal } = (controller = new AbortController());
      const drawn = await fetchElement(form.dataset.previewUrl, { method: "POST", body: new URLSearchParams({ text }), signal });
      if (signal.aborted || !drawn?.matches("#draft, .refusal")) return;
      previewed = text;
      byId("draft-pane").replaceChildren(drawn);
      watchForecasts();
    }
    const above = [...byId("draft-pane").querySelectorAll('header[id^="draft-"]')].findLast(({ id }) => start + Number(id.slice(6)) <= area.selectionStart);
    const [pane, part] = [byId("draft-pane"), above?.parentNode];
    const outOfSight = part && (part.offsetTop < pane.scrollTop - part.offsetHeight / 2 || part.offsetTop + part.offsetHeight > pane.scrollTop + pane.clientHeight);
    if (outOfSight) pane.scrollTop = part.offsetTop - 48;
  }

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(preview, 250);
  }

  async function addPictures(files) {
    for (const file of files) {
      const body = new FormData();
      body.set("picture", file);
      const markdown = await uploadPicture(form, body, form.dataset.pictureUrl);
      if (!markdown) return;
      area.setRangeText(`\n\n${markdown}\n\n`, area.selectionEnd, area.selectionEnd, "end");
      area.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  for (const type of ["input", "keyup", "click"]) area.addEventListener(type, soon);
  for (const type of ["paste", "drop"]) {
    area.addEventListener(type, (event) => {
      const sent = event.clipboardData ?? event.dataTransfer;
      // A word processor copies a picture of its words along with them.
      if (!sent.files.length || (type === "paste" && sent.getData("text/plain").trim().includes(" "))) return;
      event.preventDefault();
      addPictures([...sent.files]);
    });
  }
  byId("choose-picture").onclick = () => {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", multiple: true });
    chooser.onchange = () => addPictures([...chooser.files]);
    chooser.click();
  };
  // Something has been made beside the text, and a link now leads to it.
  addEventListener("kiwf:taken", ({ target }) => target !== form && preview({ anew: true }));

  const at = form.dataset.heading ? Math.max(0, area.value.indexOf(form.dataset.heading)) : 0;
  area.setSelectionRange(at, at);
  area.scrollTop = (area.scrollHeight * at) / (area.value.length || 1) - 40;
  if (area.value) soon();
}
