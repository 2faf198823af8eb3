"""How ready a character is to perform a ritual, for the card that shows it and the command."""

from collections.abc import Container

from campaigns.engine.state import State
from rules.cards.readiness import Readiness, readiness
from rules.game import AnyTable
from sheets.models import Card


def readiness_for(
    state: State, table: AnyTable, ritual: Card, who: str, only: Container[str] | None = None
) -> Readiness:
    """Of their item cards, or `only` some of them, the cheapest would be used up first."""
    held = (c for c in state.cards.in_play() if c.holder_id == who and c.kind == Card.Kind.ITEM)
    items = {
        card.id: card.name
        for card in sorted(held, key=lambda card: card.gold)
        if only is None or card.id in only
    }
    return readiness(state.game, table, who, state.design_of(ritual).needs, items)


def with_worth(card: Card) -> str:
    return f"{card.name} (worth {card.gold:,} gold)" if card.gold else card.name
