"""The piles of gold and gear, and treasure settings in a campaign's archive."""

from campaigns.engine.archive_tables import ArchiveTable, CodecJson, GearJson, changeable, fixed
from campaigns.treasure.settings import SETTINGS
from sheets.models import Deck

DECK = ArchiveTable(
    "deck.jsonl",
    Deck,
    "id",
    fixed("id")
    | changeable("loot_gold stash_gold")
    | {"loot_gear": GearJson(), "stash_gear": GearJson()}
    | {"customs": CodecJson(lambda known, row: SETTINGS)},
    max_rows=1,
)
