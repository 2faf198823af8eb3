// Entries are merged by id, so each appears once however pushes and paging interleave.

async function renderLog({ entries, amended, afresh, more }) {
  const list = byId("entries");
  // After a reconnection, what was missed may have amended anything, and may not join up with what is here.
  const shown = list ? [...list.querySelectorAll(".entry")].map((entry) => entry.id) : [];
  const newest = entries.map((html) => parseHtml(html).id).reverse();
  if (list && afresh && newest.some((id, at) => id !== shown[at])) {
    list.replaceChildren(...(more ? [earlierLink(more)] : []));
    htmx.process(list);
  }
  const fresh = [];
  if (amended.length && byId("bubble").querySelector(".entry")) byId("bubble").hidePopover();
  for (const html of [...entries, ...amended]) {
    const entry = parseHtml(html);
    if (byId(entry.id)) {
      await morph(byId(entry.id), html);
    } else if (entries.includes(html)) {
      list?.prepend(entry);
      if (!afresh) fresh.push(entry);
    }
    showLocalTimes(byId(entry.id) ?? entry);
  }
  showLastEntry(fresh);
  if (fresh.length) announceEntries(fresh);
}

function earlierLink(past) {
  const address = `${commandForm.dataset.root}/log?past=${past}`;
  return parseHtml(`<li id="earlier"><a class="button quiet" href="${address}" hx-get="${address}"
    hx-target="#earlier" hx-swap="outerHTML" hx-sync="this:drop">Earlier entries</a></li>`);
}

function cloneEntry(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  return copy;
}

// The dock repeats the newest entry that is this viewer's or is about this character. One that is
// shared with others, as a fight's opening dice are, lapses with the next entry.
function showLastEntry(fresh = []) {
  const last = byId("last");
  if (!last) return;
  const ours = `.entry:not(.turn-pass):is([data-mine], [data-about~="${last.dataset.character}"])`;
  const newest = byId("entries").querySelector(ours);
  const entry = newest?.matches(".entry:not(.turn-pass) ~ [data-shared]") ? null : newest;
  const copy = entry && cloneEntry(entry);
  if (copy?.textContent === last.textContent && !fresh.includes(entry)) return;
  last.replaceChildren(...(copy ? [copy] : []));
  if (fresh.includes(entry)) animateDice(copy.querySelectorAll(".die"));
  if (copy?.matches(":not([data-mine])")) scrollToOwnBlow(last);
}

// The dock shows an entry's end, which in a group's attack may be somebody else's wound.
function scrollToOwnBlow(last) {
  const name = document.querySelector("#vitals h1")?.textContent.trim();
  const own = [...last.querySelectorAll("summary .beat")].findLast((line) => line.textContent.includes(name));
  if (own) last.scrollTop += own.getBoundingClientRect().bottom - last.getBoundingClientRect().bottom;
}

function announceEntries(fresh) {
  const words = fresh.flatMap((entry) => [...entry.querySelectorAll("summary :is(.verdict, .prose)")]);
  announce(words.map((part) => part.textContent).join(" "));
  for (const entry of fresh) animateDice(entry.querySelectorAll(".die"));
  // One's own roll, or a whisper, must be seen even where the log is off the screen.
  const hasDock = isShown(byId("actions"));
  const urgent = hasDock ? ".note-entry:not([data-mine])" : "[data-mine]:has(.die), .note-entry:not([data-mine])";
  // With no log in view there would otherwise be no Undo for what was just done.
  const hasUndo = hasDock || isShown(byId("entries")) || byId("lately");
  const entry = fresh.findLast((one) => one.matches(urgent) || (!hasUndo && one.matches("[data-mine]")));
  const top = entry?.getBoundingClientRect().top;
  if (entry && !(top > 0 && top < innerHeight - 220)) {
    const shown = parseHtml(`<div class="${entry.className}"></div>`);
    shown.append(...cloneEntry(entry).children);
    // On Run, the top of the screen has Next and the foot has the buttons of whoever is picked.
    const below = byId("selection") ? innerHeight * 0.5 : entry.matches(urgent) && 48;
    showBubble(shown, below ? new DOMRect(0, 0, innerWidth, below) : null);
  }
}

// Earlier entries have been fetched. A push or a command brings none this way.
document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request?.method === "GET" && showLocalTimes(document));
showLastEntry();
