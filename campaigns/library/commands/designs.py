"""Changing the design of a home-made game."""

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.library.builder.design_data import design_version, errors_of, read_design
from campaigns.library.commands.field_renames import rename_in_encumbrance, rename_in_saved_rolls
from rules.homemade import homemade
from rules.moves import Args, Id, Who
from rules.refusal import Stale


class Redesign(Args):
    design: dict[str, object]
    # Names the design that the edit began from. A script may leave it out.
    version: Id | None = None


@command(Who.REFEREE)
def set_design(ctx: CommandContext, args: Redesign) -> CommandResult:
    """Change a home-made game. `design` is as in an exported file; parts left out stay."""
    before = homemade(ctx.state.game, ctx.table)
    after = before.revised(read_design(before, args.design), before.design)
    if fault := next(errors_of(after), None):
        raise fault
    if after == before:
        return CommandResult(())
    changes, version = after.changes_from(before.design), design_version(before.design)
    if args.version not in (None, version):
        raise Stale(f"Saving again would do this to their design. {changes}", version)
    ctx.ledger.set(ctx.state.campaign, options=ctx.state.game.options.dump(after))
    for key, creature in ctx.table.creatures.items():
        sheet = ctx.state.game.sheet.dump(after.migrated(creature.sheet, before.design))
        ctx.ledger.set(ctx.state.seats[key].character, sheet=sheet)
    rename_in_encumbrance(ctx, before, after)
    rename_in_saved_rolls(ctx, before, after)
    return logged(f"The game’s design changes. {changes}")
