"""A campaign's stored tables, for the gate and the projection."""

import json
from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.models import Campaign, Shelved
from rules.cache import cached
from rules.random_tables.table import CODEC, SHELF, RandomTable, name_key
from rules.refusal import NotFound, version_of

MAX_TABLES = 500


def rows_of(campaign: str) -> QuerySet[Shelved]:
    return Shelved.objects.filter(campaign=campaign, shelf=SHELF, removed=False)


def tables_of(campaign: Campaign) -> Mapping[str, RandomTable]:
    """By id, in the order of their names."""
    return _read(campaign.id, campaign.library_stamp)


@cached(megabytes=200)
def _read(campaign: str, stamp: str) -> Mapping[str, RandomTable]:
    tables = {key: CODEC.load(data) for key, data in rows_of(campaign).values_list("key", "data")}
    return dict(sorted(tables.items(), key=lambda pair: (name_key(pair[1].name), pair[0])))


def find_table(campaign: Campaign, wanted: str) -> tuple[str, RandomTable]:
    """By its id, or else by its name."""
    tables = tables_of(campaign)
    named = (key for key, table in tables.items() if name_key(table.name) == name_key(wanted))
    key = wanted if wanted in tables else next(named, None)
    if key is None:
        raise NotFound("There is no such table.", field="table")
    return key, tables[key]


def version(table: RandomTable) -> str:
    return version_of(json.dumps(CODEC.dump(table), sort_keys=True))
