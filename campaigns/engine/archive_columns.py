"""The ways in which an archive carries a column, and how each is checked on its way in."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, get_type_hints

from django.db import models
from pydantic import TypeAdapter

from rules.codec import VERSION, Codec
from rules.game import AnyGame

# Far enough inside 64 bits that no sum in play overflows a column.
_MAX_NUMBER = 10**15
_YEARS = range(1970, 3000)


@dataclass
class ArchiveContext:
    """What checking one value needs to know of the rest of its archive."""

    game: AnyGame
    ids: Mapping[type[models.Model], Container[str]]
    # The shelf of each thing in the library, by the id of its row.
    shelves: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Column:
    """Carried as it is. A foreign key must name a row of the same archive."""

    # Play never changes it, so an archive in which an undo would is refused.
    fixed: bool = False

    def read(
        self, field: "models.Field[Any, Any]", value: Any, known: ArchiveContext, row: str
    ) -> object:
        """The value to store, or ValueError."""
        if value is None and field.null:
            return None
        if isinstance(field, models.ForeignKey):
            if value not in known.ids[field.target_field.model]:
                raise ValueError("names something that is not in the archive")
        elif isinstance(field, models.DateTimeField):
            return _parse_datetime(value)
        elif not _is_valid(field, value):
            raise ValueError("holds a value that it cannot")
        return value


@dataclass(frozen=True)
class TypedJson(Column):
    """JSON that is the same in every game."""

    loader: TypeAdapter[Any]

    def read(self, field: object, value: Any, known: ArchiveContext, row: str) -> object:
        self.loader.validate_python(value)
        return value


@dataclass(frozen=True)
class CodecJson(Column):
    """JSON that a codec reads. Which codec may depend on the game and on the row's id."""

    codec: Callable[[ArchiveContext, str], Codec[Any]]
    # It is never left empty, so it always states its version.
    versioned: bool = False

    def read(self, field: object, value: Any, known: ArchiveContext, row: str) -> object:
        if not isinstance(value, dict) or (self.versioned and VERSION not in value):
            raise ValueError("is not a JSON object with a version")
        codec = self.codec(known, row)
        if isinstance(version := value.get(VERSION), int) and version > codec.version:
            raise ValueError("was written by a newer release of KIWF Table")
        codec.load(value)
        return value

    def check_part(self, key: str, value: object, known: ArchiveContext, row: str) -> None:
        if key == VERSION:
            raise ValueError("has no such part")
        # A key that the game no longer has is passed over whenever the whole is loaded.
        if loader := _field_loaders(self.codec(known, row)).get(key):
            loader.validate_python(value)


@dataclass(frozen=True)
class Unchecked(Column):
    """Checked together with the rest of its row."""

    def read(self, field: object, value: Any, known: ArchiveContext, row: str) -> object:
        return value


@dataclass(frozen=True)
class FileColumn:
    """Bytes, in a file of their own that is named for the row."""

    name: str


@dataclass(frozen=True)
class Omitted:
    """The importing server fills it afresh."""

    why: str


ColumnSpec = Column | FileColumn | Omitted


def _is_valid(field: "models.Field[Any, Any]", value: Any) -> bool:
    if isinstance(field, models.BooleanField):
        return isinstance(value, bool)
    if isinstance(field, models.IntegerField):
        signed = isinstance(field, models.BigIntegerField)
        return type(value) is int and (abs(value) <= _MAX_NUMBER if signed else 0 <= value <= 10**9)
    if isinstance(field, models.FloatField):
        return type(value) in (int, float) and abs(value) <= _MAX_NUMBER and math.isfinite(value)
    if not isinstance(value, str) or len(value) > (field.max_length or math.inf):
        return False
    return not field.choices or any(value == choice for choice, _ in field.choices)


def _parse_datetime(value: object) -> datetime:
    moment = datetime.fromisoformat(value) if isinstance(value, str) else None
    if moment is None or moment.tzinfo is None or moment.year not in _YEARS:
        raise ValueError("is not a date and time with its zone")
    return moment


@cache
def _field_loaders(codec: Codec[Any]) -> Mapping[str, TypeAdapter[Any]]:
    hints = get_type_hints(codec.type, include_extras=True)
    return {name: TypeAdapter(hint) for name, hint in hints.items()}
