"""Races and classes, and what each gives at which level."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.moves import Id, Ids, Name, Prose, Word, Words
from rules.shelves import FieldSpec

Lasting = Annotated[int, Field(ge=0, le=5)]
Sides = Annotated[int, Field(ge=2, le=20)]
_KIT = "Starting kit"
_SIZES = "Die sizes, if those options are on"


@dataclass(frozen=True)
class Grant:
    level: Annotated[int, FieldSpec("At level"), Field(ge=1, le=99)] = 2
    ability: Annotated[Id, FieldSpec("Ability", shelf="abilities")] = ""
    attack_dice: Annotated[Lasting, FieldSpec("Lasting attack dice")] = 0
    hit_dice: Annotated[Lasting, FieldSpec("Lasting hit dice")] = 0
    damage_dice: Annotated[Lasting, FieldSpec("Lasting damage dice")] = 0


Grants = Annotated[tuple[Grant, ...], Field(max_length=40)]


@dataclass(frozen=True)
class Race:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[Prose, FieldSpec("Description", lines=True)] = ""
    speed: Annotated[int, FieldSpec("Speed in feet"), Field(ge=0, le=999)] = 30
    keywords: Annotated[Words, FieldSpec("Keywords")] = ()
    first: Annotated[Ids, FieldSpec("Abilities at level 1", shelf="abilities")] = ()
    later: Annotated[Grants, FieldSpec("At later levels")] = ()
    names: Annotated[
        tuple[Name, ...],
        FieldSpec("Names", "For characters rolled in one tap."),
        Field(max_length=200),
    ] = ()


@dataclass(frozen=True)
class CharacterClass:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[Prose, FieldSpec("Description", lines=True)] = ""
    keywords: Annotated[Words, FieldSpec("Keywords")] = ()
    trait: Annotated[Word, FieldSpec("A trait of its own", "Rolled like any other.")] = ""
    first: Annotated[Ids, FieldSpec("Abilities at level 1", shelf="abilities")] = ()
    choices: Annotated[Ids, FieldSpec("Abilities to choose at new levels", shelf="abilities")] = ()
    later: Annotated[Grants, FieldSpec("At later levels")] = ()
    hit_die: Annotated[Sides, FieldSpec("Sides of a hit die", group=_SIZES)] = 6
    damage_die: Annotated[Sides, FieldSpec("Sides of a damage die", group=_SIZES)] = 6
    weapons: Annotated[Ids, FieldSpec("Weapons", shelf="weapons", group=_KIT)] = ()
    armor: Annotated[Ids, FieldSpec("Armor", shelf="armor", group=_KIT)] = ()
    gear: Annotated[Prose, FieldSpec("Gear", lines=True, group=_KIT)] = ""
    gold_dice: Annotated[
        int, FieldSpec("Gold: this many d6, times 5", group=_KIT), Field(ge=0, le=12)
    ] = 2
