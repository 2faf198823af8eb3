// Entries are merged by id, so each appears once however pushes and paging interleave.

async function drawLog({ entries, amended, afresh, more }) {
  const list = byId("entries");
  // What was missed may have amended anything, and may not join up with what is here.
  const shown = list ? [...list.querySelectorAll(".entry")].map((entry) => entry.id) : [];
  const newest = entries.map((html) => parse(html).id).reverse();
  if (list && afresh && newest.some((id, at) => id !== shown[at])) {
    list.replaceChildren(...(more ? [earlierLink(more)] : []));
    htmx.process(list);
  }
  const fresh = [];
  if (amended.length && byId("bubble").querySelector(".entry")) byId("bubble").hidePopover();
  for (const html of [...entries, ...amended]) {
    const entry = parse(html);
    if (byId(entry.id)) {
      await morph(byId(entry.id), html);
    } else if (entries.includes(html)) {
      list?.prepend(entry);
      if (!afresh) fresh.push(entry);
    }
    showLocalTimes(byId(entry.id) ?? entry);
  }
  showLast(fresh);
  if (fresh.length) announce(fresh);
}

function earlierLink(past) {
  const address = `${taps.dataset.root}/log?past=${past}`;
  return parse(`<li id="earlier"><a class="button quiet" href="${address}" hx-get="${address}"
    hx-target="#earlier" hx-swap="outerHTML" hx-sync="this:drop">Earlier entries</a></li>`);
}

function copyOf(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  return copy;
}

// The dock repeats the newest entry that is this viewer's or is about this character. One that is
// shared with others, as a fight's opening dice are, lapses with the next entry.
function showLast(fresh = []) {
  const last = byId("last");
  if (!last) return;
  const ours = `.entry:is([data-mine], [data-about~="${last.dataset.character}"])`;
  const newest = byId("entries").querySelector(ours);
  const entry = newest?.matches(".entry ~ [data-shared]") ? null : newest;
  const copy = entry && copyOf(entry);
  if (copy?.textContent === last.textContent && !fresh.includes(entry)) return;
  last.replaceChildren(...(copy ? [copy] : []));
  if (fresh.includes(entry)) tumble(copy.querySelectorAll(".die"));
}

function announce(fresh) {
  const words = fresh.flatMap((entry) => [...entry.querySelectorAll(".verdict, .prose")]);
  speak(words.map((part) => part.textContent).join(" "));
  for (const entry of fresh) tumble(entry.querySelectorAll(".die"));
  // One's own roll, or a whisper, must be seen even where the log is off the screen.
  const urgent = byId("last") ? ".note-entry:not([data-mine])" : "[data-mine]:has(.die), .note-entry:not([data-mine])";
  const entry = fresh.findLast((one) => one.matches(urgent));
  const top = entry?.getBoundingClientRect().top;
  if (entry && !(top > 0 && top < innerHeight - 220)) {
    const shown = parse(`<div class="${entry.className}"></div>`);
    shown.append(...copyOf(entry).children);
    bubble(shown, new DOMRect(0, 0, innerWidth, 48));
  }
}

document.addEventListener("htmx:after:swap", () => byId("entries") && showLocalTimes(byId("entries")));
showLast();
