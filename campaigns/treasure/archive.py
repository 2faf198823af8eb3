"""The gold piles and treasure settings in a campaign's archive."""

from campaigns.engine.archive_columns import Coded
from campaigns.engine.archive_tables import ArchiveTable, changeable, fixed
from campaigns.treasure.settings import CUSTOMS
from sheets.models import Deck

DECK = ArchiveTable(
    "deck.jsonl",
    Deck,
    "id",
    fixed("id")
    | changeable("loot_gold stash_gold")
    | {"customs": Coded(lambda known, row: CUSTOMS)},
    most_rows=1,
)
