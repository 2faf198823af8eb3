"""Reading a few cards out of a deck that may hold thousands, without reading the rest."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from django.db.models import Q, QuerySet

from campaigns.prepared import Prepared
from sheets.models import Card

if TYPE_CHECKING:
    from campaigns.state import State

_UNTOUCHED: dict[str, object] = {
    "holder_id": None,
    "place": Card.Place.DECK,
    "shown": False,
    "learned": [],
    "told": {},
    "stages": {},
    "offers": {},
}
_TOUCHED = Prepared(
    lambda deck: (
        Card.objects.filter(deck=deck, removed=False)
        .exclude(**_UNTOUCHED)
        .order_by("created_at", "id")
    )
)
_in_play: "WeakKeyDictionary[State, list[Card]]" = WeakKeyDictionary()


def in_play(state: "State") -> list[Card]:
    """Oldest first, every card that has left the deck or that anyone knows something of."""
    # A command that has read the whole deck may have changed it since.
    if "cards" in vars(state):
        return [
            card
            for card in state.cards.values()
            if any(getattr(card, column) != blank for column, blank in _UNTOUCHED.items())
        ]
    if state not in _in_play:
        _in_play[state] = _TOUCHED(state.campaign.deck_id)
    return _in_play[state]


def undealt(state: "State") -> QuerySet[Card]:
    """Newest first, those in the deck, which includes any whose holder has left the table."""
    unheld = Q(holder=None) | ~Q(holder__in=list(state.seats))
    return _all(state).filter(unheld, place=Card.Place.DECK).order_by("-created_at", "-id")


def card_to_read(state: "State", key: str) -> Card | None:
    """Not for a command to change, since the state would not learn of it."""
    return _all(state).filter(id=key).first() if key.isprintable() else None


def _all(state: "State") -> QuerySet[Card]:
    return Card.objects.filter(deck=state.campaign.deck_id, removed=False)
