"""What a new campaign's library starts with."""

from campaigns.engine.db.bulk import insert_new
from campaigns.models import Campaign, Shelved
from rules.games import all_games
from rules.random_tables.starters import starter_tables
from rules.random_tables.table import CODEC, SHELF


def starter_rows(campaign: Campaign) -> list[Shelved]:
    """Not yet saved."""
    return [
        Shelved(campaign=campaign, shelf=SHELF, key=key, data=CODEC.dump(table))
        for key, table in starter_tables().items()
    ]


def stock_the_library(campaign: Campaign) -> None:
    things = (
        Shelved(campaign=campaign, shelf=shelf.key, key=key, data=shelf.codec.dump(thing))
        for shelf in all_games()[campaign.game].shelves
        for key, thing in shelf.starters().items()
    )
    insert_new(Shelved, [*things, *starter_rows(campaign)])
