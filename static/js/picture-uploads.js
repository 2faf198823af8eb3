// Pictures are sent without leaving the page. A card's goes as soon as it is chosen.

// The server refuses it too, but only after a long upload.
const sizeRefusal = (file) => (file?.size > 10 * 1024 * 1024 ? "A picture can be at most 10 MB." : "");

function showUploadRefusal(form, sentence) {
  const said = Object.assign(document.createElement("p"), { className: "refusal", textContent: sentence });
  form.querySelector("[role=alert]").replaceChildren(...(sentence ? [said] : []));
}

// Before Chrome 112, `FormData` cannot be told which button was pressed.
function fieldsWith(form, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  return body;
}

// The server's answer if it was saved, and otherwise false.
async function uploadPicture(form, body, address = form.action) {
  let answer;
  let why = sizeRefusal(body.get("picture"));
  if (!why) {
    form.ariaBusy = "true";
    const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
    const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
    form.ariaBusy = null;
    answer = await response?.text();
    const refusal = answer ? parseHtml(answer) : null;
    if (!response?.ok) why = refusal?.matches(".refusal") ? refusal.textContent : "Not saved: the server did not answer.";
  }
  showUploadRefusal(form, why);
  if (!why) announce(body.has("remove") ? "Picture removed." : "Picture saved.");
  if (!why) catchUp();
  return !why && (answer || true);
}

if (byId("picture-form")) {
  const form = byId("picture-form");

  async function upload(button) {
    const body = fieldsWith(form, button);
    form.reset();
    if (await uploadPicture(form, body)) byId("editor")?.requestSubmit();
  }

  form.addEventListener("change", () => byId("picture").files.length && upload());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    upload(event.submitter);
  });
}
