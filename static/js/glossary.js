// A term explains itself where it stands, and the primer is offered until it has been answered.

addEventListener("click", (event) => {
  const term = event.target.closest("a.term");
  const definition = term && byId(term.hash.slice(1));
  if (!definition) return;
  event.preventDefault();
  const shown = Object.assign(definition.cloneNode(true), { id: "", hidden: false });
  notify(shown, term.getBoundingClientRect());
});

byId("primer-offer")?.addEventListener("click", ({ currentTarget: offer }) => {
  document.cookie = "kiwf_primer=answered; path=/; max-age=31536000; samesite=lax";
  setTimeout(() => offer.remove());
});
