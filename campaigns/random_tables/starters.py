"""The random tables of a new campaign."""

from campaigns.models import Campaign, Shelved
from rules.random_tables.starters import starter_tables
from rules.random_tables.table import CODEC, SHELF


def starter_rows(campaign: Campaign) -> list[Shelved]:
    """Not yet saved."""
    return [
        Shelved(campaign=campaign, shelf=SHELF, key=key, data=CODEC.dump(table))
        for key, table in starter_tables().items()
    ]
