"""How an app declares its tables to the archive, and how each column is validated on import.

The core's are in `archives/schema.py`, and each feature's in its `archive.py`.
"""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, cached_property
from typing import Any, get_type_hints

from django.db import models
from django.db.models import Model, QuerySet
from pydantic import TypeAdapter

from campaigns.models import Campaign
from campaigns.registry import Registry
from rules.codec import VERSION, Codec
from rules.game import AnyGame
from sheets.inventory import load_inventory
from sheets.models import Card, Deck, Picture

# Far enough inside 64 bits that no sum in play overflows a column.
_MAX_NUMBER = 10**15
_YEARS = range(1970, 3000)


@dataclass
class ArchiveContext:
    """What validating one value needs to know of the rest of its archive."""

    game: AnyGame
    ids: Mapping[type[models.Model], Container[str]]
    # The shelf of each thing in the library, by the id of its row.
    shelves: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Column:
    """Exported as it is. A foreign key must name a row of the same archive."""

    # Play never changes it, so an archive in which an undo would is refused.
    fixed: bool = False

    def read(
        self, field: "models.Field[Any, Any]", value: Any, context: ArchiveContext, row: str
    ) -> object:
        """The value to store, or ValueError."""
        if value is None and field.null:
            return None
        if isinstance(field, models.ForeignKey):
            if value not in context.ids[field.target_field.model]:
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

    def read(self, field: object, value: Any, context: ArchiveContext, row: str) -> object:
        self.loader.validate_python(value)
        return value


@dataclass(frozen=True)
class CodecJson(Column):
    """JSON that a codec reads. Which codec may depend on the game and on the row's id."""

    codec: Callable[[ArchiveContext, str], Codec[Any]]
    # It is never left empty, so it always states its version.
    versioned: bool = False

    def read(self, field: object, value: Any, context: ArchiveContext, row: str) -> object:
        if not isinstance(value, dict) or (self.versioned and VERSION not in value):
            raise ValueError("is not a JSON object with a version")
        codec = self.codec(context, row)
        if isinstance(version := value.get(VERSION), int) and version > codec.version:
            raise ValueError("was written by a newer release of KIWF Table")
        codec.load(value)
        return value

    def check_key(self, key: str, value: object, context: ArchiveContext, row: str) -> None:
        if key == VERSION:
            raise ValueError("has no such part")
        # A key that the game no longer has is ignored whenever the whole is loaded.
        if loader := _field_loaders(self.codec(context, row)).get(key):
            loader.validate_python(value)


@dataclass(frozen=True)
class GearJson(Column):
    """An inventory, whose rows change one by one."""

    def read(self, field: object, value: Any, context: ArchiveContext, row: str) -> object:
        load_inventory(value)
        return value


@dataclass(frozen=True)
class Unchecked(Column):
    """Validated together with the rest of its row."""

    def read(self, field: object, value: Any, context: ArchiveContext, row: str) -> object:
        return value


@dataclass(frozen=True)
class FileColumn:
    """Bytes, in a file of their own that is named for the row."""

    name: str


@dataclass(frozen=True)
class Omitted:
    """The importing server generates a new value."""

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


@dataclass(frozen=True)
class ArchiveTable:
    file: str
    model: type[Model]
    # The lookup from a row to its campaign. One that ends in `deck` leads to the campaign's deck.
    campaign_lookup: str
    columns: Mapping[str, ColumnSpec]
    max_rows: int
    # It grows with every session, and is never read whole.
    history: bool = False
    order: str = "id"
    # Archives that were made before the table existed lack it, and still open.
    optional: bool = False

    @cached_property
    def inline_columns(self) -> Mapping[str, Column]:
        """Those that are written in the table's own file."""
        return {name: column for name, column in self.columns.items() if isinstance(column, Column)}

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        key = campaign.deck_id if self.model in (Deck, Picture, Card) else campaign.id
        return self.model._base_manager.filter(**{self.campaign_lookup: key}).order_by(self.order)


@dataclass(frozen=True)
class NotArchived:
    models: tuple[type[Model], ...]
    why: str


# A table comes after those that its rows refer to.
ARCHIVE_TABLES: Registry[ArchiveTable] = Registry()
# A test fails until every model is in one registry or the other.
NOT_ARCHIVED: Registry[NotArchived] = Registry()


def changeable(names: str) -> dict[str, ColumnSpec]:
    return dict.fromkeys(names.split(), Column())


def fixed(names: str) -> dict[str, ColumnSpec]:
    return dict.fromkeys(names.split(), Column(fixed=True))


IDS = TypedJson(TypeAdapter(list[str]))
LINKS = TypedJson(TypeAdapter(dict[str, list[str]]))
REMOVABLE = fixed("id created_at") | changeable("removed")
