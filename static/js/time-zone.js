// Downloads are dated in this device's time zone, as its pages are, and new dates are typed in it.

const ownTimeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll("[name=time_zone][type=hidden]")) field.value = ownTimeZone;

addEventListener(
  "beforetoggle",
  ({ target, newState }) => {
    const field = newState === "open" && target.querySelector("[data-own-zone]");
    if (!field) return;
    field.value = ownTimeZone;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  },
  true,
);
