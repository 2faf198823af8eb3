"""Between a stored character and the creature that the rules play with."""

from functools import lru_cache
from typing import Any

from pydantic import JsonValue
from pydantic_core import from_json, to_json

from rules.codec import Codec
from rules.game import AnyGame
from rules.table import Creature, Status
from sheets.models import Character


def as_creature(character: Character, game: AnyGame) -> Creature[Any]:
    return Creature(
        id=character.id,
        name=character.name,
        sheet=_sheet(game.sheet, character.id, to_json(character.sheet)),
        status=Status(character.status),
        gold=character.gold,
        gear=character.gear,
        foe=character.foe,
        hidden=character.hidden,
    )


@lru_cache(maxsize=512)
def _sheet(codec: Codec[Any], character: str, stored: bytes) -> object:
    """Every tap reads every sheet at the table, and changes one or two."""
    return codec.load(from_json(stored))


def as_columns(creature: Creature[Any], game: AnyGame) -> dict[str, JsonValue]:
    return {
        "name": creature.name,
        "sheet": game.sheet.dump(creature.sheet),
        "status": creature.status.value,
        "gold": creature.gold,
        "gear": creature.gear,
        "foe": creature.foe,
        "hidden": creature.hidden,
    }
