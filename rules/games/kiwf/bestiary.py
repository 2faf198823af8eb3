"""Monsters, traps, and the fights that a referee prepares with them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import ArmorPips
from rules.games.kiwf.effects import Word, Words
from rules.moves import Id, Name, Prose
from rules.shelves import Ask

Score = Annotated[int, Field(ge=1, le=5)]
FlatDefense = Annotated[int | None, Field(ge=0, le=99)]
_FLAT = "Flat defenses, in place of the usual sums"


@dataclass(frozen=True)
class OtherTrait:
    name: Annotated[Word, Ask("Trait"), Field(min_length=1)]
    pips: Annotated[Score, Ask("Pips")] = 3


@dataclass(frozen=True)
class Monster:
    name: Annotated[Name, Ask("Name")]
    text: Annotated[Prose, Ask("Notes", "Only referees read these.", lines=True)] = ""
    level: Annotated[
        int, Ask("Level", "Of the four characters that it suits."), Field(ge=1, le=99)
    ] = 1
    appearing: Annotated[
        int, Ask("How many", "The number that gives those four a fight."), Field(ge=1, le=20)
    ] = 1
    hit_dice: Annotated[int, Ask("Hit dice"), Field(ge=1, le=40)] = 2
    prowess: Annotated[Score, Ask("Prowess")] = 3
    brains: Annotated[Score, Ask("Brains")] = 3
    body: Annotated[Score, Ask("Body")] = 3
    coordination: Annotated[Score, Ask("Coordination")] = 3
    armor_dice: Annotated[int, Ask("Armor dice"), Field(ge=0, le=20)] = 0
    armor_pips: Annotated[ArmorPips, Ask("Armor pips")] = 1
    speed: Annotated[int, Ask("Speed in feet"), Field(ge=0, le=999)] = 30
    keywords: Annotated[Words, Ask("Keywords", "undead, beast, ghost…")] = ()
    trap: Annotated[
        bool, Ask("A trap", "It takes turns, but is never in melee and need not be beaten.")
    ] = False
    abilities: Annotated[tuple[Ability, ...], Ask("Abilities"), Field(max_length=12)] = ()
    dodge: Annotated[FlatDefense, Ask("Dodge", group=_FLAT)] = None
    wits: Annotated[FlatDefense, Ask("Wits", group=_FLAT)] = None
    toughness: Annotated[FlatDefense, Ask("Toughness", group=_FLAT)] = None
    other_traits: Annotated[
        tuple[OtherTrait, ...], Ask("Other traits", group="House traits"), Field(max_length=12)
    ] = ()


@dataclass(frozen=True)
class Group:
    monster: Annotated[Id, Ask("Monster", shelf="monsters", required=True)] = ""
    count: Annotated[int, Ask("How many"), Field(ge=1, le=20)] = 1
    hidden: Annotated[bool, Ask("Hidden from the players")] = False
    arrives: Annotated[
        int, Ask("Arrives in round", "After round 1 they are reinforcements."), Field(ge=1, le=99)
    ] = 1


@dataclass(frozen=True)
class PreparedFight:
    name: Annotated[Name, Ask("Name")]
    text: Annotated[Prose, Ask("Notes", "Only referees read these.", lines=True)] = ""
    groups: Annotated[tuple[Group, ...], Ask("Foes"), Field(max_length=12)] = ()

    @property
    def foes(self) -> int:
        return sum(group.count for group in self.groups if group.monster)
