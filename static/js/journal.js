// Suggesting a link after `[[` in a page or a recap, and searching as one types.

const OPEN_LINK = /\[\[([^[\]|\n]{0,80})$/;
const linkList = parse('<ul id="suggestions" class="suggestions" popover="manual" role="listbox" aria-label="Links"></ul>');
let linking = null;
let linksAsked = null;

function closeSuggestions() {
  linksAsked?.abort();
  if (!linking) return;
  linkList.remove();
  linking.removeAttribute("aria-activedescendant");
  linking.removeAttribute("aria-controls");
  linking = null;
}

const openLink = (area) => area.value.slice(0, area.selectionStart).match(OPEN_LINK);

async function suggestLinks(area) {
  const typed = openLink(area);
  if (!typed) return closeSuggestions();
  linksAsked?.abort();
  const { signal } = (linksAsked = new AbortController());
  const address = `${taps.dataset.root}/journal/suggestions?${new URLSearchParams({ q: typed[1] })}`;
  const offers = await fetch(address, { signal }).then((answer) => answer.json()).catch(() => []);
  if (signal.aborted) return;
  if (!offers.length) return closeSuggestions();
  linkList.replaceChildren(...offers.map(linkOption));
  linking = area;
  // Inside the field's own overlay, if it has one, so that a tap on it does not close that.
  area.after(linkList);
  linkList.showPopover();
  placeAtCaret(area);
  area.setAttribute("aria-controls", linkList.id);
  pickLink(linkList.firstChild);
}

function linkOption({ name, kind, link }, at) {
  const option = parse(`<li id="suggestion-${at}" role="option"><span></span> <small></small></li>`);
  option.firstChild.textContent = name;
  option.lastChild.textContent = kind;
  option.dataset.link = link;
  return option;
}

// A textarea does not say where its caret is, but an unseen copy of it can be measured.
function placeAtCaret(area) {
  const box = area.getBoundingClientRect();
  const { font, padding, border } = getComputedStyle(area);
  const copy = parse('<div class="caret-finder"><span>|</span></div>');
  const place = { left: `${box.left}px`, top: `${box.top - area.scrollTop}px`, width: `${box.width}px` };
  Object.assign(copy.style, { font, padding, border, ...place });
  copy.prepend(area.value.slice(0, area.selectionStart));
  document.body.append(copy);
  const caret = copy.lastChild.getBoundingClientRect();
  copy.remove();
  const { width, height } = linkList.getBoundingClientRect();
  const below = caret.bottom + height + 8 < visualViewport.height;
  linkList.style.left = `${Math.max(8, Math.min(caret.left - 24, innerWidth - width - 8))}px`;
  linkList.style.top = `${below ? caret.bottom + 4 : Math.max(0, caret.top - height - 4)}px`;
}

function pickLink(option) {
  for (const other of linkList.children) other.ariaSelected = other === option;
  linking.setAttribute("aria-activedescendant", option.id);
}

function insertLink(option) {
  const area = linking;
  const typed = openLink(area);
  closeSuggestions();
  if (!typed) return;
  const closed = area.value.slice(area.selectionStart).match(/^[^[\]|\n]*\]\]/)?.[0] ?? "";
  area.setRangeText(option.dataset.link, typed.index, area.selectionStart + closed.length, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("input", ({ target, isTrusted }) => isTrusted && target.matches("textarea[data-draft]") && suggestLinks(target));
addEventListener("focusout", closeSuggestions);
addEventListener("click", closeSuggestions);
// The caret must stay in the text.
linkList.onpointerdown = (event) => event.preventDefault();
linkList.onclick = ({ target }) => target.closest("li") && insertLink(target.closest("li"));

addEventListener("keydown", (event) => {
  if (event.target !== linking || !linkList.isConnected || event.isComposing) return;
  const picked = linkList.querySelector('[aria-selected="true"]');
  if (event.key === "ArrowDown") pickLink(picked.nextSibling ?? linkList.firstChild);
  else if (event.key === "ArrowUp") pickLink(picked.previousSibling ?? linkList.lastChild);
  else if (event.key === "Enter" || event.key === "Tab") insertLink(picked);
  else if (event.key === "Escape") closeSuggestions();
  else return;
  event.preventDefault();
});

let searching = null;

byId("search")?.addEventListener("input", ({ currentTarget: form }) => {
  searching?.abort();
  const { signal } = (searching = new AbortController());
  setTimeout(async () => {
    const address = `${form.action}?${new URLSearchParams(new FormData(form))}`;
    const asked = fetch(address, { signal, headers: { "HX-Request": "true" } });
    // Offline, the last results stay, and the bar says why.
    const found = parse(await asked.then((answer) => answer.text()).catch(() => ""));
    if (signal.aborted || found?.id !== "found") return;
    byId("found").replaceWith(found);
    showLocalTimes(found);
    history.replaceState(null, "", address);
    speak(found.querySelector("p").textContent);
  }, 150);
});
