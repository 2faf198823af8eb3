"""Finding the party member or the unheld card that a command names, or refusing."""

from collections.abc import Collection

from campaigns.cards.selectors.places import lies_in
from campaigns.engine.command import CommandContext
from campaigns.engine.selectors.log import readable_by
from campaigns.models import Change
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.models import Card, Character


def in_the_party(ctx: CommandContext, character: str) -> Character:
    creature = ctx.table.named(character)
    if creature.foe:
        raise Refusal(f"{creature.name} is not one of the party.")
    if not creature.in_play:
        raise Refusal(f"{creature.name} is {creature.status}.")
    return ctx.state.seats[creature.id].character


def refuse_unless_in_party(ctx: CommandContext) -> None:
    if not (ctx.member.referee or any(ctx.table.viewer.runs(c.id) for c in ctx.table.party)):
        raise Forbidden("You need a character in the party to do that.")


def card_lying_in(ctx: CommandContext, key: str, places: Collection[str], *, gone: str) -> Card:
    """Only for a card that the member saw leave is there more to say than `gone`."""
    card = ctx.state.cards.get(key)
    if card is None:
        raise NotFound(gone)
    if lies_in(ctx.state, card) in places:
        return card
    moves = Change.objects.filter(row=key, field__in=("place", "holder_id")).order_by("id")
    left = [m for m in moves if m.field == "place" and m.images[0] in places]
    if left and readable_by(ctx.member).filter(id=left[-1].entry_id, undone=False).exists():
        taken = (m for m in moves if m.entry_id == left[-1].entry_id and m.field == "holder_id")
        seat = ctx.state.seats.get(next((m.images[1] for m in taken), ""))
        if seat and not seat.character.foe:
            raise Refusal(f"{seat.character.name} got there first.")
    raise NotFound(gone)
