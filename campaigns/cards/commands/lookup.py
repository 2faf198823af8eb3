"""Finding the card that a command names. One that the member may not use does not exist."""

from campaigns.engine.command import CommandContext
from campaigns.models import Seat
from rules.moves import Args, Id
from rules.refusal import NotFound, Refusal
from sheets.models import Card


class OnCard(Args):
    card: Id


def own_card(ctx: CommandContext, key: str) -> Card:
    """Any card for a referee, and for a player one that their character holds."""
    card = ctx.state.cards.get(key)
    if card is None or not ctx.table.viewer.runs(card.holder_id or ""):
        raise NotFound("There is no such card in your hands.")
    return card


def item_in_hand(ctx: CommandContext, key: str) -> tuple[Card, Seat]:
    card = own_card(ctx, key)
    seat = ctx.state.holder_of(card)
    if card.kind != Card.Kind.ITEM:
        raise Refusal(f"{card.name} is not an item.")
    if seat is None:
        raise Refusal(f"Nobody holds {card.name}.")
    if not ctx.table.creatures[seat.character_id].in_play:
        raise Refusal(f"{seat.character.name} is {seat.character.status}.")
    return card, seat
