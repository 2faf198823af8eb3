"""The shelves of a Brimstone library, and the starter pack that fills them."""

import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import TypeVar

from rules.codec import Codec
from rules.games.brimstone.content import Calling, Enemy, Injury, Spell, Weapon
from rules.games.brimstone.state import GameTable
from rules.refusal import Refusal
from rules.shelves import Shelf

T = TypeVar("T")


def _shelf(
    key: str,
    label: str,
    one: str,
    kind: type[T],
    summary: Callable[[T], str] = str,
    *,
    secret: bool = False,
    proposals: bool = False,
) -> Shelf[T]:
    codec = Codec(kind)

    @cache
    def starters() -> Mapping[str, T]:
        text = (files("rules.games.brimstone") / "starter" / f"{key}.toml").read_text("utf-8")
        return {name: codec.load(thing) for name, thing in tomllib.loads(text).items()}

    return Shelf(key, label, one, codec, summary, starters, secret, proposals)


def _enemy(enemy: Enemy) -> str:
    return f"Level {enemy.level}, {enemy.vigour} vigour, {enemy.damage} damage"


FOES = _shelf("foes", "Bestiary", "foe", Enemy, _enemy, secret=True)
WEAPONS = _shelf("weapons", "Weapons", "weapon", Weapon, proposals=True)
SPELLS = _shelf("spells", "Spells", "spell", Spell, proposals=True)
INJURIES = _shelf("injuries", "Injuries", "injury", Injury)
CALLINGS = _shelf("callings", "Callings", "calling", Calling, lambda calling: calling.text)


def from_library(table: GameTable, shelf: Shelf[T], key: str, *, field: str) -> T:
    if (thing := table.shelf(shelf).get(key)) is None:
        raise Refusal(f"That {shelf.one} is not in the library.", field=field)
    return thing
