"""What a game's rules make of any command: a pack overfilled, cards changed, days gone by."""

from dataclasses import replace

from campaigns.engine.command import CommandContext
from campaigns.engine.game_moves import save_table_changes
from campaigns.engine.state import State
from rules.gear.slots import refuse_overload
from rules.log import LogLine


def _afterwards(ctx: CommandContext) -> CommandContext:
    """Its table has what the command wrote."""
    return replace(ctx, state=State(ctx.state.campaign), dice=ctx.dice.aside())


def refuse_overloads(ctx: CommandContext) -> None:
    """For a command that is no move of the game's, and so knows nothing of slots."""
    slots, columns = ctx.state.game.slots, {c.field.partition(".")[0] for c in ctx.ledger.changes}
    if slots is None or columns.isdisjoint({"gear", "holder_id", "name", "kind", "removed"}):
        return
    before, after = ctx.table, _afterwards(ctx).table
    for figure in after.creatures.values():
        if was := before.creatures.get(figure.id):
            refuse_overload(figure.name, slots(before, was)[0], *slots(after, figure))


def settle_cards(ctx: CommandContext) -> tuple[LogLine, ...]:
    """For a command that is no move of the game's. A card may have held a score up."""
    settle, models = ctx.state.game.cards.settle, {change.model for change in ctx.ledger.changes}
    if settle is None or models.isdisjoint({"sheets.card", "sheets.character"}):
        return ()
    later = _afterwards(ctx)
    outcome = settle(ctx.table, later.table, later.dice)
    save_table_changes(later, outcome.table)
    return outcome.lines


def let_time_pass(ctx: CommandContext, began: int) -> tuple[LogLine, ...]:
    if (time_passes := ctx.state.game.time_passes) is None:
        return ()
    later = _afterwards(ctx)
    outcome = time_passes(later.table, began, later.dice)
    save_table_changes(later, outcome.table)
    return outcome.lines
