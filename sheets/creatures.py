"""Conversion between a `Character` row and the rules' `Creature`."""

from typing import Any

from pydantic import JsonValue

from rules.game import AnyGame
from rules.table import Creature, Status
from sheets.models import Character


def as_creature(character: Character, sheet: object) -> Creature[Any]:
    """`sheet` is the row's own, as its game has loaded it."""
    return Creature(
        id=character.id,
        name=character.name,
        sheet=sheet,
        status=Status(character.status),
        gold=character.gold,
        gear=character.gear,
        foe=character.foe,
        hidden=character.hidden,
    )


def creature_columns(creature: Creature[Any], game: AnyGame) -> dict[str, JsonValue]:
    return {
        "name": creature.name,
        "sheet": game.sheet.dump(creature.sheet),
        "status": creature.status.value,
        "gold": creature.gold,
        "gear": creature.gear,
        "foe": creature.foe,
        "hidden": creature.hidden,
    }
