// Fitting words to paper. Only the browser knows how wide its fonts are, so it does the measuring.

const PIXELS_A_MILLIMETRE = 96 / 25.4;
// Safari ignores `@page` before 18.2, which also brought `scrollbar-width`. Only it hangs punctuation.
const OWN_MARGINS = CSS.supports("hanging-punctuation", "first") && !CSS.supports("scrollbar-width", "thin");
const CARDS_A_PAGE = OWN_MARGINS ? 6 : 9;
// A sheet's top and bottom margins together, in millimetres.
const MARGINS = OWN_MARGINS ? 50 : 24;
const MOST_LINES = 30;
const SMALLER = [0.95, 0.9, 0.85, 0.8, 0.75];

// A little is kept spare, since a printer rounds differently from a screen.
function overflows(words) {
  const last = words.lastElementChild;
  return last && last.getBoundingClientRect().bottom > words.getBoundingClientRect().bottom - 3;
}

// Leave on the card as much of its last paragraph as fits, and return a paragraph of the rest.
function cut(words) {
  const paragraph = words.lastElementChild;
  const span = paragraph.querySelector("span");
  const whole = span.textContent;
  const pieces = whole.match(/\s*\S{1,24}/gu) ?? [];
  let [fits, fails] = [0, pieces.length];
  while (fails - fits > 1) {
    const middle = (fits + fails) >> 1;
    span.textContent = pieces.slice(0, middle).join("");
    if (overflows(words)) fails = middle;
    else fits = middle;
  }
  if (fits === 0 && (words.children.length > 1 || words.parentElement.querySelector("img"))) {
    span.textContent = whole;
    paragraph.remove();
    return paragraph;
  }
  // An otherwise empty card always takes something, so that the cards come to an end.
  span.textContent = pieces.slice(0, fits || 1).join("");
  const rest = document.createElement("p");
  rest.appendChild(document.createElement("span")).textContent = pieces.slice(fits || 1).join("").trimStart();
  return rest;
}

// The card, and as many more as its words need.
function continued(card) {
  card.classList.add("measured");
  for (const size of ["close", "closer"]) {
    if (overflows(card.querySelector(".words"))) card.classList.add(size);
  }
  if (!overflows(card.querySelector(".words"))) return [card];
  card.classList.remove("closer");
  const waiting = [...card.querySelector(".words").children];
  card.querySelector(".words").replaceChildren();
  const bare = card.cloneNode(true);
  bare.querySelector("img")?.remove();
  bare.querySelector(".paper-foot > :first-child").replaceChildren();
  const parts = [card];
  while (waiting.length) {
    const words = parts.at(-1).querySelector(".words");
    words.append(waiting.shift());
    if (!overflows(words)) continue;
    const rest = cut(words);
    if (rest.textContent) waiting.unshift(rest);
    if (waiting.length) parts.push(parts.at(-1).insertAdjacentElement("afterend", bare.cloneNode(true)));
  }
  parts.forEach((part, at) => (part.querySelector(".part-of").textContent = `${at + 1} of ${parts.length}`));
  return parts;
}

function fitCards(printed) {
  const empty = printed.firstElementChild.cloneNode(true);
  empty.querySelector("ul").replaceChildren();
  const cards = [...printed.querySelectorAll(".paper-card")].flatMap(continued);
  printed.replaceChildren();
  while (cards.length) {
    printed.appendChild(empty.cloneNode(true)).querySelector("ul").append(...cards.splice(0, CARDS_A_PAGE));
  }
}

// Spare room becomes lines to write on. A full sheet shrinks, and one too full for that runs on.
function fitSheet(sheet) {
  const page = parseFloat(getComputedStyle(sheet).getPropertyValue("--page-height"));
  const room = (page - MARGINS - 4) * PIXELS_A_MILLIMETRE;
  const fits = (lines, scale) => {
    sheet.style.setProperty("--lines", lines);
    sheet.style.setProperty("--scale", scale);
    return sheet.firstElementChild.getBoundingClientRect().height <= room;
  };
  for (let lines = MOST_LINES; lines >= 0; lines--) if (fits(lines, 1)) return;
  if (!SMALLER.some((scale) => fits(0, scale))) fits(2, 1);
}

document.documentElement.classList.toggle("own-margins", OWN_MARGINS);
const printed = document.querySelector(".printed");
await document.fonts.load("700 1em Display").catch(() => {});
if (printed.querySelector(".paper-card")) fitCards(printed);
else fitSheet(printed.querySelector(".paper-sheet"));

const width = printed.firstElementChild.offsetWidth;
const zoom = () => printed.style.setProperty("--zoom", Math.min(1, (printed.clientWidth - 17) / width));
addEventListener("resize", zoom);
zoom();

await import("./button.js");
