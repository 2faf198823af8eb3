// Suggesting a link after `[[` in a page or a recap, and searching as one types.

const UNCLOSED_LINK = /\[\[([^[\]|\n]{0,80})$/;
const suggestionList = parseHtml('<ul id="suggestions" class="suggestions" popover="manual" role="listbox" aria-label="Links"></ul>');
let suggestionTarget = null;
let suggestionRequest = null;

function closeSuggestions() {
  suggestionRequest?.abort();
  if (!suggestionTarget) return;
  suggestionList.remove();
  suggestionTarget.removeAttribute("aria-activedescendant");
  suggestionTarget.removeAttribute("aria-controls");
  suggestionTarget = null;
}

const unclosedLink = (area) => area.value.slice(0, area.selectionStart).match(UNCLOSED_LINK);

async function suggestLinks(area) {
  const typed = unclosedLink(area);
  if (!typed) return closeSuggestions();
  suggestionRequest?.abort();
  const { signal } = (suggestionRequest = new AbortController());
  const address = `${commandForm.dataset.root}/journal/suggestions?${new URLSearchParams({ q: typed[1] })}`;
  const offers = await fetch(address, { signal }).then((answer) => answer.json()).catch(() => []);
  if (signal.aborted) return;
  if (!offers.length) return closeSuggestions();
  suggestionList.replaceChildren(...offers.map(linkOption));
  suggestionTarget = area;
  // Inside the field's own overlay, if it has one, so that a tap on it does not close that.
  area.after(suggestionList);
  suggestionList.showPopover();
  placeAtCaret(area);
  area.setAttribute("aria-controls", suggestionList.id);
  selectSuggestion(suggestionList.firstChild);
}

function linkOption({ name, kind, link }, at) {
  const option = parseHtml(`<li id="suggestion-${at}" role="option"><span></span> <small></small></li>`);
  option.firstChild.textContent = name;
  option.lastChild.textContent = kind;
  option.dataset.link = link;
  return option;
}

// A textarea does not say where its caret is, but an unseen copy of it can be measured.
function placeAtCaret(area) {
  const box = area.getBoundingClientRect();
  const { font, padding, border } = getComputedStyle(area);
  const copy = parseHtml('<div class="caret-finder"><span>|</span></div>');
  const place = { left: `${box.left}px`, top: `${box.top - area.scrollTop}px`, width: `${box.width}px` };
  Object.assign(copy.style, { font, padding, border, ...place });
  copy.prepend(area.value.slice(0, area.selectionStart));
  document.body.append(copy);
  const caret = copy.lastChild.getBoundingClientRect();
  copy.remove();
  const { width, height } = suggestionList.getBoundingClientRect();
  const below = caret.bottom + height + 8 < visualViewport.height;
  suggestionList.style.left = `${Math.max(8, Math.min(caret.left - 24, innerWidth - width - 8))}px`;
  suggestionList.style.top = `${below ? caret.bottom + 4 : Math.max(0, caret.top - height - 4)}px`;
}

function selectSuggestion(option) {
  for (const other of suggestionList.children) other.ariaSelected = other === option;
  suggestionTarget.setAttribute("aria-activedescendant", option.id);
}

function insertLink(option) {
  const area = suggestionTarget;
  const typed = unclosedLink(area);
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
suggestionList.onpointerdown = (event) => event.preventDefault();
suggestionList.onclick = ({ target }) => target.closest("li") && insertLink(target.closest("li"));

addEventListener("keydown", (event) => {
  if (event.target !== suggestionTarget || !suggestionList.isConnected || event.isComposing) return;
  const picked = suggestionList.querySelector('[aria-selected="true"]');
  if (event.key === "ArrowDown") selectSuggestion(picked.nextSibling ?? suggestionList.firstChild);
  else if (event.key === "ArrowUp") selectSuggestion(picked.previousSibling ?? suggestionList.lastChild);
  else if (event.key === "Enter" || event.key === "Tab") insertLink(picked);
  else if (event.key === "Escape") closeSuggestions();
  else return;
  event.preventDefault();
});
