// A card that is dealt to a player turns over on their screen, and then goes into the Pack.

const ARRIVAL_SHOWN_FOR = 10_000;
const heldCards = () => [...document.querySelectorAll("#cards .card")];
// A ritual counts as new again with each clue, and once it is known.
const cardSignature = (card) => `${card.id}/${card.dataset.clues ?? "known"}`;
const seenCardsKey = () => `cards ${byId("arrival").dataset.character}`;
// This device remembers them, so that a card dealt while the page was closed arrives too.
let seenCards = null;
let arrivalTimer;

function rememberCards(signatures) {
  seenCards = signatures;
  withStorage((storage) => storage.setItem(seenCardsKey(), JSON.stringify(signatures)));
}

function showArrivals() {
  const stage = byId("arrival");
  if (!stage || stage.matches(":popover-open")) return;
  const held = heldCards().map(cardSignature);
  seenCards ??= withStorage((storage) => JSON.parse(storage.getItem(seenCardsKey()))) ?? held;
  const fresh = heldCards().filter((card) => !seenCards.includes(cardSignature(card)));
  if (fresh.length) markNews(paneNamed("pack"));
  if (fresh.length && document.querySelector(".overlay:popover-open, textarea:focus")) return;
  rememberCards(held);
  if (!fresh.length) return;
  const more = fresh.length > 1 ? `, with ${fresh.length - 1} more` : "";
  const card = parseHtml(`<div class="${fresh[0].className}"></div>`);
  card.append(fresh[0].querySelector(".card-face").cloneNode(true));
  stage.replaceChildren(card, parseHtml(`<button type="button" class="button primary">Into your Pack${more}</button>`));
  stage.showPopover();
  navigator.userActivation?.hasBeenActive && navigator.vibrate?.(40);
  arrivalTimer = setTimeout(stowArrival, ARRIVAL_SHOWN_FOR);
}

async function stowArrival() {
  const stage = byId("arrival");
  if (!stage.matches(":popover-open") || stage.inert) return;
  clearTimeout(arrivalTimer);
  stage.inert = true;
  const [from, to] = [stage, document.querySelector('#nav [data-destination="pack"]')].map((one) => one.getBoundingClientRect());
  const translate = `${to.x + to.width / 2 - from.x - from.width / 2}px ${to.y + to.height / 2 - from.y - from.height / 2}px`;
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 380;
  await stage.animate({ translate, scale: 0.06, opacity: 0.4 }, { duration, easing: "ease-in" }).finished;
  stage.hidePopover();
  stage.inert = false;
  showArrivals();
}

if (byId("arrival")) {
  addEventListener("click", stowArrival, true);
  addEventListener("keydown", ({ key }) => key === "Escape" && stowArrival());
  // A card waits while its player is in the middle of something.
  for (const type of ["toggle", "focusout"]) addEventListener(type, () => setTimeout(showArrivals), true);
  // A card that was taken back must not stay on the screen.
  new MutationObserver(() => {
    if (seenCards?.some((one) => !heldCards().map(cardSignature).includes(one))) stowArrival();
  }).observe(byId("cards"), { childList: true, subtree: true });
  setTimeout(showArrivals);
}
