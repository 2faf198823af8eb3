// Nobody can scroll a TV, so its type shrinks until everyone is on the screen.

function fitsAt(scale) {
  document.documentElement.style.setProperty("--fit", scale);
  return [...document.querySelectorAll("[data-fit]")].every((part) => part.scrollHeight <= part.clientHeight + 1);
}

let fitTimer;

// Each try lays out the whole page, and a TV's browser is slow, so this is a five-step binary search.
function applyLargestFit() {
  if (fitsAt(1)) return;
  let [fits, fails] = [0.3, 1];
  for (let tries = 0; tries < 5; tries++) {
    const scale = (fits + fails) / 2;
    fitsAt(scale) ? (fits = scale) : (fails = scale);
  }
  fitsAt(fits);
}

function scheduleFit() {
  clearTimeout(fitTimer);
  fitTimer = setTimeout(applyLargestFit, 50);
}

if (document.body.matches(".tv")) {
  const main = byId("main");
  new MutationObserver(scheduleFit).observe(main, { childList: true, characterData: true, subtree: true });
  main.addEventListener("load", scheduleFit, true);
  addEventListener("resize", scheduleFit);
  document.fonts.ready.then(scheduleFit);
}
