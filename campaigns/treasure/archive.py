"""The gold piles and treasure settings in a campaign's archive."""

from campaigns.engine.archive_tables import ArchiveTable, CodecJson, changeable, fixed
from campaigns.treasure.settings import SETTINGS
from sheets.models import Deck

DECK = ArchiveTable(
    "deck.jsonl",
    Deck,
    "id",
    fixed("id")
    | changeable("loot_gold stash_gold")
    | {"customs": CodecJson(lambda known, row: SETTINGS)},
    max_rows=1,
)
