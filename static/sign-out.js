// Unsaved drafts may be secret, and must not wait in this browser for whoever uses it next.

document.querySelector("form[data-signs-out]").addEventListener("submit", () => {
  for (const key of Object.keys(localStorage)) if (key.startsWith("draft ")) localStorage.removeItem(key);
});
