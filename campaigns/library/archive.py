"""The library and random tables in a campaign's archive."""

from typing import Any

from campaigns.engine.archive_tables import (
    REMOVABLE,
    ArchiveContext,
    ArchiveTable,
    CodecJson,
    changeable,
    fixed,
)
from campaigns.models import Shelved
from rules.codec import Codec
from rules.random_tables import table as random_table


def _shelf_codec(known: ArchiveContext, row: str) -> Codec[Any]:
    codecs = {shelf.key: shelf.codec for shelf in known.game.shelves}
    codecs[random_table.SHELF] = random_table.CODEC
    if known.shelves.get(row) not in codecs:
        raise ValueError("is on a shelf that this game does not have")
    return codecs[known.shelves[row]]


LIBRARY = ArchiveTable(
    "library.jsonl",
    Shelved,
    "campaign",
    REMOVABLE
    | fixed("campaign_id shelf key")
    | changeable("proposed_by_id")
    | {"data": CodecJson(_shelf_codec)},
    max_rows=500_000,
)
