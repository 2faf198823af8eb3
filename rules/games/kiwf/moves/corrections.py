"""Corrections to a sheet by hand, which are logged."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.blows import change_trait
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.moves.arguments import Level, Speed, all_named, parse_keywords, trait_key
from rules.games.kiwf.moves.creation import Marks
from rules.games.kiwf.state import Sheet
from rules.games.kiwf.traits import MAX_PIPS, key_of
from rules.moves import Args, Id, Ids, Line, OnCharacter, Who, Word, play_move
from rules.refusal import Refusal, refuse_if_stale
from rules.words import listed

# In a form an empty choice is left out, so "no race" needs a value of its own.
NONE = "-"
MAX_TRAITS = 30


def traits_text(sheet: Sheet) -> str:
    return listed(sheet.traits)


def particulars(sheet: Sheet) -> tuple[str, ...]:
    return (
        f"level {sheet.level}",
        f"race {sheet.race.name if sheet.race else 'none'}",
        f"class {sheet.character_class.name if sheet.character_class else 'none'}",
        f"speed {sheet.speed}",
        f"keywords {listed(sheet.keywords) or 'none'}",
        f"initiative on {sheet.initiative_trait.replace('_', ' ').title() or 'the best trait'}",
    )


class CorrectTraits(OnCharacter):
    traits: dict[Id, Annotated[int, Field(ge=1, le=MAX_PIPS)]] = Field(default_factory=dict)
    marks: Marks = Field(default_factory=dict)
    version: Id | None = None


@play_move()
def correct_traits(play: Play, args: CorrectTraits) -> None:
    """Set the pips and six marks of any traits."""
    fighter = play.named(args.character)
    refuse_if_stale(args.version, traits_text(fighter.sheet))
    pips = {trait_key(fighter, name): value for name, value in args.traits.items()}
    marks = {trait_key(fighter, name): value for name, value in args.marks.items()}
    old = fighter.sheet.traits
    new = tuple(
        replace(t, pips=pips.get(t.key, t.pips), marks=marks.get(t.key, t.marks)) for t in old
    )
    if new == old:
        raise Refusal("That is what the sheet says already.")
    fighter.sheet = replace(fighter.sheet, traits=new)
    changes = (f"{was} to {now}" for was, now in zip(old, new, strict=True) if was != now)
    play.say(f"{fighter.name}’s traits are corrected: {listed(changes)}.", secret=fighter.foe)


class RaiseTrait(OnCharacter):
    trait: Id
    amount: Annotated[int, Field(ge=-5, le=5)] = 1


@play_move()
def raise_trait(play: Play, args: RaiseTrait) -> None:
    """Change a trait for good. A raise past five pips adds a six mark."""
    fighter = play.named(args.character)
    key = trait_key(fighter, args.trait)
    trait = fighter.traits.get(key)
    if trait is None or trait.raised(args.amount) == trait:
        raise Refusal("That would change nothing.")
    change_trait(play, fighter, key, args.amount)


class Particulars(OnCharacter):
    level: Level | None = None
    race: Id = ""
    character_class: Id = ""
    speed: Speed | None = None
    keywords: Line | None = None
    initiative_trait: Id = ""
    version: Id | None = None


def _set_origins(fighter: Fighter, args: Particulars) -> None:
    sheet = fighter.sheet
    if args.race == NONE:
        kept = tuple(known for known in sheet.abilities if known.source != "race")
        fighter.sheet = replace(sheet, race=None, abilities=kept)
    elif args.race and (not sheet.race or args.race != sheet.race.id):
        progression.set_race(fighter, args.race)
    sheet, chosen = fighter.sheet, args.character_class
    if chosen == NONE:
        progression.leave_class(fighter)
    elif chosen and (not sheet.character_class or chosen != sheet.character_class.id):
        progression.set_class(fighter, chosen)


@play_move()
def correct_character(play: Play, args: Particulars) -> None:
    """Set level, race, class, base speed, keywords, or the trait rolled for initiative."""
    fighter = play.named(args.character)
    old = fighter.sheet
    refuse_if_stale(args.version, *particulars(old))
    if args.level and args.level != old.level:
        progression.set_level(fighter, args.level)
    _set_origins(fighter, args)
    if fighter.sheet.level != old.level:
        progression.take_grants(fighter)
    # A form sends the old speed back untouched, and that must not undo a new race's.
    if args.speed not in (None, old.speed):
        fighter.sheet = replace(fighter.sheet, speed=args.speed or 0)
    if args.keywords is not None:
        fighter.sheet = replace(fighter.sheet, keywords=parse_keywords(args.keywords))
    if args.initiative_trait:
        key = "" if args.initiative_trait == NONE else trait_key(fighter, args.initiative_trait)
        fighter.sheet = replace(fighter.sheet, initiative_trait=key)
    if fighter.sheet == old:
        raise Refusal("That is what the sheet says already.")
    changes = listed(part for part in particulars(fighter.sheet) if part not in particulars(old))
    text = f"{fighter.name}’s sheet is corrected{': ' if changes else ''}{changes}."
    play.say(text, secret=fighter.foe)


class NewTrait(Args):
    name: Annotated[Word, Field(min_length=1)]
    characters: Ids = ()


@play_move(Who.REFEREE)
def call_new_trait(play: Play, args: NewTrait) -> None:
    """Have characters roll an extra trait, which then stays on their sheets."""
    key = key_of(args.name)
    lacking = [
        fighter
        for fighter in all_named(play, args.characters) or play.party()
        if key not in fighter.traits and key not in progression.unrolled_traits(fighter)
    ]
    if not lacking:
        raise Refusal(f"Nobody lacks {args.name}.", field="name")
    for fighter in lacking:
        if len(fighter.traits) + len(fighter.sheet.unrolled) >= MAX_TRAITS:
            raise Refusal(f"{fighter.name}’s sheet has no room for another trait.")
        fighter.sheet = replace(fighter.sheet, unrolled=(*fighter.sheet.unrolled, args.name))
    names = listed(fighter.name for fighter in lacking)
    play.say(f"The referee asks {names} to roll a new trait: {args.name}.", *lacking)


class OnTrait(OnCharacter):
    trait: Id


@play_move(Who.REFEREE)
def remove_trait(play: Play, args: OnTrait) -> None:
    """Take an extra trait off a sheet."""
    fighter = play.named(args.character)
    trait = fighter.traits.get(key_of(args.trait))
    if trait is None or trait.key in fighter.trait_list.main:
        raise Refusal(f"{fighter.name} has no such extra trait.", field="trait")
    kept = tuple(other for other in fighter.sheet.traits if other is not trait)
    fighter.sheet = replace(fighter.sheet, traits=kept)
    play.say(f"{fighter.name} no longer has {trait}.", fighter)
