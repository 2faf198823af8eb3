"""Stamps, by which any process can tell what it has read of a campaign is still current.

A campaign's row holds a random stamp for each table. Every statement that writes under the
campaign's lock renews its table's, whether or not the ledger logs it. Being random, a stamp never
comes round again after a rollback or a restore, as a counter would.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Model

from campaigns.models import Campaign
from campaigns.models.table import EVERY_TABLE, new_stamps
from sheets.ids import new_id

_READ = re.compile(r"\(*SELECT |(RELEASE |ROLLBACK TO )?SAVEPOINT ")
_WRITE = re.compile(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(\w+)"')
# Past this many, it is as quick to read the whole table again.
_MAX_ROWS = 20


class Stamp(NamedTuple):
    now: str
    # If the last transaction only updated a few rows: the stamp before it, and their ids.
    before: str | None = None
    rows: Sequence[str] = ()


def stamp_of(campaign: Campaign, model: type[Model]) -> Stamp:
    return _stamp(campaign.stamps, model._meta.db_table)


def campaign_version(campaign: Campaign) -> str:
    """It changes with every write, secret or not, so no viewer is given it."""
    return stamp_of(campaign, Campaign).now


def lineage(campaign: Campaign) -> str:
    """It changes when anything may have, as at a restore."""
    return _stamp(campaign.stamps, EVERY_TABLE).now


def _stamp(stamps: dict[str, Any], table: str) -> Stamp:
    return Stamp(*stamps.get(table) or stamps[EVERY_TABLE])


class Stamper:
    """One of Django's execute wrappers. It replaces `campaign.stamps` at each write."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._at_lock = campaign, campaign.stamps

    def __call__(self, execute: Callable[..., object], sql: str, values: Any, *rest: Any) -> object:
        if write := _WRITE.match(sql):
            of_one_row = sql.startswith("UPDATE") and sql.endswith(f'WHERE "{write[1]}"."id" = %s')
            self._renew(write[1], values[-1] if of_one_row else None)
        elif not _READ.match(sql):
            self._campaign.stamps = new_stamps()
        return execute(sql, values, *rest)

    def renew(self, model: type[Model]) -> None:
        self._renew(model._meta.db_table, None)

    def _renew(self, table: str, row: str | None) -> None:
        first, last = _stamp(self._at_lock, table), _stamp(self._campaign.stamps, table)
        so_far = Stamp(last.now, last.now) if last.now == first.now else last
        rows = tuple(dict.fromkeys((*so_far.rows, row or "")))
        listed = row and so_far.before == first.now and len(rows) <= _MAX_ROWS
        stamp = Stamp(new_id(), first.now, rows) if listed else Stamp(new_id())
        self._campaign.stamps = {**self._campaign.stamps, table: stamp}


@contextmanager
def stamping(campaign: Campaign) -> Iterator[Stamper]:
    stamper = Stamper(campaign)
    with connection.execute_wrapper(stamper):
        yield stamper


def renew_stamp(model: type[Model]) -> None:
    """For PostgreSQL's COPY, which Django does not show to execute wrappers."""
    for wrapper in connection.execute_wrappers:
        if isinstance(wrapper, Stamper):
            wrapper.renew(model)
