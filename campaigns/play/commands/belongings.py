"""Commands for a character's gold, notes and goals."""

from typing import Annotated

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.purses import MAX_GOLD, Amount, purse_of
from campaigns.models import Audience
from campaigns.play.selectors.characters import owns
from rules.log import LogLine
from rules.moves import Id, Line, OnCharacter, Prose, Who
from rules.refusal import Forbidden, NotFound, Refusal, refuse_if_stale
from sheets.models import Character, Goal


class GoldChange(OnCharacter):
    amount: Annotated[int, Field(ge=-MAX_GOLD, le=MAX_GOLD)]


class Price(OnCharacter):
    amount: Amount


@command(Who.OWNER, topic="gold")
def add_gold(ctx: CommandContext, args: GoldChange) -> CommandResult:
    """Add gold to a purse. A negative amount spends it."""
    return _change_gold(ctx, ctx.seat(args.character).character, args.amount)


@command(Who.OWNER, topic="gold")
def spend_gold(ctx: CommandContext, args: Price) -> CommandResult:
    """Take gold out of a purse."""
    return _change_gold(ctx, ctx.seat(args.character).character, -args.amount)


def _change_gold(ctx: CommandContext, character: Character, amount: int) -> CommandResult:
    if amount == 0:
        raise Refusal("Name an amount other than 0.", field="amount")
    purse_of(character).change(ctx.ledger, amount)
    verb = "gains" if amount > 0 else "spends"
    text = f"{character.name} {verb} {abs(amount):,} gold and has {character.gold:,}."
    return logged(text, secret=character.foe)


class Writing(OnCharacter):
    text: Prose
    version: Id | None = None


@command(Who.OWNER)
def write_notes(ctx: CommandContext, args: Writing) -> CommandResult:
    """Replace a character's notes, which only its player and the referee read."""
    seat = ctx.seat(args.character)
    if not owns(ctx.viewer, seat.character_id):
        raise Forbidden("A borrowed character’s notes stay with its own player.")
    character = seat.character
    if args.text == character.notes:
        return CommandResult(())
    refuse_if_stale(args.version, character.notes)
    ctx.ledger.set(character, notes=args.text)
    beat = LogLine(f"{character.name}’s notes change.")
    return CommandResult((beat,), audience=Audience.PRIVATE, recipient=seat.member_id)


class NewGoal(OnCharacter):
    text: Annotated[Line, Field(min_length=1)]


class OnGoal(OnCharacter):
    goal: Id


class GoalText(OnGoal, NewGoal):
    version: Id | None = None


class GoalMark(OnGoal):
    met: bool = True


@command(Who.OWNER)
def add_goal(ctx: CommandContext, args: NewGoal) -> CommandResult:
    """Give a character a goal."""
    character = ctx.seat(args.character).character
    goal = ctx.ledger.add(Goal(character=character, text=args.text))
    text = f"{character.name} has a new goal: {goal.text}"
    return logged(text, secret=character.foe, goal=goal.id)


@command(Who.OWNER)
def edit_goal(ctx: CommandContext, args: GoalText) -> CommandResult:
    """Reword a goal."""
    character, goal = _goal(ctx, args)
    refuse_if_stale(args.version, goal.text)
    ctx.ledger.set(goal, text=args.text)
    return logged(f"{character.name} rewords a goal: {goal.text}", secret=character.foe)


@command(Who.OWNER)
def mark_goal(ctx: CommandContext, args: GoalMark) -> CommandResult:
    """Mark a goal as met, or open it again."""
    character, goal = _goal(ctx, args)
    if goal.met == args.met:
        raise Refusal(f"That goal is already {'met' if goal.met else 'open'}.")
    ctx.ledger.set(goal, met=args.met)
    verb = "meets" if args.met else "reopens"
    return logged(f"{character.name} {verb} a goal: {goal.text}", secret=character.foe)


@command(Who.OWNER)
def drop_goal(ctx: CommandContext, args: OnGoal) -> CommandResult:
    """Take a goal off the sheet."""
    character, goal = _goal(ctx, args)
    ctx.ledger.remove(goal)
    return logged(f"{character.name} gives up a goal: {goal.text}", secret=character.foe)


def _goal(ctx: CommandContext, args: OnGoal) -> tuple[Character, Goal]:
    for goal in ctx.state.goals.get(args.character, ()):
        if goal.id == args.goal:
            return ctx.seat(args.character).character, goal
    raise NotFound("That goal is no longer on the sheet.")
