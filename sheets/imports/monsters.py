"""Importing monsters into whatever dataclass a game keeps them in."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.codec import Codec, Stored
from rules.game import AnyGame
from rules.refusal import NotFound
from rules.shelves import Shelf
from sheets.imports.columns import SECRET, ColumnRoles
from sheets.imports.field_columns import InvalidCell, field_columns
from sheets.imports.records import Record, read_records
from sheets.imports.result import ImportResult

SHELF = "monsters"

_MESSAGES = {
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
    result = ImportResult[Any]()
    records = read_records(data, monster_roles(codec), lambda *_: None, chosen or {}, result)
    for record in records:
        try:
            result.things.append(codec.load(_values(record, codec, result)))
        except ValidationError as error:
            for details in error.errors()[:3]:
                result.block(record.location, _error_message(details, record, codec))
    return result


def _values(record: Record, codec: Codec[Any], result: ImportResult[Any]) -> Stored:
    columns = field_columns(codec)
    values: Stored = {}
    # Only referees read a monster's text.
    if secret := record.cells.pop(SECRET, ""):
        record.keep("", secret)
    for name, cell in list(record.cells.items()):
        try:
            values[name] = columns[name].read(cell, record.mark)
        except InvalidCell as shape:
            message = f"is not {shape}, so it is kept as text."
            result.warn(record.location, columns[name].error_message(cell, message))
            record.demote(name)
    if "text" in columns:
        values["text"] = record.text
    elif record.kept:
        result.warn(record.location, "These monsters have no text, so other columns are left out.")
    return values


def _error_message(details: ErrorDetails, record: Record, codec: Codec[Any]) -> str:
    column = field_columns(codec).get(str(details["loc"][0])) if details["loc"] else None
    template = _MESSAGES.get(details["type"])
    message = template.format(**details.get("ctx", {})) if template else f"fails: {details['msg']}."
    if column is None:
        return f"It {message}"
    return column.error_message(record.cells.get(column.name, ""), message)
