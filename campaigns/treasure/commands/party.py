"""Who may take a share of treasure."""

from campaigns.engine.command import CommandContext
from rules.refusal import Forbidden, Refusal
from sheets.models import Character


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
