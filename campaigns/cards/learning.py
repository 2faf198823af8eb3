"""What the commands that add to a card's lore have in common."""

from campaigns.gate.command import Act
from campaigns.gate.game_moves import store
from campaigns.models import Audience
from rules.cards.lore import Lore
from rules.clock import span
from rules.refusal import Refusal
from rules.story import Beat
from sheets.designs import lore_columns, lore_of
from sheets.models import Card

STUDY, RITUAL = "curses", "rituals"


def remember(act: Act, card: Card, lore: Lore) -> None:
    act.ledger.set(card, **lore_columns(lore))


def daily_check(
    act: Act, card: Card, who: str, trait: str, about: str
) -> tuple[bool, tuple[Beat, ...]]:
    """A check to find out more of a card. Only a referee can allow a second in a day."""
    checks, lore, clock = act.state.game.cards.checks, lore_of(card), act.table.clock
    if checks is None:
        raise Refusal("In this game the referee says what you find out.")
    if (wait := lore.wait_for(who, clock)) and not act.member.referee:
        raise Refusal(f"{act.table.creatures[who].name} can try again in {span(wait)}.")
    outcome = checks.roll(act.table, who, trait, about, act.dice)
    store(act, outcome.table)
    # The player can tell when the day's try is spent, which would give a secret roll away.
    if act.audience != Audience.SECRET:
        remember(act, card, lore.tried_by(who, clock))
    return bool(outcome.answer["passed"]), outcome.beats
