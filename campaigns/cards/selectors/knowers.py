"""Who would lose a ritual if its card ceased to be one."""

from campaigns.engine.state import State
from campaigns.models import Seat
from rules.words import listed
from sheets.models import Card


def knowers(state: State, card: Card) -> list[Seat]:
    """Those at the table who know it by heart, or have a clue to it."""
    if card.kind != Card.Kind.RITUAL:
        return []
    return [seat for key, seat in state.seats.items() if key in card.learned or key in card.stages]


def names_of(seats: list[Seat]) -> str:
    return listed(seat.character.name for seat in seats)
