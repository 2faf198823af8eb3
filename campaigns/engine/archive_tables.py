"""How an app tells the archive of its tables. `campaigns/archives/schema.py` lists them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Model, QuerySet
from pydantic import TypeAdapter

from campaigns.engine.archive_columns import Column, ColumnSpec, TypedJson
from campaigns.models import Campaign
from campaigns.registry import Registry
from sheets.models import Card, Deck, Picture


@dataclass(frozen=True)
class ArchiveTable:
    file: str
    model: type[Model]
    # The lookup from a row to its campaign. One that ends in `deck` leads to the campaign's deck.
    within: str
    ways: Mapping[str, ColumnSpec]
    max_rows: int
    # It grows with every evening, and is never read whole.
    history: bool = False
    order: str = "id"
    # Archives that were made before the table existed lack it, and still open.
    optional: bool = False

    @cached_property
    def carried(self) -> Mapping[str, Column]:
        return {name: way for name, way in self.ways.items() if isinstance(way, Column)}

    def rows_of(self, campaign: Campaign) -> QuerySet[Any]:
        key = campaign.deck_id if self.model in (Deck, Picture, Card) else campaign.id
        return self.model._base_manager.filter(**{self.within: key}).order_by(self.order)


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
