"""Monsters, traps, and the fights that a referee prepares with them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import ArmorPips
from rules.moves import Id, Name, Prose, Word, Words
from rules.shelves import FieldSpec

Score = Annotated[int, Field(ge=1, le=5)]
FlatDefense = Annotated[int | None, Field(ge=0, le=99)]
_TRAITS, _ARMOR, _SIZE = "Traits", "Armor", "Level, number and kind"
_FLAT = "Flat defenses, in place of the usual sums"


@dataclass(frozen=True)
class OtherTrait:
    name: Annotated[Word, FieldSpec("Trait"), Field(min_length=1)]
    pips: Annotated[Score, FieldSpec("Pips")] = 3


@dataclass(frozen=True)
class Monster:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[
        Prose, FieldSpec("Notes", "Only referees read these, beside it in a fight.", lines=True)
    ] = ""
    level: Annotated[
        int,
        FieldSpec("Level", "Of the four characters that it suits.", group=_SIZE),
        Field(ge=1, le=99),
    ] = 1
    appearing: Annotated[
        int,
        FieldSpec("How many", "The number that gives those four a fight.", group=_SIZE),
        Field(ge=1, le=20),
    ] = 1
    hit_dice: Annotated[int, FieldSpec("Hit dice"), Field(ge=1, le=40)] = 2
    prowess: Annotated[Score, FieldSpec("Prowess", group=_TRAITS)] = 3
    brains: Annotated[Score, FieldSpec("Brains", group=_TRAITS)] = 3
    body: Annotated[Score, FieldSpec("Body", group=_TRAITS)] = 3
    coordination: Annotated[Score, FieldSpec("Coordination", group=_TRAITS)] = 3
    armor_dice: Annotated[int, FieldSpec("Armor dice", group=_ARMOR), Field(ge=0, le=20)] = 0
    armor_pips: Annotated[ArmorPips, FieldSpec("Armor pips", group=_ARMOR)] = 1
    speed: Annotated[int, FieldSpec("Speed in feet", group=_SIZE), Field(ge=0, le=999)] = 30
    keywords: Annotated[Words, FieldSpec("Keywords", "undead, beast, ghost…", group=_SIZE)] = ()
    trap: Annotated[
        bool,
        FieldSpec(
            "A trap", "It takes turns, but is never in melee and need not be beaten.", group=_SIZE
        ),
    ] = False
    abilities: Annotated[
        tuple[Ability, ...],
        FieldSpec("Attacks and abilities", "With none, it attacks for one die of damage."),
        Field(max_length=12),
    ] = ()
    dodge: Annotated[FlatDefense, FieldSpec("Dodge", group=_FLAT)] = None
    wits: Annotated[FlatDefense, FieldSpec("Wits", group=_FLAT)] = None
    toughness: Annotated[FlatDefense, FieldSpec("Toughness", group=_FLAT)] = None
    other_traits: Annotated[
        tuple[OtherTrait, ...],
        FieldSpec("Other traits", group=_TRAITS),
        Field(max_length=12),
    ] = ()


@dataclass(frozen=True)
class Group:
    monster: Annotated[Id, FieldSpec("Monster", shelf="monsters", required=True)] = ""
    count: Annotated[int, FieldSpec("How many"), Field(ge=1, le=20)] = 1
    hidden: Annotated[bool, FieldSpec("Hidden from the players")] = False
    arrives: Annotated[
        int,
        FieldSpec("Arrives in round", "After round 1 they are reinforcements."),
        Field(ge=1, le=99),
    ] = 1


@dataclass(frozen=True)
class PreparedFight:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[
        Prose,
        FieldSpec(
            "Notes",
            "Only referees read these. A line that begins “Round 3” shows then.",
            lines=True,
        ),
    ] = ""
    groups: Annotated[tuple[Group, ...], FieldSpec("Foes"), Field(max_length=12)] = ()

    @property
    def foes(self) -> int:
        return sum(group.count for group in self.groups if group.monster)
