from campaigns.engine.archive_tables import REMOVABLE, ArchiveTable, changeable, fixed
from tests.campaigns.plugin.weather.models import Storm

STORMS = ArchiveTable(
    "storms.jsonl",
    Storm,
    "campaign",
    REMOVABLE | fixed("campaign_id") | changeable("name hidden"),
    max_rows=1000,
    optional=True,
)
