"""The campaign's lock, under which every change to a campaign is made and announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from campaigns.engine.db import transactions
from campaigns.engine.db.moments import pinned
from campaigns.engine.db.notifications import notify
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.stamps import campaign_version, stamping
from campaigns.engine.snapshots import Cache, Kept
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
        state, before = State(campaign), campaign_version(campaign)
        with stamping(campaign) as stamper, pinned(campaign):
            yield state
        if not state.changed:
            return
        updated = campaign_version(campaign) != before
        stamper.renew(Campaign)
        campaign.save(update_fields=["revision", "played_at", "stamps"])
        with pinned(campaign):
            state.refresh_snapshot()
        stored = (updated and read_campaign(key)) or campaign
        commit = Commit(before, stored, tuple(state.entries))
        COMMITS.put(key, Kept(campaign_version(campaign), commit, _COMMIT_BYTES))
        notify(f"{key}:{campaign_version(campaign)}")
