"""The portraits in a campaign's archive. Their files are among the deck's pictures."""

from campaigns.engine.archive_tables import REMOVABLE, ArchiveTable, changeable, fixed
from sheets.models import Portrait

PORTRAITS = ArchiveTable(
    "portraits.jsonl",
    Portrait,
    "character__seat__campaign",
    REMOVABLE | fixed("character_id") | changeable("picture_id"),
    max_rows=500_000,
    optional=True,
)
