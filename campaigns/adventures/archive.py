"""Adventures and maps in a campaign's archive."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from campaigns.adventures.document.outline import OUTLINE
from campaigns.adventures.maps.shapes import MAX_SIDE, Point, Polygon
from campaigns.adventures.models import Adventure, Area, Map, Pin, Place, Showing, Tick
from campaigns.engine.archive_tables import (
    IDS,
    LINKS,
    REMOVABLE,
    ArchiveTable,
    ColumnSpec,
    TypedJson,
    changeable,
    fixed,
)
from sheets.ids import Removable

_SIDE = TypedJson(TypeAdapter(Annotated[int, Field(ge=1, le=MAX_SIDE, strict=True)]), fixed=True)


def _table(model: type[Removable], lookup: str, columns: dict[str, ColumnSpec]) -> ArchiveTable:
    file = f"{model.__name__.lower()}s.jsonl"
    return ArchiveTable(file, model, lookup, REMOVABLE | columns, max_rows=500_000, optional=True)


TABLES = (
    _table(
        Adventure,
        "campaign",
        fixed("campaign_id")
        | changeable("name text on_run")
        | {"outline": TypedJson(OUTLINE), "links": LINKS},
    ),
    _table(
        Place, "adventure__campaign", fixed("adventure_id") | changeable("heading visited here")
    ),
    _table(Tick, "adventure__campaign", fixed("adventure_id part") | changeable("number ticked")),
    _table(Showing, "campaign", fixed("campaign_id text picture_id block") | changeable("up")),
    _table(
        Map,
        "campaign",
        fixed("campaign_id overview_id")
        | changeable("adventure_id name")
        | {"width": _SIDE, "height": _SIDE, "tiles": IDS}
        | {"marker": TypedJson(TypeAdapter(Point | tuple[()]))},
    ),
    _table(
        Area,
        "map__campaign",
        fixed("map_id")
        | changeable("place_id revealed")
        | {"points": TypedJson(TypeAdapter(Polygon), fixed=True)},
    ),
    _table(Pin, "map__campaign", fixed("map_id by_id x y text") | changeable("hidden")),
)
