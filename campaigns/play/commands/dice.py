"""Commands of the dice box: rolling any expression, saved rolls, and dice settings."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command
from campaigns.models import Audience
from campaigns.models.table import MAX_SAVED, SavedRoll
from campaigns.play.selectors.dice_box import chance_to_reach, expression_for, odds_summary
from rules.dice import roller
from rules.game import AnyGame, AnyTable
from rules.log import LogLine, Tone
from rules.moves import Args, Id, Line, Who
from rules.refusal import Forbidden, Refusal
from rules.words import minus

MAX_RECENT = 6


class Expression(Args):
    expression: Line
    target: Annotated[int, Field(ge=-(10**9), le=10**9)] | None = None

    @property
    def as_saved(self) -> SavedRoll:
        return SavedRoll(self.expression, self.target)


class Roll(Expression):
    character: Id | None = None


def _chance(game: AnyGame, table: AnyTable, args: Roll) -> Fraction | None:
    expression = expression_for(game, table, args.expression, args.character)
    return chance_to_reach(expression, args.target)


def _caption(game: AnyGame, table: AnyTable, args: Roll) -> str:
    expression = expression_for(game, table, args.expression, args.character)
    return odds_summary(expression, args.target)


@command(Who.ANYONE, roll=True, chance=_chance, caption=_caption)
def roll(ctx: CommandContext, args: Roll) -> CommandResult:
    """Roll a dice expression. With a `character` it may use sheet values, as in `2d6+@body`."""
    expression = expression_for(ctx.state.game, ctx.table, args.expression, args.character)
    audience = _audience_of_prefix(ctx, expression.audience)
    rolled = roller.roll(expression, ctx.dice)
    creature = ctx.table.named(args.character) if args.character else None
    purpose = f" ({expression.comment})" if expression.comment else ""
    what, aim = f"{(creature or ctx.member).name} rolls {expression.text}{purpose}", ""
    answer: dict[str, int | bool] = {"total": rolled.total}
    tone: Tone = ""
    if args.target is not None:
        answer["passed"] = passed = rolled.total >= args.target
        aim = f", {'reaching' if passed else 'short of'} {args.target}"
        tone = "good" if passed else "bad"

    recent = dict.fromkeys([args.as_saved, *ctx.member.recent])
    _save_settings(ctx, recent_rolls=list(recent)[:MAX_RECENT])
    hidden = creature is not None and creature.hidden
    text, total = f"{what}: {rolled.working}{aim}.", minus(rolled.total)
    line = LogLine(text, rolled.dice, total, tone, secret=hidden, headline=f"{what}{aim}.")
    return CommandResult((line,), answer, audience)


def _audience_of_prefix(ctx: CommandContext, prefix: str) -> str | None:
    """Another roller's prefix, such as `/gmroll`, can hide a roll but never show one."""
    if not prefix or ctx.audience in (Audience.BLIND, Audience.SECRET):
        return None
    return Audience.SECRET if ctx.member.referee else Audience(prefix)


@command(Who.ANYONE)
def save_roll(ctx: CommandContext, args: Roll) -> CommandResult:
    """Keep an expression in your dice box, with its `target`. A `# comment` names it."""
    expression_for(ctx.state.game, ctx.table, args.expression, args.character)
    saved = list(dict.fromkeys([*ctx.member.saved, args.as_saved]))
    if len(saved) > MAX_SAVED:
        raise Refusal(f"The box keeps {MAX_SAVED} rolls. Forget one first.")
    return _save_settings(ctx, saved_rolls=saved)


@command(Who.ANYONE)
def forget_roll(ctx: CommandContext, args: Expression) -> CommandResult:
    """Take a saved expression out of your dice box. A `target` picks among several of it."""
    saved = ctx.member.saved
    if args.as_saved in saved or args.target is not None:
        kept = [one for one in saved if one != args.as_saved]
    else:
        kept = [one for one in saved if one.expression != args.expression]
    return _save_settings(ctx, saved_rolls=kept)


class Habits(Args):
    real_dice: bool | None = None
    rolls_for: Audience | None = None


@command(Who.ANYONE)
def set_dice(ctx: CommandContext, args: Habits) -> CommandResult:
    """Choose whether pages ask you for real dice, and who sees the rolls you make on them."""
    if args.rolls_for == Audience.SECRET and not ctx.member.referee:
        raise Forbidden("Only the referee can roll in secret.")
    return _save_settings(ctx, **args.model_dump(exclude_none=True))


def _save_settings(ctx: CommandContext, **settings: object) -> CommandResult:
    """A member's own settings are not play state: they are neither logged nor undone."""
    for name, value in settings.items():
        setattr(ctx.member, name, value)
    ctx.member.save(update_fields=list(settings))
    return CommandResult(())
