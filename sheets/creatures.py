"""Conversion between a `Character` row and the rules' `Creature`."""

import json
from typing import Any

from pydantic import JsonValue

from rules.cache import cached
from rules.codec import Codec, Stored
from rules.game import AnyGame
from rules.table import Creature, Status
from sheets.models import Character


class _CachedSheet(dict[str, JsonValue]):
    """A stored sheet that many requests hold at once, so it is never mutated."""

    loaded: tuple[Codec[Any], object] | None = None


# Parsed, and then loaded by its game, a sheet takes many times the memory of its text.
@cached(megabytes=32, weigh=lambda sheet, character, text: 16 * len(text))
def cached_sheet(character: str, text: str) -> Stored:
    """Every command reads all the sheets at a table and changes one or two, so they are cached."""
    return _CachedSheet(json.loads(text))


def _load_sheet(stored: Stored, codec: Codec[Any]) -> object:
    if not isinstance(stored, _CachedSheet):
        return codec.load(stored)
    if stored.loaded is None or stored.loaded[0] is not codec:
        stored.loaded = (codec, codec.load(stored))
    return stored.loaded[1]


def as_creature(character: Character, game: AnyGame) -> Creature[Any]:
    return Creature(
        id=character.id,
        name=character.name,
        sheet=_load_sheet(character.sheet, game.sheet),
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
