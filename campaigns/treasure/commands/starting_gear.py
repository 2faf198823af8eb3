"""Starting gold and gear, set by the referee and taken once by each new character."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.cards.commands.lookup import own_card
from campaigns.cards.commands.transfer import copy_card, move_card
from campaigns.engine.command import Act, Done, command, said
from campaigns.engine.purses import MOST_GOLD, purse_of
from campaigns.treasure.settings import Outfit, customs_of, keep_customs
from campaigns.treasure.starting_gear import outfit_cards, outfit_parts, outfit_waits_for
from rules.dice import roller
from rules.dice.bounds import bounds
from rules.dice.notation import parse
from rules.log import Die, LogLine
from rules.moves import Args, Id, Line, OnCharacter, Prose, Who
from rules.refusal import Refusal, refuse_if_stale
from rules.words import listed

_MOST_GEAR = 20_000


class StartingGear(Args):
    gold: Annotated[int, Field(ge=0, le=MOST_GOLD)] | Line = ""
    gear: Annotated[Prose, Field(max_length=2000)] = ""
    cards: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    everyone: bool = False
    version: Id | None = None


@command(Who.REFEREE)
def set_starting_gear(act: Act, args: StartingGear) -> Done:
    """Set what new characters are offered: `gold` as a number or dice, `gear`, copies of `cards`.

    With `everyone`, the characters already in the party are offered it too.
    """
    customs = customs_of(act.state)
    was = customs.outfit
    refuse_if_stale(args.version, *outfit_parts(act.state, was))
    cards = tuple(own_card(act, key).id for key in dict.fromkeys(args.cards))
    outfit = Outfit(_gold(str(args.gold)), args.gear, cards)
    outfitted = customs.outfitted
    if args.everyone:
        outfitted = ()
    elif not was:
        outfitted = tuple(c.id for c in act.table.creatures.values() if not c.foe)
    if outfit == was and not args.everyone:
        return Done(())
    keep_customs(act.ledger, act.state, replace(customs, outfit=outfit, outfitted=outfitted))
    if not outfit:
        return said("New characters are no longer offered starting gold or gear.")
    who = "Everyone is offered" if args.everyone else "New characters start with"
    return said(f"{who} {listed(outfit_parts(act.state, outfit))}.")


def _gold(text: str) -> str:
    if text in ("", "0"):
        return ""
    try:
        expression = parse(text)
    except Refusal as refusal:
        raise Refusal(refusal.sentence, field="gold") from refusal
    least, most = bounds(expression.term)
    if least < 0 or most > MOST_GOLD:
        raise Refusal(f"Starting gold must always come to 0 to {MOST_GOLD:,}.", field="gold")
    return expression.text


class Taking(OnCharacter):
    take: bool = True


@command(Who.OWNER)
def take_starting_gear(act: Act, args: Taking) -> Done:
    """Take the starting gold and gear that the referee has set, or go without."""
    character, customs = act.seat(args.character).character, customs_of(act.state)
    if not outfit_waits_for(act.state, character.id):
        raise Refusal(f"No starting gear waits for {character.name}.")
    outfitted = (*customs.outfitted, character.id)
    keep_customs(act.ledger, act.state, replace(customs, outfitted=outfitted))
    if not args.take:
        return said(f"{character.name} goes without the starting gear.")
    outfit = customs.outfit
    dice: tuple[Die, ...] = ()
    if outfit.gold:
        rolled = roller.roll(parse(outfit.gold), act.dice)
        purse_of(character).change(act.ledger, rolled.total)
        outfit, dice = replace(outfit, gold=f"{rolled.total:,}"), rolled.dice
    gear = "\n".join(filter(None, (character.gear, outfit.gear)))
    if len(gear) > _MOST_GEAR:
        raise Refusal(f"{character.name}’s list of gear is full. Shorten it first.")
    act.ledger.set(character, gear=gear)
    for card in outfit_cards(act.state, outfit):
        move_card(act, copy_card(act, card), holder=character)
    text = f"{character.name} starts out with {listed(outfit_parts(act.state, outfit))}."
    return Done((LogLine(text, dice),))
