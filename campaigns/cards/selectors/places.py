"""Where cards lie while nobody holds them: the deck, the loot pile, the stash or the shop.

The deck may hold thousands, so its querysets let a caller read a few without reading the rest.
"""

from django.db.models import Q, QuerySet

from campaigns.cards.hooks import RESERVATIONS
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.deck import cards_of
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from rules.controls import Choice
from sheets.models import Card

PLACE_NAMES: dict[str, str] = {
    "deck": "the deck",
    "loot": "the loot pile",
    "stash": "the party stash",
    "shop": "the shop",
}


# Several forms list the deck, and a deck may hold thousands.
MAX_CHOICES = 200
# How many are listed on the referee's screen.
TOP_SIZE = 24


def lies_in(state: State, card: Card) -> str | None:
    return None if state.holder_of(card) else card.place


def cards_in(state: State, place: str) -> list[Card]:
    cards = state.cards.values() if place == Card.Place.DECK else state.cards.in_play()
    return [card for card in cards if lies_in(state, card) == place]


def undealt(state: State) -> QuerySet[Card]:
    """Newest first, those in the deck that are free to deal: reserved ones are not."""
    return _undealt(state.campaign.deck_id, tuple(state.seats), _reserved_ids(state))


def _undealt(deck: str, seated: tuple[str, ...], reserved: tuple[str, ...]) -> QuerySet[Card]:
    return _in_the_deck(deck, seated).exclude(id__in=reserved).order_by("-created_at", "-id")


_NEWEST = Prepared(lambda *arguments: _undealt(*arguments)[: TOP_SIZE + 1])


def newest_undealt(state: State) -> list[Card]:
    """One more than is listed, to tell if there are more."""
    return _NEWEST(state.campaign.deck_id, tuple(state.seats), _reserved_ids(state))


def reserved_cards(state: State) -> QuerySet[Card]:
    """Such as a closed shop's stock. Not for a command to change."""
    return _in_the_deck(state.campaign.deck_id, tuple(state.seats)).filter(
        id__in=_reserved_ids(state)
    )


def reservation_tags(state: State, card: Card) -> list[str]:
    in_deck = lies_in(state, card) == Card.Place.DECK
    return [one.tag for one in RESERVATIONS if in_deck and card.id in one.card_ids(state)]


def _reserved_ids(state: State) -> tuple[str, ...]:
    return tuple(key for one in RESERVATIONS for key in one.card_ids(state))


def _in_the_deck(deck: str, seated: tuple[str, ...]) -> QuerySet[Card]:
    """This includes any whose holder has left the table."""
    unheld = Q(holder=None) | ~Q(holder__in=seated)
    return cards_of(deck).filter(unheld, place=Card.Place.DECK)


def deck_choices(viewer: Viewer) -> tuple[Choice, ...]:
    """The newest of the deck, by name. None for a player."""
    if not viewer.referee:
        return ()
    newest = undealt(viewer.state).values_list("id", "name")[:MAX_CHOICES]
    return tuple(Choice(*card) for card in sorted(newest, key=lambda card: card[1].casefold()))


def older_cards_hint(viewer: Viewer, how: str) -> str:
    """A hint for a list of `deck_choices`, if it leaves any out."""
    if not undealt(viewer.state)[MAX_CHOICES:].exists():
        return ""
    return f"These are the newest {MAX_CHOICES}. Find an older card by searching, and {how}."
