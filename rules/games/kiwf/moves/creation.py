"""Making a character: all at once, step by step, or from a paper sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, NoReturn

from pydantic import Field

from rules.games.kiwf.armor import Piece
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.library import ARMOR, CLASSES, RACES, WEAPONS
from rules.games.kiwf.moves.arguments import Level, Speed
from rules.games.kiwf.state import Known, Sheet, Step
from rules.games.kiwf.traits import MAX_MARKS, Trait, key_of
from rules.log import Die
from rules.moves import Args, Id, Name, OnCharacter, Prose, Who, play_move
from rules.refusal import Refusal
from rules.table import Creature
from rules.words import listed

Faces = Annotated[dict[Id, Annotated[int, Field(ge=1, le=6)]], Field(max_length=40)]
Marks = Annotated[dict[Id, Annotated[int, Field(ge=0, le=MAX_MARKS)]], Field(max_length=40)]
GOLD_A_PIP = 5


def _add_character(play: Play, name: str, sheet: Sheet) -> Fighter:
    return play.add(Creature(play.table.new_id(), name, sheet))


def _roll_traits(play: Play, fighter: Fighter, typed: Mapping[str, int]) -> None:
    """Give the sheet every trait that it lacks, rolling those that were not typed."""
    wanted = progression.unrolled_traits(fighter)
    faces = {key_of(name): face for name, face in typed.items()}
    if unknown := faces.keys() - wanted.keys():
        _refuse_unwanted(play, min(unknown))
    # Hit dice that were rolled before there was a trait to count them by.
    miscounted = fighter.faces is not None and not fighter.traits
    rolling = [key for key in wanted if key not in faces]
    rolled = play.roll(fighter, len(rolling), listed(wanted[key] for key in rolling))
    faces.update(zip(rolling, rolled, strict=True))
    new = [
        Trait.rolled(name, faces[key], extra=key not in fighter.trait_list.main)
        for key, name in wanted.items()
    ]
    fighter.sheet = replace(fighter.sheet, traits=(*fighter.sheet.traits, *new), unrolled=())
    fighter.refresh()
    how = {
        "has": [trait for trait in new if trait.key not in rolling],
        "rolls": [trait for trait in new if trait.key in rolling],
    }
    if new:
        text = ", and ".join(f"{verb} {listed(some)}" for verb, some in how.items() if some)
        play.say(f"{fighter.name} {text}.", fighter, dice=map(Die, rolled))
    if miscounted and fighter.faces:
        fighter.faces = None
        fighter.recount()
        join(play, fighter)


def _refuse_unwanted(play: Play, key: str) -> NoReturn:
    classes = play.table.shelf(CLASSES).values()
    if having := [one for one in classes if one.trait and key_of(one.trait) == key]:
        names = listed((one.name for one in having), "or")
        raise Refusal(f"{having[0].trait} is for the class {names} alone.", field=f"traits.{key}")
    raise Refusal(f"There is no trait called “{key}” to fill in.", field="traits")


def _equip(play: Play, fighter: Fighter) -> None:
    chosen = progression.class_of(fighter)
    if chosen is None:
        return
    weapons, armor = play.table.shelf(WEAPONS), play.table.shelf(ARMOR)
    arms = [Known(f"w:{i}", weapons[i], "weapon", i) for i in chosen.weapons if i in weapons]
    for weapon in arms:
        if weapon.id not in fighter.abilities:
            progression.learn(fighter, weapon)
    suits = [armor[i] for i in chosen.armor if i in armor]
    pieces = (Piece(play.table.new_id(), suit.name, suit.dice, suit.pips) for suit in suits)
    fighter.sheet = replace(fighter.sheet, armor=(*fighter.sheet.armor, *pieces))
    fighter.refresh()
    faces = play.roll(fighter, chosen.gold_dice, "gold")
    gold, creature = GOLD_A_PIP * sum(faces), fighter.creature
    gear = creature.gear.with_lines(chosen.gear, play.table.new_id)
    fighter.creature = replace(creature, gold=creature.gold + gold, gear=gear)
    things = (*(w.ability.name for w in arms), *(suit.name for suit in suits), f"{gold} gold")
    play.say(f"{fighter.name} sets out with {listed(things)}.", fighter, dice=map(Die, faces))


def _introduce(play: Play, fighter: Fighter) -> None:
    sheet = fighter.sheet
    what = " ".join(origin.name for origin in (sheet.race, sheet.character_class) if origin)
    play.say(f"{fighter.name} joins the party{f': {what}, level {sheet.level}' if what else ''}.")


def _step_done(fighter: Fighter, step: Step) -> None:
    if step not in fighter.sheet.steps:
        raise Refusal(f"That is already settled for {fighter.name}.")
    steps = tuple(s for s in fighter.sheet.steps if s != step)
    if step == "class" and not fighter.sheet.character_class:
        steps = tuple(s for s in steps if s != "kit")
    fighter.sheet = replace(fighter.sheet, steps=steps)


class NewCharacter(Args):
    name: Name
    # A 6 is five pips and a mark. Traits that are left out are rolled.
    traits: Faces = Field(default_factory=dict)
    marks: Marks = Field(default_factory=dict)
    level: Level = 1
    race: Id = ""
    character_class: Id = ""
    speed: Speed | None = None
    gold: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    gear: Prose = ""
    kit: bool = False


@play_move(Who.ANYONE)
def create_character(play: Play, args: NewCharacter) -> None:
    """Make a character. A name is enough: the traits are rolled, and nothing else is given."""
    fighter = _add_character(play, args.name, Sheet(level=args.level, picks=args.level - 1))
    gear = fighter.creature.gear.with_lines(args.gear, play.table.new_id)
    fighter.creature = replace(fighter.creature, gold=args.gold, gear=gear)
    if args.race:
        progression.set_race(fighter, args.race)
    if args.character_class:
        progression.set_class(fighter, args.character_class)
    _introduce(play, fighter)
    _roll_traits(play, fighter, args.traits)
    marks = {key_of(name): count for name, count in args.marks.items() if count}
    if unknown := marks.keys() - fighter.traits.keys():
        _refuse_unwanted(play, min(unknown))
    fighter.sheet = replace(
        fighter.sheet,
        traits=tuple(
            replace(trait, marks=max(trait.marks, marks.get(trait.key, 0)))
            for trait in fighter.sheet.traits
        ),
        speed=fighter.sheet.speed if args.speed is None else args.speed,
    )
    if args.kit:
        _equip(play, fighter)
    play.answer(character=fighter.id)


class AnyName(Args):
    name: Name | None = None


@play_move(Who.ANYONE)
def roll_character(play: Play, args: AnyName) -> None:
    """Roll a whole character: name, race, class, traits, arms, armor, gear and gold."""
    races, classes = play.table.shelf(RACES), play.table.shelf(CLASSES)
    present = {c.sheet.race.id for c in play.table.party if c.sheet.race}
    race = play.dice.pick([i for i in races if i not in present] or [*races]) if races else ""
    names = races[race].names if race else ()
    taken = {creature.name for creature in play.table.creatures.values() if not creature.foe}
    unused = [name for name in names if name not in taken]
    name = args.name or play.dice.pick(unused or names or ("Nameless",))
    fighter = _add_character(play, name, Sheet())
    if race:
        progression.set_race(fighter, race)
    if classes:
        played = {c.sheet.character_class.id for c in play.table.party if c.sheet.character_class}
        unplayed = [i for i in classes if i not in played]
        progression.set_class(fighter, play.dice.pick(unplayed or [*classes]))
    _introduce(play, fighter)
    _roll_traits(play, fighter, {})
    _equip(play, fighter)
    play.answer(character=fighter.id)


class Named(Args):
    name: Name


@play_move(Who.ANYONE)
def begin_character(play: Play, args: Named) -> None:
    """Start a blank sheet, which then asks for traits, race, class and kit in turn."""
    steps: list[Step] = ["race"] if play.table.shelf(RACES) else []
    if play.table.shelf(CLASSES):
        steps += ["class", "kit"]
    fighter = _add_character(play, args.name, Sheet(steps=tuple(steps)))
    _introduce(play, fighter)
    play.answer(character=fighter.id)


class RollTraits(OnCharacter):
    traits: Faces = Field(default_factory=dict)


@play_move()
def roll_traits(play: Play, args: RollTraits) -> None:
    """Roll, or fill in, the traits that a sheet lacks."""
    fighter = play.active(args.character)
    if not progression.unrolled_traits(fighter):
        raise Refusal(f"{fighter.name} has every trait already.")
    _roll_traits(play, fighter, args.traits)


def _gifts(fighter: Fighter, source: str) -> str:
    names = [known.ability.name for known in fighter.sheet.abilities if known.source == source]
    return f", with {listed(names)}" if names else ""


class ChooseRace(OnCharacter):
    race: Id = ""


@play_move()
def choose_race(play: Play, args: ChooseRace) -> None:
    """Give a new character a race, or go without."""
    fighter = play.active(args.character)
    name = progression.set_race(fighter, args.race).name if args.race else "none"
    _step_done(fighter, "race")
    play.say(f"{fighter.name}’s race is {name}{_gifts(fighter, 'race')}.", fighter)


class ChooseClass(OnCharacter):
    character_class: Id = ""


@play_move()
def choose_class(play: Play, args: ChooseClass) -> None:
    """Give a new character a class, or go without."""
    fighter = play.active(args.character)
    chosen = args.character_class
    name = progression.set_class(fighter, chosen).name if chosen else "none"
    _step_done(fighter, "class")
    play.say(f"{fighter.name}’s class is {name}{_gifts(fighter, 'class')}.", fighter)


class TakeKit(OnCharacter):
    take: bool = True


@play_move()
def take_kit(play: Play, args: TakeKit) -> None:
    """Take the arms, armor, gear and gold with which the class starts, or go without."""
    fighter = play.active(args.character)
    _step_done(fighter, "kit")
    if args.take and progression.class_of(fighter):
        _equip(play, fighter)
    else:
        play.say(f"{fighter.name} sets out with empty hands.", fighter)
