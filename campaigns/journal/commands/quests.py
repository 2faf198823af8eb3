"""Commands for a quest's progress, and for the goals tied to it."""

from typing import Literal

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.journal.commands.pages import OnPage
from campaigns.journal.selectors.pages import TiedGoal, find_page, party_goals
from campaigns.models import Page, QuestGoal
from rules.moves import Id, Who
from rules.refusal import Forbidden, NotFound, Refusal

_PROGRESS_TEXT = {
    "rumored": "is only a rumor",
    "open": "is under way",
    "done": "is done",
    "failed": "has failed",
    "dropped": "is dropped",
}


class Progress(OnPage):
    progress: Literal["rumored", "open", "done", "failed", "dropped"]


class Tie(OnPage):
    goal: Id


@command(Who.REFEREE)
def mark_quest(ctx: CommandContext, args: Progress) -> CommandResult:
    """Say how a quest stands. Any advancement is a move of the game's, given separately."""
    quest = _quest(ctx, args.page)
    if quest.progress == args.progress:
        return CommandResult(())
    ctx.ledger.set(quest, progress=args.progress)
    text = f"The quest “{quest.name}” {_PROGRESS_TEXT[args.progress]}."
    return logged(text, secret=quest.hidden, page=quest.id, progress=args.progress)


@command(Who.ANYONE)
def tie_goal(ctx: CommandContext, args: Tie) -> CommandResult:
    """Say that a quest would meet a goal of a character that you run."""
    quest, goal = _quest(ctx, args.page), _goal(ctx, args.goal)
    if quest.goals.filter(goal=goal.id, removed=False).exists():
        raise Refusal("That goal is already tied to this quest.")
    ctx.ledger.add(QuestGoal(page=quest, goal_id=goal.id))
    text = f"The quest “{quest.name}” bears on a goal of {goal.character_name}’s: {goal.text}"
    return logged(text, secret=quest.hidden, page=quest.id)


@command(Who.ANYONE)
def untie_goal(ctx: CommandContext, args: Tie) -> CommandResult:
    """Take a goal off a quest. It stays on its sheet."""
    quest, goal = _quest(ctx, args.page), _goal(ctx, args.goal)
    ties = quest.goals.filter(goal=goal.id, removed=False)
    if not ties:
        raise Refusal("That goal is not tied to this quest.")
    for tie in ties:
        ctx.ledger.remove(tie)
    text = f"The quest “{quest.name}” no longer bears on {goal.character_name}’s goal: {goal.text}"
    return logged(text, secret=quest.hidden, page=quest.id)


def _quest(ctx: CommandContext, page: str) -> Page:
    row = find_page(ctx.viewer, page)
    if not isinstance(row, Page) or row.kind != Page.Kind.QUEST:
        raise Refusal(f"{row.name} is not a quest.", field="page")
    return row


def _goal(ctx: CommandContext, key: str) -> TiedGoal:
    goal = party_goals(ctx.viewer).get(key)
    if goal is None:
        raise NotFound("That goal is no longer on a sheet.", field="goal")
    if not ctx.table.viewer.runs(goal.character):
        raise Forbidden(f"{goal.character_name} is not yours to play.", field="goal")
    return goal
