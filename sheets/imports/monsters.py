"""Reading monsters into whatever dataclass a game keeps them in."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.codec import Codec, Stored
from rules.game import AnyGame
from rules.refusal import NotFound
from rules.shelves import Shelf
from sheets.imports.columns import SECRET, ColumnRoles
from sheets.imports.field_columns import Unreadable, field_columns
from sheets.imports.records import Record, records_in
from sheets.imports.result import ImportResult

SHELF = "monsters"

_CAUSES = {
    "greater_than_equal": "is under {ge:,}, the least it can be.",
    "less_than_equal": "is over {le:,}, the most it can be.",
    "string_too_long": "is over {max_length:,} characters.",
    "too_long": "has over {max_length} parts.",
    "literal_error": "must be {expected}.",
    "missing": "lacks something that is needed.",
}


def has_monsters(game: AnyGame) -> bool:
    return any(shelf.key == SHELF for shelf in game.shelves)


def monster_shelf(game: AnyGame) -> Shelf[Any]:
    if not has_monsters(game):
        raise NotFound(f"{game.name} keeps no monsters.")
    return next(shelf for shelf in game.shelves if shelf.key == SHELF)


def monster_roles(codec: Codec[Any]) -> ColumnRoles:
    return ColumnRoles(tuple(column.role for column in field_columns(codec).values()))


def read_monsters(
    data: bytes, codec: Codec[Any], chosen: Mapping[str, str] | None = None
) -> ImportResult[Any]:
    reading = ImportResult[Any]()
    records = records_in(data, monster_roles(codec), lambda *_: None, chosen or {}, reading)
    for record in records:
        try:
            reading.things.append(codec.load(_values(record, codec, reading)))
        except ValidationError as error:
            for details in error.errors()[:3]:
                reading.block(record.place, _cause(details, record, codec))
    return reading


def _values(record: Record, codec: Codec[Any], reading: ImportResult[Any]) -> Stored:
    columns = field_columns(codec)
    values: Stored = {}
    # Only referees read a monster's text.
    if secret := record.cells.pop(SECRET, ""):
        record.keep("", secret)
    for name, cell in list(record.cells.items()):
        try:
            values[name] = columns[name].read(cell, record.mark)
        except Unreadable as shape:
            cause = f"is not {shape}, so it is kept as text."
            reading.note(record.place, columns[name].complaint(cell, cause))
            record.demote(name)
    if "text" in columns:
        values["text"] = record.text
    elif record.kept:
        reading.note(record.place, "These monsters have no text, so other columns are left out.")
    return values


def _cause(details: ErrorDetails, record: Record, codec: Codec[Any]) -> str:
    column = field_columns(codec).get(str(details["loc"][0])) if details["loc"] else None
    template = _CAUSES.get(details["type"])
    cause = template.format(**details.get("ctx", {})) if template else f"fails: {details['msg']}."
    if column is None:
        return f"It {cause}"
    return column.complaint(record.cells.get(column.name, ""), cause)
