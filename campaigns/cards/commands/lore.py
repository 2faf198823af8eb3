"""What the commands that add to a card's lore have in common."""

from dataclasses import replace

from pydantic import BaseModel, JsonValue

from campaigns.engine.command import Act
from campaigns.engine.game_moves import store
from campaigns.models import Audience, Entry
from rules.cards.lore import CURE, Knowledge, Lore
from rules.clock import format_duration
from rules.log import LogLine
from rules.refusal import Refusal
from sheets.designs import lore_columns, lore_of
from sheets.models import Card

STUDY, RITUAL = "curses", "rituals"


class Finding(BaseModel):
    """What a character finds out of a card: a ritual's stage, or with none an item's cure."""

    card: str
    character: str
    stage: int | None = None


def remember(act: Act, card: Card, lore: Lore) -> None:
    act.ledger.set(card, **lore_columns(lore))


def daily_check(
    act: Act, card: Card, who: str, trait: str, about: str
) -> tuple[bool, tuple[LogLine, ...]]:
    """A check to find out more of a card. Only a referee can allow a second in a day."""
    checks, lore, clock = act.state.game.cards.checks, lore_of(card), act.table.clock
    if checks is None:
        raise Refusal("In this game the referee says what you find out.")
    if (wait := lore.wait_for(who, clock)) and not act.member.referee:
        raise Refusal(f"{act.table.creatures[who].name} can try again in {format_duration(wait)}.")
    outcome = checks.roll(act.table, who, trait, about, act.dice)
    store(act, outcome.table)
    # The player can tell when the day's try is spent, which would give a secret roll away.
    if act.audience == Audience.TABLE or not act.member.referee:
        remember(act, card, lore.tried_by(who, clock))
    return bool(outcome.answer["passed"]), outcome.lines


def find_out(act: Act, finding: Finding) -> tuple[tuple[LogLine, ...], dict[str, JsonValue]]:
    """Learn it, unless the player cannot read the check. Then the entry keeps it for a reveal.

    Returns what to add to the entry's beats and to its answer.
    """
    who = act.table.creatures[finding.character]
    for_its_player = act.audience == Audience.PRIVATE and not act.member.referee
    if act.audience == Audience.TABLE or for_its_player or who.foe:
        learn(act, finding)
        return (), {}
    waits = LogLine(f"{who.name} learns of it when this is revealed.", secret=True)
    return (waits,), {"finding": finding.model_dump()}


def learn_what_was_found(act: Act, revealed: Entry) -> None:
    if "finding" in revealed.answer:
        learn(act, Finding.model_validate(revealed.answer["finding"]))


def learn(act: Act, finding: Finding) -> None:
    """It may have been learned another way in the meantime, or the card discarded."""
    if (card := act.state.cards.get(finding.card)) is None:
        return
    lore, who = lore_of(card), finding.character
    if finding.stage is None:
        if CURE not in Knowledge.of(lore, {who}).told:
            remember(act, card, lore.told_to(who, CURE))
    elif finding.stage > len(act.state.design_of(card).stages):
        remember(act, card, lore.learned_by(who))
    elif finding.stage > lore.stages.get(who, 0):
        # A new clue may be followed at once.
        tried = {key: minute for key, minute in lore.tried.items() if key != who}
        remember(act, card, replace(lore, stages={**lore.stages, who: finding.stage}, tried=tried))
