"""The newest page of a viewer's log, which every page of play shows."""

from django.db.models import QuerySet

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.log import (
    PAGE,
    LogSlice,
    entry_views,
    log_page,
    page_of,
    readable_in,
    reader_of,
)
from campaigns.engine.snapshots import VIEWS
from campaigns.engine.viewer import Viewer
from campaigns.models import Entry


def _between(first: int, last: int, *reader: str) -> QuerySet[Entry]:
    return readable_in(*reader).filter(number__range=(first, last)).order_by("-number")


_PAGE = Prepared(lambda *args: _between(*args)[: PAGE + 1])
_NEWEST = Prepared(lambda *args: _between(*args).values_list("id")[:1])


def newest_page(viewer: Viewer) -> LogSlice:
    """As of the viewer's own moment. It is kept, and usually only has new entries added."""
    campaign, reader = viewer.state.campaign, reader_of(viewer.member)
    name = (LogSlice, viewer.cache_key)
    # An entry changes only with a later one that amends it, with the set-up, or as it is erased.
    basis = inputs.hash_of(viewer, (inputs.hour,))

    def read() -> LogSlice:
        kept = VIEWS.last(campaign, name)
        if kept and kept.inputs[0] == basis and kept.inputs[1] < campaign.revision:
            new = _PAGE(kept.inputs[1] + 1, campaign.revision, *reader)
            if not any(entry.amends_id for entry in new):
                entries = (*entry_views(viewer, new), *kept.value.entries)
                more = entries[PAGE - 1].id if entries[PAGE:] else kept.value.more
                return LogSlice(entries[:PAGE], more)
        return page_of(viewer, _PAGE(0, campaign.revision, *reader), PAGE)

    if viewer.state.changed:
        return log_page(viewer)
    return VIEWS.keep(campaign, name, (basis, campaign.revision), read, _weigh)


def _weigh(log: LogSlice) -> int:
    return sum(1000 + 4 * len(line.text) for entry in log.entries for line in entry.beats)


def newest_entry(viewer: Viewer) -> str:
    """The id of the last that they can read, as of the viewer's own moment."""
    found = _NEWEST.values(0, viewer.state.campaign.revision, *reader_of(viewer.member))
    return found[0][0] if found else ""


def entries_since(viewer: Viewer, known: str) -> list[Entry] | None:
    """Those that they can read after `known`, oldest first. "" is the start of the log.

    None if it is not on their newest page or just behind it. Secret entries count for nothing.
    """
    if known == newest_entry(viewer):
        return []
    found = _PAGE(0, viewer.state.campaign.revision, *reader_of(viewer.member))
    ids = [*(entry.id for entry in found), ""][: PAGE + 1]
    return found[: ids.index(known)][::-1] if known in ids else None
