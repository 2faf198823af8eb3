"""Conversion between a `Character` row and the rules' `Creature`."""

from typing import Any

from pydantic import JsonValue

from rules.game import AnyGame
from rules.gear.inventory import Inventory
from rules.table import Creature, Status
from sheets.inventory import dump_inventory
from sheets.models import Character


def as_creature(character: Character, sheet: object, gear: Inventory) -> Creature[Any]:
    """`sheet` and `gear` are the row's own, as they have been loaded."""
    return Creature(
        id=character.id,
        name=character.name,
        sheet=sheet,
        status=Status(character.status),
        gold=character.gold,
        gear=gear,
        foe=character.foe,
        hidden=character.hidden,
    )


def creature_columns(creature: Creature[Any], game: AnyGame) -> dict[str, JsonValue]:
    return {
        "name": creature.name,
        "sheet": game.sheet.dump(creature.sheet),
        "status": creature.status.value,
        "gold": creature.gold,
        "gear": dump_inventory(creature.gear),
        "foe": creature.foe,
        "hidden": creature.hidden,
    }
