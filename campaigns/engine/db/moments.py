"""Telling whether all that has been read of a campaign is of one moment, and so may be kept.

Under the lock or in a read transaction it is. Any other request may overlap a commit, and read
some rows from before it and some from after.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.stamps import campaign_version
from campaigns.models import Campaign

_STAMPS = Prepared(lambda key: Campaign.objects.filter(id=key).values_list("stamps"))


class _Known(threading.local):
    # The campaign's row that a transaction is holding still.
    pinned: Campaign | None = None
    # The row that was found current after this thread's last query.
    checked: Campaign | None = None


_known = _Known()


@contextmanager
def pinned(campaign: Campaign) -> Iterator[None]:
    """The caller sees to it that no other commit can be read."""
    outer, _known.pinned = _known.pinned, campaign
    try:
        yield
    finally:
        _known.pinned = outer


def is_one_moment(campaign: Campaign) -> bool:
    """It takes a query only if there has been one since this was last asked."""
    if campaign is not _known.pinned and campaign is not _known.checked:
        stored = [Campaign(stamps=stamps) for (stamps,) in _STAMPS.values(campaign.id)]
        if not stored or campaign_version(stored[0]) != campaign_version(campaign):
            return False
        _known.checked = campaign
    return True


def watch_queries(connection: Any, **signal: object) -> None:
    """For the signal `connection_created`."""
    if _uncheck not in connection.execute_wrappers:
        # Django takes its own temporary wrappers off the end.
        connection.execute_wrappers.insert(0, _uncheck)


def _uncheck(execute: Callable[..., object], *query: object) -> object:
    _known.checked = None
    return execute(*query)
