// Finding things on a page as a person would. From its first use there, it also notes errors and taps.

if (!("watched" in document.documentElement.dataset)) {
  document.documentElement.dataset.watched = "";
  const note = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\n`);
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
  // taps.js keeps the click of a tap that it ignores from every later listener.
  addEventListener("pointerup", () => (sessionStorage.tap = "ignored"), true);
  addEventListener("click", () => (sessionStorage.tap = "taken"), true);
}

function find(selector, words) {
  const says = (one) => `${one.getAttribute("aria-label") ?? ""} ${one.innerText ?? ""}`.includes(words);
  return [...document.querySelectorAll(selector)].find((one) => one.getBoundingClientRect().height && says(one));
}

const isSeen = (selector, words) => Boolean(find(selector, words));

// Its centre, if a tap there would reach it.
function placeOf(selector, words) {
  const element = document.readyState === "complete" && find(selector, words);
  if (!element) return null;
  const reach = () => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = [Math.round(x + width / 2), Math.round(y + height / 2)];
    return element.contains(document.elementFromPoint(...centre)) ? centre : null;
  };
  if (!reach()) element.scrollIntoView({ block: "center" });
  return reach();
}
