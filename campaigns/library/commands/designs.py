"""Changing a home-made game's design, and renaming its fields wherever else they are named."""

from dataclasses import replace

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.library.designs import design_version, errors_of, read_design
from campaigns.models import Entry
from campaigns.treasure.settings import save_settings, settings_of
from rules.homemade import Homemade, homemade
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


def rename_in_saved_rolls(ctx: CommandContext, before: Homemade, after: Homemade) -> None:
    """Outside the ledger, as all saved rolls are."""
    rewrite = after.renamer(before.design)
    for member in ctx.state.members.values():
        saved = [[rewrite(roll.expression), roll.target] for roll in member.saved]
        recent = [[rewrite(roll.expression), roll.target] for roll in member.recent]
        if (saved, recent) != (member.saved_rolls, member.recent_rolls):
            member.saved_rolls, member.recent_rolls = saved, recent
            member.save(update_fields=["saved_rolls", "recent_rolls"])


def rename_in_encumbrance(ctx: CommandContext, before: Homemade, after: Homemade) -> None:
    settings = settings_of(ctx.state)
    if (rule := settings.carrying) is None:
        return
    trait = after.renamer(before.design)(f"@{rule.trait}").removeprefix("@")
    if trait != rule.trait:
        save_settings(ctx.ledger, ctx.state, replace(settings, carrying=replace(rule, trait=trait)))


def undo_field_renames(ctx: CommandContext, entry: Entry) -> None:
    """After an undo that changed the design."""
    game, campaign = ctx.state.game, ctx.state.campaign
    before = campaign.options
    for change in reversed(ctx.ledger.changes):
        column, _, key = change.field.partition(".")
        if (change.row, column) == (campaign.id, "options"):
            before = {**before, key: change.images[0]} if key else change.images[0]
    if game.homemade and before != campaign.options:
        rename_in_saved_rolls(ctx, game.options.load(before), game.options.load(campaign.options))
