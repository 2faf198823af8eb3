"""Where cards lie while nobody holds them."""

from campaigns.engine.state import State
from sheets.models import Card

PLACE_NAMES: dict[str, str] = {
    "deck": "the deck",
    "loot": "the loot pile",
    "stash": "the party stash",
    "shop": "the shop",
}


def lies_in(state: State, card: Card) -> str | None:
    return None if state.holder_of(card) else card.place


def cards_in(state: State, place: str) -> list[Card]:
    cards = state.cards.values() if place == Card.Place.DECK else state.cards.in_play()
    return [card for card in cards if lies_in(state, card) == place]
