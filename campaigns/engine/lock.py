"""The campaign's lock, under which every change to a campaign is made and announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from campaigns.engine.db import transactions
from campaigns.engine.db.notifications import notify
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.stamps import stamp_of, stamping
from campaigns.engine.snapshots import Cache
from campaigns.engine.state import State, read_campaign
from campaigns.models import Campaign, Entry
from rules.refusal import NotFound

_LOCKED = Prepared(lambda key: Campaign.objects.select_for_update(no_key=True).filter(id=key))
COMMITS = Cache(megabytes=2)
_COMMIT_BYTES = 20_000


class Commit(NamedTuple):
    """What one transaction left, for the process that made it to push without a query."""

    # The version that it began from.
    before: str
    campaign: Campaign
    entries: tuple[Entry, ...]


def version_of(campaign: Campaign) -> str:
    """It changes with every write, secret or not, so no viewer is given it."""
    return stamp_of(campaign, Campaign).now


def own_commit(campaign: str, version: str) -> Commit | None:
    """Ask only for a version that has been announced, since it may have been rolled back."""
    kept = COMMITS.get(campaign)
    return kept.value if kept and kept.inputs == version else None


@contextmanager
def lock_campaign(key: str) -> Iterator[State]:
    """One writer at a time for each campaign. Every process is notified after the commit."""
    with transactions.write_transaction():
        if (campaign := _LOCKED.first(key)) is None:
            raise NotFound("There is no such campaign, or you are not at its table.")
        state, before = State(campaign), version_of(campaign)
        with stamping(campaign) as stamper:
            yield state
        if not state.changed:
            return
        updated = version_of(campaign) != before
        stamper.renew(Campaign)
        campaign.save(update_fields=["revision", "played_at", "stamps"])
        state.refresh_snapshot()
        stored = (updated and read_campaign(key)) or campaign
        commit = Commit(before, stored, tuple(state.entries))
        COMMITS.put(key, version_of(campaign), commit, _COMMIT_BYTES)
        notify(f"{key}:{version_of(campaign)}")
