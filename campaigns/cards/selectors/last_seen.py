"""A card as a player last saw it, for one that they know of but that has left the party."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from campaigns.engine.history import Revision, as_it_was, revisions_of
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from rules.cards.lore import Knowledge
from sheets.designs import lore_of
from sheets.models import Card, Character

_FACE = ("kind", "name", "text", "gold", "weight", "picture_id", "design", "spent")
_MOVES = ("holder_id", "place")


class _CardHistory:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.revisions = revisions_of([card.id], (*_FACE, *_MOVES, "shown", "told"))[card.id]
        holders = [str(r.before) for r in self.revisions if r.field == "holder_id" and r.before]
        party = Character.objects.filter(id__in=[*holders, card.holder_id or ""], foe=False)
        self._party = set(party.values_list("id", flat=True))
        holder = self._party & {card.holder_id}
        removals = (r for history in revisions_of(holder, ["removed"]).values() for r in history)
        self.holder_left = [r.number for r in removals if r.after and r.in_force][-1:]

    def in_force(self, *fields: str) -> Iterator[Revision]:
        return (r for r in self.revisions if r.field in fields and r.in_force)

    def after(self, number: int) -> Card:
        return as_it_was(self.card, self.revisions, number)

    def with_the_party(self, number: int) -> bool:
        then = self.after(number)
        return then.holder_id in self._party if then.holder_id else then.place != Card.Place.DECK


_histories: WeakKeyDictionary[State, dict[str, _CardHistory]] = WeakKeyDictionary()


def as_last_seen(viewer: Viewer, card: Card) -> Card:
    """The card itself wherever the viewer can look at it, and otherwise a copy to read."""
    if viewer.referee or viewer.state.with_the_party(card) or not (card.shown or card.told):
        return card
    plays = viewer.plays
    if card.kind == Card.Kind.RITUAL and not plays.isdisjoint(card.learned):
        return card
    histories = _histories.setdefault(viewer.state, {})
    if card.id not in histories:
        histories[card.id] = _CardHistory(card)
    seen = _last_seen(histories[card.id], plays)
    face = [revision for revision in histories[card.id].revisions if revision.field in _FACE]
    return card if seen is None else as_it_was(card, face, seen)


def _last_seen(history: _CardHistory, plays: frozenset[str]) -> int | None:
    """The number of the entry, or None while the card is being shown where it lies."""
    moves = [revision.number for revision in history.in_force(*_MOVES)]
    moments = [*history.holder_left, *(n for n in moves if history.with_the_party(n - 1))]
    showings = [revision.number for revision in history.in_force("shown")]
    if history.card.shown:
        # Release 0.1.0 left a card on show wherever it went.
        since = [n for n in (*moves, *history.holder_left) if n > max(showings, default=0)]
        if not since:
            return None
        moments.append(min(since))

    def told(number: int) -> frozenset[str]:
        return Knowledge.of(lore_of(history.after(number)), plays).told

    tellings = (r.number for r in history.in_force("told") if told(r.number) - told(r.number - 1))
    return max((*moments, *showings, *tellings), default=None)
