// A player's Sheet, Pack, Table and Story are one page. Each has its own address, and keeps its place.

const paneScrolls = new Map();
const paneNamed = (name) => document.querySelector(`.pane[data-pane="${name}"]`);
const isShown = (element) => Boolean(element?.getClientRects().length);

// A push draws the bar as it was when the page loaded.
function markOpenPane() {
  const panes = byId("panes");
  for (const link of panes ? document.querySelectorAll("#nav [data-destination]") : []) {
    const { destination } = link.dataset;
    link.ariaCurrent = destination === panes.dataset.open ? "page" : null;
    link.toggleAttribute("data-news", paneNamed(destination)?.hasAttribute("data-news") ?? false);
  }
}

// A dot in the bar, until the pane is opened.
function markNews(pane) {
  if (pane && !isShown(pane)) pane.toggleAttribute("data-news", true);
  markOpenPane();
}

function openPane(pane, { fromHistory = false } = {}) {
  const { dataset } = byId("panes");
  if (dataset.open === pane.dataset.pane) return;
  paneScrolls.set(dataset.open, scrollY);
  dataset.open = pane.dataset.pane;
  pane.removeAttribute("data-news");
  markOpenPane();
  if (!fromHistory) history.pushState(null, "", pane.dataset.url);
  scrollTo(0, paneScrolls.get(dataset.open) ?? 0);
}

if (byId("panes")) {
  addEventListener("click", (event) => {
    const pane = paneNamed(event.target.closest("#nav a")?.dataset.destination);
    if (!pane || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (byId("panes").dataset.open === pane.dataset.pane) scrollTo(0, 0);
    openPane(pane);
    pane.focus({ preventScroll: true });
  });
  addEventListener("popstate", () => {
    const here = [...document.querySelectorAll(".pane")].find(({ dataset }) => dataset.url.split("?")[0] === location.pathname);
    if (here) openPane(here, { fromHistory: true });
  });
}
