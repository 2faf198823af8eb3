"""What names a field from outside the design follows it when it is renamed."""

from dataclasses import replace

from campaigns.engine.command import CommandContext
from campaigns.models import Entry
from campaigns.treasure.settings import save_settings, settings_of
from rules.homemade import Homemade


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
    customs = settings_of(ctx.state)
    if (rule := customs.carrying) is None:
        return
    trait = after.renamer(before.design)(f"@{rule.trait}").removeprefix("@")
    if trait != rule.trait:
        save_settings(ctx.ledger, ctx.state, replace(customs, carrying=replace(rule, trait=trait)))


def rename_back(ctx: CommandContext, entry: Entry) -> None:
    """After an undo that changed the design."""
    game, campaign = ctx.state.game, ctx.state.campaign
    before = campaign.options
    for change in reversed(ctx.ledger.changes):
        column, _, key = change.field.partition(".")
        if (change.row, column) == (campaign.id, "options"):
            before = {**before, key: change.images[0]} if key else change.images[0]
    if game.homemade and before != campaign.options:
        rename_in_saved_rolls(ctx, game.options.load(before), game.options.load(campaign.options))
