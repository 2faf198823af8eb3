// Nobody can scroll a TV, so its type shrinks until everyone is on the screen.

function fitsAt(scale) {
  document.documentElement.style.setProperty("--fit", scale);
  return [...document.querySelectorAll("[data-fit]")].every((part) => part.scrollHeight <= part.clientHeight + 1);
}

let fitting;

// Each try lays out the whole page, and a TV's browser is slow, so the range is halved five times.
function largestFit() {
  if (fitsAt(1)) return;
  let [fits, fails] = [0.3, 1];
  for (let tries = 0; tries < 5; tries++) {
    const scale = (fits + fails) / 2;
    fitsAt(scale) ? (fits = scale) : (fails = scale);
  }
  fitsAt(fits);
}

function fitTheScreen() {
  clearTimeout(fitting);
  fitting = setTimeout(largestFit, 50);
}

// The lock is given only over HTTPS or on this computer, and is lost whenever the tab is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

if (document.body.matches(".tv")) {
  const room = byId("main");
  new MutationObserver(fitTheScreen).observe(room, { childList: true, characterData: true, subtree: true });
  room.addEventListener("load", fitTheScreen, true);
  addEventListener("resize", fitTheScreen);
  document.fonts.ready.then(fitTheScreen);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}
