"""The dice box: any expression, saved rolls, and how a member likes to roll."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from campaigns.gate.command import Act, Done, command
from campaigns.models import Audience
from campaigns.projection.dice_box import expression_for, odds_in_brief
from rules.dice import rolling
from rules.dice.odds import odds
from rules.game import AnyGame, AnyTable
from rules.moves import Args, Id, Line, Who
from rules.refusal import Forbidden, Refusal
from rules.story import Beat, Tone
from rules.words import minus

MOST_SAVED = 24
MOST_RECENT = 6


class Expression(Args):
    expression: Line


class Roll(Expression):
    character: Id | None = None
    target: Annotated[int, Field(ge=-(10**9), le=10**9)] | None = None


def _chance(game: AnyGame, table: AnyTable, args: Roll) -> Fraction | None:
    found = odds(expression_for(game, table, args.expression, args.character))
    return found.at_least(args.target) if args.target is not None and found.exact else None


def _gloss(game: AnyGame, table: AnyTable, args: Roll) -> str:
    expression = expression_for(game, table, args.expression, args.character)
    return odds_in_brief(odds(expression), args.target)


@command(Who.ANYONE, roll=True, chance=_chance, gloss=_gloss)
def roll(act: Act, args: Roll) -> Done:
    """Roll a dice expression. With a `character` it may use sheet values, as in `2d6+@body`."""
    expression = expression_for(act.state.game, act.table, args.expression, args.character)
    rolled = rolling.roll(expression, act.dice)
    creature = act.table.named(args.character) if args.character else None
    purpose = f" ({expression.comment})" if expression.comment else ""
    text = f"{(creature or act.member).name} rolls {expression.text}{purpose}: {rolled.working}"
    answer: dict[str, int | bool] = {"total": rolled.total}
    tone: Tone = ""
    if args.target is not None:
        answer["passed"] = passed = rolled.total >= args.target
        text += f", {'reaching' if passed else 'short of'} {args.target}"
        tone = "good" if passed else "bad"

    recent = dict.fromkeys([args.expression, *act.member.recent_rolls])
    _prefer(act, recent_rolls=list(recent)[:MOST_RECENT])
    verdict = minus(rolled.total)
    hidden = creature is not None and creature.hidden
    return Done((Beat(f"{text}.", rolled.dice, verdict, tone, secret=hidden),), answer)


@command(Who.ANYONE)
def save_roll(act: Act, args: Roll) -> Done:
    """Keep an expression in your dice box. A `# comment` names it."""
    expression_for(act.state.game, act.table, args.expression, args.character)
    saved = list(dict.fromkeys([*act.member.saved_rolls, args.expression]))
    if len(saved) > MOST_SAVED:
        raise Refusal(f"The box keeps {MOST_SAVED} rolls. Forget one first.")
    return _prefer(act, saved_rolls=saved)


@command(Who.ANYONE)
def forget_roll(act: Act, args: Expression) -> Done:
    """Take a saved expression out of your dice box."""
    return _prefer(act, saved_rolls=[s for s in act.member.saved_rolls if s != args.expression])


class Habits(Args):
    real_dice: bool | None = None
    rolls_for: Audience | None = None


@command(Who.ANYONE)
def set_dice(act: Act, args: Habits) -> Done:
    """Choose whether pages ask you for real dice, and who sees the rolls you make on them."""
    if args.rolls_for == Audience.SECRET and not act.member.referee:
        raise Forbidden("Only the referee can roll in secret.")
    return _prefer(act, **args.model_dump(exclude_none=True))


def _prefer(act: Act, **habits: object) -> Done:
    """A member's own habits are not play state: they are neither logged nor undone."""
    for name, value in habits.items():
        setattr(act.member, name, value)
    act.member.save(update_fields=list(habits))
    return Done(())
