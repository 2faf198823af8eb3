"""The library and the options as plain data, holding only the fields that the viewer's pages do."""

from dataclasses import dataclass

from pydantic import JsonValue

from campaigns.engine.viewer import Viewer
from campaigns.library import shelves as shelves_library
from campaigns.library.shelves import find_shelf, rows_for, shelves_for
from campaigns.live.forms.descriptions import describer_for
from campaigns.live.forms.schema import Data, FormField, FormSchema
from campaigns.live.forms.validation import data_of
from rules.shelves import Shelf


@dataclass(frozen=True)
class ShelfFacts:
    key: str
    name: str
    count: int
    takes_proposals: bool


@dataclass(frozen=True)
class ThingFacts:
    id: str
    shelf: str
    name: str
    summary: str
    data: Data
    version: str
    # The id of the member whose proposal it is, until the referee accepts it.
    proposed_by: str | None


def shelves(viewer: Viewer) -> list[ShelfFacts]:
    return [
        ShelfFacts(shelf.key, shelf.label, len(viewer.table.shelf(shelf)), shelf.proposals)
        for shelf in shelves_for(viewer.game, viewer.member)
    ]


def things(viewer: Viewer, shelf_key: str) -> list[ThingFacts]:
    shelf = find_shelf(viewer.game, viewer.member, shelf_key)
    return [_facts(viewer, shelf, key, thing) for key, thing in viewer.table.shelf(shelf).items()]


def proposals(viewer: Viewer) -> list[ThingFacts]:
    readable = {shelf.key: shelf for shelf in shelves_for(viewer.game, viewer.member)}
    rows = rows_for(viewer.member).exclude(proposed_by=None).filter(shelf__in=readable)
    shelved = ((readable[row.shelf], row) for row in rows.order_by("created_at", "id"))
    return [
        _facts(viewer, shelf, row.key, shelf.codec.load(row.data), row.proposed_by_id)
        for shelf, row in shelved
    ]


def options(viewer: Viewer) -> Data:
    codec = viewer.game.options
    return _shown(describer_for(viewer).schema(codec.type), data_of(codec, viewer.table.options))


def _facts(
    viewer: Viewer, shelf: Shelf[object], key: str, thing: object, proposed_by: str | None = None
) -> ThingFacts:
    read = describer_for(viewer)
    listed = read.listed(shelf, key, thing)
    data = _shown(read.schema(shelf.codec.type), data_of(shelf.codec, thing))
    version = shelves_library.version(shelf, thing)
    return ThingFacts(key, shelf.key, listed.name, listed.summary, data, version, proposed_by)


def _shown(shape: FormSchema, data: Data) -> dict[str, JsonValue]:
    return {slot.name: _value(slot, data[slot.name]) for slot in shape.fields}


def _value(slot: FormField, value: JsonValue) -> JsonValue:
    if slot.inner and isinstance(value, dict):
        return _shown(slot.inner, value)
    if slot.inner and isinstance(value, list):
        return [_value(slot, row) for row in value]
    return value
