"""The trackers in a campaign's archive."""

from campaigns.engine.archive_tables import REMOVABLE, ArchiveTable, changeable, fixed
from campaigns.trackers.models import Tracker

TRACKERS = ArchiveTable(
    "trackers.jsonl",
    Tracker,
    "campaign",
    REMOVABLE
    | fixed("campaign_id kind")
    | changeable("name secret started length filled note table"),
    max_rows=200_000,
    optional=True,
)
