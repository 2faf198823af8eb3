"""Handing out treasure from within another command. Each returns the sentence that tells of it."""

from campaigns.cards.commands.transfer import move_card
from campaigns.engine.command import CommandContext
from campaigns.engine.purses import purse_of
from campaigns.treasure.piles import pile_purse
from rules.log import LogLine
from sheets.models import Card


def deal(ctx: CommandContext, card: Card, character: str | None) -> LogLine:
    """To a character's hands, or with no character into the loot pile."""
    if character is None:
        move_card(ctx, card, holder=None, place=Card.Place.LOOT)
        return LogLine(f"{card.name} lands in the loot pile.")
    taker = ctx.seat(character).character
    move_card(ctx, card, holder=taker)
    return LogLine(f"{taker.name} receives the {card.kind} {card.name}.", secret=taker.foe)


def give_gold(ctx: CommandContext, amount: int, character: str | None) -> LogLine:
    """Into a character's purse, or with no character into the loot pile."""
    if character is None:
        purse = pile_purse(ctx.state, "loot")
    else:
        purse = purse_of(ctx.seat(character).character)
    purse.change(ctx.ledger, amount)
    text = f"{purse.subject} gains {amount:,} gold and has {purse.gold:,}."
    return LogLine(text, secret=purse.secret)
