"""A card's lore, which is who knows what of it: the daily check, and saving what is learned."""

from dataclasses import replace

from pydantic import BaseModel, JsonValue

from campaigns.engine.command import CommandContext
from campaigns.engine.game_moves import save_table_changes
from campaigns.models import Audience, Entry
from rules.cards.lore import CURE, Knowledge, Lore
from rules.clock import format_duration
from rules.log import LogLine
from rules.refusal import Refusal
from sheets.designs import lore_columns, lore_of
from sheets.models import Card


class Finding(BaseModel):
    """What a character finds out of a card: a ritual's stage, or with none an item's cure."""

    card: str
    character: str
    stage: int | None = None


def save_lore(ctx: CommandContext, card: Card, lore: Lore) -> None:
    ctx.ledger.set(card, **lore_columns(lore))


def daily_check(
    ctx: CommandContext, card: Card, who: str, trait: str, about: str
) -> tuple[bool, tuple[LogLine, ...]]:
    """A check to find out more of a card. Only a referee can allow a second in a day."""
    checks, lore, clock = ctx.state.game.cards.checks, lore_of(card), ctx.table.clock
    if checks is None:
        raise Refusal("In this game the referee says what you find out.")
    if (wait := lore.wait_for(who, clock)) and not ctx.member.referee:
        raise Refusal(f"{ctx.table.creatures[who].name} can try again in {format_duration(wait)}.")
    outcome = checks.roll(ctx.table, who, trait, about, ctx.dice)
    save_table_changes(ctx, outcome.table)
    # The player can tell when the day's try is spent, which would give a secret roll away.
    if ctx.audience == Audience.TABLE or not ctx.member.referee:
        save_lore(ctx, card, lore.tried_by(who, clock))
    return bool(outcome.answer["passed"]), outcome.lines


def learn_or_defer(
    ctx: CommandContext, finding: Finding
) -> tuple[tuple[LogLine, ...], dict[str, JsonValue]]:
    """Learn it, unless the player cannot read the check. Then it waits in the entry for a reveal.

    Returns what to add to the entry's log lines and to its answer.
    """
    who = ctx.table.creatures[finding.character]
    for_its_player = ctx.audience == Audience.PRIVATE and not ctx.member.referee
    if ctx.audience == Audience.TABLE or for_its_player or who.foe:
        learn(ctx, finding)
        return (), {}
    pending = LogLine(f"{who.name} learns of it when this is revealed.", secret=True)
    return (pending,), {"finding": finding.model_dump()}


def learn_on_reveal(ctx: CommandContext, revealed: Entry) -> None:
    if "finding" in revealed.answer:
        learn(ctx, Finding.model_validate(revealed.answer["finding"]))


def learn(ctx: CommandContext, finding: Finding) -> None:
    """It may have been learned another way in the meantime, or the card discarded."""
    if (card := ctx.state.cards.get(finding.card)) is None:
        return
    lore, who = lore_of(card), finding.character
    if finding.stage is None:
        if CURE not in Knowledge.of(lore, {who}).told:
            save_lore(ctx, card, lore.told_to(who, CURE))
    elif finding.stage > len(ctx.state.design_of(card).stages):
        save_lore(ctx, card, lore.learned_by(who))
    elif finding.stage > lore.stages.get(who, 0):
        # A new clue may be followed at once.
        tried = {key: minute for key, minute in lore.tried.items() if key != who}
        save_lore(ctx, card, replace(lore, stages={**lore.stages, who: finding.stage}, tried=tried))
