"""The dates and their answers in a campaign's archive."""

from campaigns.engine.archive_tables import REMOVABLE, ArchiveTable, changeable, fixed
from campaigns.schedule.models import DateAnswer, SessionDate

DATES = ArchiveTable(
    "dates.jsonl",
    SessionDate,
    "campaign",
    REMOVABLE | fixed("campaign_id") | changeable("starts_at minutes time_zone place settled"),
    max_rows=200_000,
    optional=True,
)
ANSWERS = ArchiveTable(
    "date-answers.jsonl",
    DateAnswer,
    "date__campaign",
    REMOVABLE | fixed("date_id member_id") | changeable("answer"),
    max_rows=500_000,
    optional=True,
)
