"""Gold, gear, notes and goals."""

from typing import Annotated

from pydantic import Field

from campaigns.engine.command import Act, Done, command, said
from campaigns.engine.purses import MOST_GOLD, Amount, purse_of
from campaigns.models import Audience
from rules.log import LogLine
from rules.moves import Id, Line, OnCharacter, Prose, Who
from rules.refusal import Forbidden, NotFound, Refusal, refuse_if_stale
from sheets.models import Character, Goal


class GoldChange(OnCharacter):
    amount: Annotated[int, Field(ge=-MOST_GOLD, le=MOST_GOLD)]


class Price(OnCharacter):
    amount: Amount


@command(Who.OWNER, topic="gold")
def add_gold(act: Act, args: GoldChange) -> Done:
    """Add gold to a purse. A negative amount spends it."""
    return _change_gold(act, act.seat(args.character).character, args.amount)


@command(Who.OWNER, topic="gold")
def spend_gold(act: Act, args: Price) -> Done:
    """Take gold out of a purse."""
    return _change_gold(act, act.seat(args.character).character, -args.amount)


def _change_gold(act: Act, character: Character, amount: int) -> Done:
    if amount == 0:
        raise Refusal("Name an amount other than 0.", field="amount")
    purse_of(character).change(act.ledger, amount)
    verb = "gains" if amount > 0 else "spends"
    text = f"{character.name} {verb} {abs(amount):,} gold and has {character.gold:,}."
    return said(text, secret=character.foe)


class Writing(OnCharacter):
    text: Prose
    version: Id | None = None


@command(Who.OWNER)
def write_gear(act: Act, args: Writing) -> Done:
    """Replace a character's list of gear."""
    character = act.seat(args.character).character
    if args.text == character.gear:
        return Done(())
    refuse_if_stale(args.version, character.gear)
    act.ledger.set(character, gear=args.text)
    return said(f"{character.name}’s gear changes.", secret=character.foe)


@command(Who.OWNER)
def write_notes(act: Act, args: Writing) -> Done:
    """Replace a character's notes, which only its player and the referee read."""
    seat = act.seat(args.character)
    if not (act.member.referee or seat.member_id == act.member.id):
        raise Forbidden("A borrowed character’s notes stay with its own player.")
    character = seat.character
    if args.text == character.notes:
        return Done(())
    refuse_if_stale(args.version, character.notes)
    act.ledger.set(character, notes=args.text)
    beat = LogLine(f"{character.name}’s notes change.")
    return Done((beat,), audience=Audience.PRIVATE, recipient=seat.member_id)


class NewGoal(OnCharacter):
    text: Annotated[Line, Field(min_length=1)]


class OnGoal(OnCharacter):
    goal: Id


class GoalText(OnGoal, NewGoal):
    version: Id | None = None


class GoalMark(OnGoal):
    met: bool = True


@command(Who.OWNER)
def add_goal(act: Act, args: NewGoal) -> Done:
    """Give a character a goal."""
    character = act.seat(args.character).character
    goal = act.ledger.add(Goal(character=character, text=args.text))
    text = f"{character.name} has a new goal: {goal.text}"
    return said(text, secret=character.foe, goal=goal.id)


@command(Who.OWNER)
def edit_goal(act: Act, args: GoalText) -> Done:
    """Reword a goal."""
    character, goal = _goal(act, args)
    refuse_if_stale(args.version, goal.text)
    act.ledger.set(goal, text=args.text)
    return said(f"{character.name} rewords a goal: {goal.text}", secret=character.foe)


@command(Who.OWNER)
def mark_goal(act: Act, args: GoalMark) -> Done:
    """Mark a goal as met, or open it again."""
    character, goal = _goal(act, args)
    if goal.met == args.met:
        raise Refusal(f"That goal is already {'met' if goal.met else 'open'}.")
    act.ledger.set(goal, met=args.met)
    verb = "meets" if args.met else "reopens"
    return said(f"{character.name} {verb} a goal: {goal.text}", secret=character.foe)


@command(Who.OWNER)
def drop_goal(act: Act, args: OnGoal) -> Done:
    """Take a goal off the sheet."""
    character, goal = _goal(act, args)
    act.ledger.remove(goal)
    return said(f"{character.name} gives up a goal: {goal.text}", secret=character.foe)


def _goal(act: Act, args: OnGoal) -> tuple[Character, Goal]:
    for goal in act.state.goals.get(args.character, ()):
        if goal.id == args.goal:
            return act.seat(args.character).character, goal
    raise NotFound("That goal is no longer on the sheet.")
