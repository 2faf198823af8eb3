"""Making a character: ready-made from a calling, or choice by choice."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.dice.source import Dice
from rules.games.brimstone.content import ATTRIBUTES, Armor, Calling, Score, Skill, Weapon
from rules.games.brimstone.engine.play import Play
from rules.games.brimstone.library import CALLINGS, SPELLS, WEAPONS
from rules.games.brimstone.options import Options
from rules.games.brimstone.state import Attributes, GameTable, Magic, Sheet, Vigour
from rules.moves import Args, Id, Line, Name, Prose, Who, play_move
from rules.refusal import Refusal
from rules.shelves import NamedT
from rules.table import Creature
from rules.toolkit.ideas import ideas
from rules.words import counted, listed, signed

_NAMES = ideas("Ansa; Corvin; Dagny; Edric; Hale; Isaude; Marrec; Odile; Tamsin; Yorick")
_MAX_NAME_LENGTH = 80
Picks = Annotated[tuple[Id, ...], Field(max_length=12)]


class Scores(Args):
    fortitude: Score
    finesse: Score
    wits: Score
    willpower: Score
    appearance: Score


class NewCharacter(Args):
    # With none, one is picked.
    name: Name | None = None
    # With neither a calling nor attributes, a calling is picked.
    calling: Id = ""
    attributes: Scores | None = None
    armor: Armor | None = None
    weapons: Picks = ()
    spells: Picks = ()
    # Separated by commas.
    skills: Line = ""
    description: Prose = ""


def _calling(table: GameTable, args: NewCharacter, dice: Dice) -> Calling:
    if args.calling:
        return table.from_library(CALLINGS, args.calling, field="calling")
    callings = list(table.shelf(CALLINGS).values())
    return dice.pick(callings) if callings and args.attributes is None else Calling("")


def _attributes(options: Options, calling: Calling, chosen: Scores | None) -> Attributes:
    if chosen is None:
        return Attributes(**dict(zip(calling.ranking(), options.spread, strict=True)))
    attributes = Attributes(**chosen.model_dump())
    if sorted(attributes[name] for name in ATTRIBUTES) != sorted(options.spread):
        raise Refusal(f"Share out {listed(map(signed, options.spread))}, one to each attribute.")
    return attributes


def _unique_by_name(*things: NamedT | None) -> tuple[NamedT, ...]:
    first: dict[str, NamedT] = {}
    for thing in things:
        if thing is not None:
            first.setdefault(thing.name.casefold(), thing)
    return tuple(first.values())


def _skills(
    options: Options, calling: Calling, weapons: tuple[Weapon, ...], typed: str
) -> tuple[Skill, ...]:
    skills = _unique_by_name(
        *calling.skills,
        *(Skill(w.skill, options.skill_die, weaponry=True) for w in weapons if w.skill),
        *(Skill(name.strip(), options.skill_die) for name in typed.split(",") if name.strip()),
    )
    if any(len(skill.name) > _MAX_NAME_LENGTH for skill in skills):
        raise Refusal("That is long for a skill. Put commas between them.", field="skills")
    return skills


def _unused_name(play: Play) -> str:
    taken = {c.name for c in play.table.creatures.values() if not c.foe}
    return play.dice.pick([name for name in _NAMES if name not in taken] or _NAMES)


@play_move(Who.ANYONE)
def create_character(play: Play, args: NewCharacter) -> None:
    """Make a character. A name is enough: whatever is left out comes from a calling."""
    options = play.options
    calling = _calling(play.table, args, play.dice)
    attributes = _attributes(options, calling, args.attributes)
    weapons = _unique_by_name(
        *(play.table.from_library(WEAPONS, key, field="weapons") for key in args.weapons),
        *map(play.table.shelf(WEAPONS).get, (calling.weapon, calling.second_weapon)),
    )
    spells = _unique_by_name(
        *(play.table.from_library(SPELLS, key, field="spells") for key in args.spells),
        *map(play.table.shelf(SPELLS).get, (calling.spell, calling.second_spell)),
    )
    vigour = options.starting_vigour + attributes.fortitude
    sheet = Sheet(
        Vigour(vigour, vigour),
        attributes=attributes,
        armor=calling.armor,
        initiative_die=options.initiative_die,
        vigour_die=options.vigour_die,
        magic=Magic(options.magic_dice),
        skills=_skills(options, calling, weapons, args.skills),
        weapons=weapons,
        spells=spells,
        calling=calling.name,
        description=args.description or calling.text,
    )
    if args.armor is not None:
        sheet = replace(sheet, armor=args.armor)
    creature = Creature(play.table.new_id(), args.name or _unused_name(play), sheet)
    play.put(creature)
    called = f"{creature.name} the {calling.name}" if calling.name else creature.name
    magic = counted(options.magic_dice, "magic die")
    play.say(f"{called} joins the party with {vigour} vigour and {magic}.")
    play.answer(character=creature.id)
