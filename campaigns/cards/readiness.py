"""How ready a character is to perform a ritual, for the card that shows it and the command."""

from campaigns.cards.reading import in_play
from campaigns.state import State
from rules.cards.readiness import Readiness, readiness
from rules.game import AnyTable
from sheets.models import Card


def readiness_for(state: State, table: AnyTable, ritual: Card, who: str) -> Readiness:
    held = (card for card in in_play(state) if card.holder_id == who)
    items = {card.id: card.name for card in held if card.kind == Card.Kind.ITEM}
    return readiness(state.game, table, who, state.design_of(ritual).needs, items)
