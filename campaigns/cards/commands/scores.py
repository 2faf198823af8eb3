"""What follows for a character whose score a card held up, or drags down."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Protocol, runtime_checkable

from campaigns.engine.command import CommandContext, CommandResult
from campaigns.engine.game_moves import save_table_changes
from campaigns.engine.state import State
from rules.dice.source import Dice
from rules.game import AnyTable
from rules.moves import ArgsT, Outcome


@runtime_checkable
class _Settling(Protocol):
    """The card rules of a game in which a score of 0 means something."""

    def settle(self, before: AnyTable, after: AnyTable, dice: Dice) -> Outcome[AnyTable]: ...


def settles_scores(
    run: Callable[[CommandContext, ArgsT], CommandResult],
) -> Callable[[CommandContext, ArgsT], CommandResult]:
    """For a command that can change which properties work on someone. It stays one entry."""

    @wraps(run)
    def settled(ctx: CommandContext, args: ArgsT) -> CommandResult:
        rules, before = ctx.state.game.cards, ctx.table
        result = run(ctx, args)
        if not isinstance(rules, _Settling):
            return result
        later = replace(ctx, state=State(ctx.state.campaign))
        outcome = rules.settle(before, later.table, ctx.dice.aside())
        save_table_changes(later, outcome.table)
        return replace(result, lines=(*result.lines, *outcome.lines))

    return settled
