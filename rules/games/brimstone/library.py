"""The shelves of a Brimstone library, and the starter pack that fills them."""

from functools import partial

from rules.games.brimstone.content import Calling, Enemy, Injury, Spell, Weapon
from rules.shelves import stocked_shelf


def _enemy(enemy: Enemy) -> str:
    return f"Level {enemy.level}, {enemy.vigour} vigour, {enemy.damage} damage"


_shelf = partial(stocked_shelf, "rules.games.brimstone")
FOES = _shelf("foes", "Monsters", "foe", Enemy, _enemy, secret=True)
WEAPONS = _shelf("weapons", "Weapons", "weapon", Weapon, proposals=True)
SPELLS = _shelf("spells", "Spells", "spell", Spell, proposals=True)
INJURIES = _shelf("injuries", "Injuries", "injury", Injury)
CALLINGS = _shelf("callings", "Callings", "calling", Calling, lambda calling: calling.text)
