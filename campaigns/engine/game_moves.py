"""A game's move as a command: run it, then store whatever it changed."""

import json
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any

from django.db.models import Max

from campaigns.engine.command import Command, CommandContext, CommandResult
from campaigns.models import Seat
from rules.game import AnyGame, AnyTable
from rules.moves import ArgsT, Move
from rules.refusal import Refusal
from sheets.creatures import creature_columns
from sheets.models import Character

MAX_CREATURES = 500


def as_command(move: Move[AnyTable, ArgsT]) -> Command[ArgsT]:
    def run(ctx: CommandContext, args: ArgsT) -> CommandResult:
        outcome = move(ctx.table, args, ctx.dice)
        save_table_changes(ctx, outcome.table)
        return CommandResult(outcome.lines, outcome.answer)

    def chance(game: AnyGame, table: AnyTable, args: ArgsT) -> Fraction | None:
        return move.chance(table, args) if move.chance else None

    command = Command(move.name, move.run.__doc__ or "", move.args, run, move.who)
    return replace(
        command,
        roll=move.roll or bool(move.chance),
        can_be_private=move.roll,
        counts_as_roll=move.counts_as_roll,
        chance=chance if move.chance else None,
    )


def save_table_changes(ctx: CommandContext, after: AnyTable) -> None:
    before, game, campaign = ctx.table, ctx.state.game, ctx.state.campaign
    for key, creature in before.creatures.items():
        character = ctx.state.seats[key].character
        if key not in after.creatures:
            ctx.ledger.remove(character)
        elif after.creatures[key] != creature:
            character.sheet = json.loads(ctx.state.sheet_text(key))
            columns = creature_columns(after.creatures[key], game)
            if after.creatures[key].gear == creature.gear:
                # It may still be stored as a text, and a blow is no reason to rewrite that.
                del columns["gear"]
            ctx.ledger.set(character, **columns)
    if added := [key for key in after.creatures if key not in before.creatures]:
        _add_creatures(ctx, after, added)
    for key in after.charges_used:
        card = ctx.state.cards[key]
        ctx.ledger.set(card, spent=card.spent + 1)
    changes: dict[str, Any] = {"clock": after.clock}
    if after.scene != before.scene:
        changes["scene"] = game.scene.dump(after.scene)
    if after.options != before.options:
        changes["options"] = game.options.dump(after.options)
    ctx.ledger.set(campaign, **changes)


def _add_creatures(ctx: CommandContext, after: AnyTable, added: list[str]) -> None:
    if len(after.creatures) > MAX_CREATURES:
        raise Refusal(f"A campaign holds at most {MAX_CREATURES} characters and foes.")
    campaign = ctx.state.campaign
    places = count(campaign.seats.aggregate(last=Max("place", default=0))["last"] + 1)
    for key in added:
        creature = after.creatures[key]
        character = ctx.ledger.add(Character(id=key, **creature_columns(creature, ctx.state.game)))
        player = None if creature.foe else ctx.member
        Seat.objects.create(
            campaign=campaign, character=character, member=player, place=next(places)
        )
