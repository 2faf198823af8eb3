"""The cards and pictures in a campaign's archive."""

from typing import get_type_hints

from pydantic import TypeAdapter

from campaigns.engine.archive_tables import (
    REMOVABLE,
    ArchiveTable,
    CodecJson,
    FileColumn,
    TypedJson,
    changeable,
    fixed,
)
from rules.cards.lore import Lore
from sheets.models import Card, Picture

PICTURES = ArchiveTable(
    "pictures.jsonl",
    Picture,
    "deck",
    REMOVABLE | fixed("deck_id width height") | {"webp": FileColumn("pictures/{}.webp")},
    max_rows=50_000,
)
CARDS = ArchiveTable(
    "cards.jsonl",
    Card,
    "deck",
    REMOVABLE
    | fixed("deck_id")
    | changeable("kind name text secret holder_id place shown gold weight picture_id")
    | changeable("spent attuned_to_id wielded_by_id")
    | {"design": CodecJson(lambda known, row: known.game.cards.design)}
    | {name: TypedJson(TypeAdapter(hint)) for name, hint in get_type_hints(Lore).items()},
    max_rows=500_000,
)
