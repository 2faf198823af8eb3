// A referee's link opens over the page, with its target in brief and that thing's buttons.

const linkOverlay = parseHtml(`<div id="link-preview" class="overlay stepping-stone" popover role="dialog" aria-labelledby="link-title">
  <div class="overlay-head"><h2 id="link-title"></h2>
  <button type="button" class="button icon-only" popovertarget="link-preview" popovertargetaction="hide" aria-label="Close"><svg class="icon" aria-hidden="true"><use href="#close"/></svg></button></div><div></div></div>`);

// The first element of what the server has at an address, or null if it does not answer.
const fetchElement = (address, options) =>
  fetch(address, { cache: "no-store", ...options, headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() } })
    .then(async (answer) => parseHtml(await answer.text()))
    .catch(() => null);

async function openPreview(link) {
  link.ariaBusy = "true";
  const body = await fetchElement(link.href);
  link.ariaBusy = null;
  if (!body?.matches("#link-body")) {
    const why = body?.matches(".refusal") ? body : parseHtml('<p class="refusal">The server did not answer.</p>');
    return notify(why, link.getBoundingClientRect());
  }
  if (!linkOverlay.isConnected) byId("main").append(linkOverlay);
  byId("link-title").textContent = body.dataset.title;
  linkOverlay.lastElementChild.replaceWith(body);
  htmx.process(body);
  linkOverlay.togglePopover(true);
  linkOverlay.querySelector("button").focus();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-preview]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || byId("link-body")?.parentNode === byId("main")) return;
  event.preventDefault();
  openPreview(link);
});
