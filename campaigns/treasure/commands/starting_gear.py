"""Starting gold and gear, set by the referee and taken once by each new character."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.cards.commands.transfer import copy_card, move_card, own_card
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.packs import pack_of
from campaigns.engine.purses import MAX_GOLD, purse_of
from campaigns.treasure.settings import (
    StartingKit,
    is_offered_kit,
    kit_cards,
    kit_parts,
    save_settings,
    settings_of,
)
from rules.dice import roller
from rules.dice.bounds import bounds
from rules.dice.notation import parse
from rules.log import Die, LogLine
from rules.moves import Args, Id, Line, OnCharacter, Prose, Who
from rules.refusal import Refusal, refuse_if_stale
from rules.words import listed
from sheets.ids import new_id


class StartingGear(Args):
    gold: Annotated[int, Field(ge=0, le=MAX_GOLD)] | Line = ""
    gear: Annotated[Prose, Field(max_length=2000)] = ""
    cards: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    everyone: bool = False
    version: Id | None = None


@command(Who.REFEREE)
def set_starting_gear(ctx: CommandContext, args: StartingGear) -> CommandResult:
    """Set what new characters are offered: `gold` as a number or dice, `gear`, copies of `cards`.

    With `everyone`, the characters already in the party are offered it too.
    """
    settings = settings_of(ctx.state)
    was = settings.outfit
    refuse_if_stale(args.version, *kit_parts(ctx.state, was))
    cards = tuple(own_card(ctx, key).id for key in dict.fromkeys(args.cards))
    kit = StartingKit(_validated_gold(str(args.gold)), args.gear, cards)
    outfitted = settings.outfitted
    if args.everyone:
        outfitted = ()
    elif not was:
        outfitted = tuple(c.id for c in ctx.table.creatures.values() if not c.foe)
    if kit == was and not args.everyone:
        return CommandResult(())
    save_settings(ctx.ledger, ctx.state, replace(settings, outfit=kit, outfitted=outfitted))
    if not kit:
        return logged("New characters are no longer offered starting gold or gear.")
    who = "Everyone is offered" if args.everyone else "New characters start with"
    return logged(f"{who} {listed(kit_parts(ctx.state, kit))}.")


def _validated_gold(text: str) -> str:
    if text in ("", "0"):
        return ""
    try:
        expression = parse(text)
    except Refusal as refusal:
        raise Refusal(refusal.sentence, field="gold") from refusal
    least, most = bounds(expression.term)
    if least < 0 or most > MAX_GOLD:
        raise Refusal(f"Starting gold must always come to 0 to {MAX_GOLD:,}.", field="gold")
    return expression.text


class Taking(OnCharacter):
    take: bool = True


@command(Who.OWNER)
def take_starting_gear(ctx: CommandContext, args: Taking) -> CommandResult:
    """Take the starting gold and gear that the referee has set, or go without."""
    character, settings = ctx.seat(args.character).character, settings_of(ctx.state)
    if not is_offered_kit(ctx.state, character.id):
        raise Refusal(f"No starting gear waits for {character.name}.")
    outfitted = (*settings.outfitted, character.id)
    save_settings(ctx.ledger, ctx.state, replace(settings, outfitted=outfitted))
    if not args.take:
        return logged(f"{character.name} goes without the starting gear.")
    kit = settings.outfit
    dice: tuple[Die, ...] = ()
    if kit.gold:
        rolled = roller.roll(parse(kit.gold), ctx.dice)
        purse_of(character).change(ctx.ledger, rolled.total)
        kit, dice = replace(kit, gold=f"{rolled.total:,}"), rolled.dice
    if kit.gear:
        pack = pack_of(character)
        pack.save_if_it_fits(ctx.ledger, pack.gear.with_lines(kit.gear, new_id))
    for card in kit_cards(ctx.state, kit):
        move_card(ctx, copy_card(ctx, card), holder=character)
    text = f"{character.name} starts out with {listed(kit_parts(ctx.state, kit))}."
    return CommandResult((LogLine(text, dice),))
