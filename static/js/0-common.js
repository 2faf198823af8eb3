// Helpers that the other scripts share. The server joins these files, in name order, into one module.

// Until it is here, a tap would be sent without the scripts below.
if (!("popover" in HTMLElement.prototype)) {
  document.body.style.pointerEvents = "none";
  await import("../popovers.js").finally(() => (document.body.style.pointerEvents = ""));
}

const byId = (id) => document.getElementById(id);
// Its data attributes hold the URLs of the campaign and of its stream and its polls.
const commandForm = byId("taps");

// A browser may forbid storage, or have filled its quota.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function parseHtml(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content.firstElementChild;
}

// Tell screen readers, through the ARIA live region. It is emptied first so that a repeat is read again.
function announce(text) {
  byId("spoken").textContent = "";
  requestAnimationFrame(() => (byId("spoken").textContent = text));
}

function animateDice(dice) {
  for (const die of dice) {
    die.classList.add("tumbling");
    die.addEventListener("animationend", () => die.classList.remove("tumbling"), { once: true });
  }
}

// A format takes far longer to make than to use.
const TIME_FORMATS = {
  day: new Intl.DateTimeFormat([], { dateStyle: "full" }),
  today: new Intl.DateTimeFormat([], { timeStyle: "short" }),
  earlier: new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" }),
  meeting: new Intl.DateTimeFormat([], { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" }),
};

function showLocalTimes(root) {
  const today = new Date().toDateString();
  for (const time of root.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const text = TIME_FORMATS[time.dataset.format ?? (at.toDateString() === today ? "today" : "earlier")].format(at);
    if (time.textContent !== text) time.textContent = text;
  }
}

let bubbleTimer;

// Show `content` beside a box on the screen, or else at its foot, until the next tap.
function showBubble(content, beside) {
  const shown = byId("bubble");
  shown.replaceChildren(content);
  shown.hidePopover();
  shown.showPopover();
  const { width, height } = shown.getBoundingClientRect();
  const box = beside?.width ? beside : new DOMRect(0, innerHeight - 56, innerWidth, 0);
  shown.style.left = `clamp(8px, ${box.left + (box.width - width) / 2}px, 100vw - ${width + 8}px)`;
  shown.style.top = `${box.top > height + 16 ? box.top - height - 8 : box.bottom + 8}px`;
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => shown.hidePopover(), 10_000);
}

// A tap that unfolds the entry in it leaves it up.
addEventListener("click", ({ target }) => target.closest("#bubble summary") || byId("bubble").hidePopover(), true);
addEventListener("keydown", ({ key }) => key === "Escape" && byId("bubble").hidePopover());
addEventListener("focusin", ({ target }) => target.matches("[data-select]") && target.select());

// Tapping text opens its editor, and the caret should be there at once.
addEventListener(
  "toggle",
  ({ target }) => target.matches(".in-place[open]") && target.querySelector("textarea")?.focus(),
  true,
);

showLocalTimes(document);
