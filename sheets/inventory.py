"""An inventory as a column stores it.

The column is a JSON object with a key for each row, so that each row is undone by itself. Release
0.1.0 stored one text. That is read into rows as it is loaded, and stays a text until the first
change, so that the entries which wrote it can still be undone.
"""

from dataclasses import asdict, replace
from itertools import count

from pydantic import JsonValue, TypeAdapter

from rules.gear.inventory import NO_GEAR, Inventory
from rules.gear.rows import Gear

WRITTEN = "written"
_ROW = TypeAdapter(Gear)
_TEXT = TypeAdapter(str)


def load_inventory(stored: str | dict[str, JsonValue]) -> Inventory:
    if isinstance(stored, str):
        numbers = count(1)
        return NO_GEAR.rewritten(stored, lambda: f"line{next(numbers)}")
    rows = (load_row(key, row) for key, row in stored.items() if key != WRITTEN)
    written = _TEXT.validate_python(stored.get(WRITTEN, ""))
    return Inventory(tuple(sorted(rows, key=lambda row: (row.place, row.id))), written)


def load_row(key: str, stored: object) -> Gear:
    return replace(_ROW.validate_python(stored), id=key)


def dump_inventory(inventory: Inventory) -> dict[str, JsonValue]:
    stored: dict[str, JsonValue] = {
        row.id: {name: value for name, value in asdict(row).items() if name != "id"}
        for row in inventory.rows
    }
    return stored | {WRITTEN: inventory.written} if inventory.written else stored
