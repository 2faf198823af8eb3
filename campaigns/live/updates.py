"""Subscriptions, and their updates from one moment of a campaign. These are made in a thread."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpResponse
from django.urls import reverse

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.transactions import QueryNeeded, read_snapshot, without_queries
from campaigns.engine.lock import own_commit, version_of
from campaigns.engine.selectors.log import (
    PAGE,
    Mark,
    amended_by,
    entry_views,
    may_read,
    newest_entry,
    newest_page,
)
from campaigns.engine.state import read_campaign
from campaigns.engine.viewer import Viewer
from campaigns.live import digests, drawing
from campaigns.live.diff import FragmentHashes, diff
from campaigns.live.panels import LivePage, Panel, panels_of
from campaigns.live.selectors import authors, viewers_of
from campaigns.models import Campaign, Entry
from rules.refusal import NotFound


@dataclass(frozen=True, slots=True)
class Subscription:
    """Who is watching what. Django has checked it, and each update checks it again."""

    campaign: str
    # Both are None for a public viewer, whose page checks its own key.
    member: str | None
    account: str | None
    page: LivePage


class PanelState(NamedTuple):
    # Of its inputs.
    version: int | None
    digest: str
    hashes: FragmentHashes


@dataclass(frozen=True, slots=True)
class ClientState:
    """What a screen shows. Until its first update, only `shown` is known."""

    # The digests of its panels and its log, joined by dots.
    shown: str = ""
    # Of the campaign.
    version: str | None = None
    referee: bool = False
    authors: int = 0
    newest: Mark = field(default_factory=Mark)
    panels: dict[str, PanelState] = field(default_factory=dict)


class AuthorisedStream(HttpResponse):
    """Has the ASGI application serve the stream. This response itself is never sent.

    A view that streamed would hold a thread and a database connection for as long as it lasted.
    """

    status_code = 204

    def __init__(self, subscription: Subscription, shown: str) -> None:
        super().__init__()
        self.subscription, self.client_state = subscription, ClientState(shown[:1000])


@dataclass
class Update:
    client: ClientState = ClientState()
    # Whole panels or fragments of them, each to replace the element with its id.
    panels: list[str] = field(default_factory=list)
    # Oldest first: new entries, then older ones that read differently now.
    entries: list[str] = field(default_factory=list)
    amended: list[str] = field(default_factory=list)
    # `entries` is the whole newest page of the log, and `more` is the cursor for the next.
    afresh: bool = False
    more: str | None = None
    # The viewer can no longer see this page, and should go here.
    leave_for: str | None = None

    def message(self) -> dict[str, object]:
        """For `static/js/stream.js`."""
        sent = {"panels": self.panels, "entries": self.entries, "amended": self.amended}
        paging = {"afresh": True, "more": self.more} if self.afresh else {}
        return {**sent, **paging, "shown": self.client.shown}


RefreshRequest = tuple[Subscription, ClientState]
_ENTRIES = Prepared(
    lambda key, start: Entry.objects.filter(campaign=key, number__gte=start).order_by("number")
)


def updates(key: str, requests: Sequence[RefreshRequest], announced: str = "") -> list[Update]:
    """One for each request. `announced` is the campaign's version in its last notification."""
    commit = own_commit(key, announced)
    if commit and all(client.version == commit.before for _, client in requests):
        # A query might meet a later commit, and mix two moments.
        with suppress(QueryNeeded), without_queries():
            moment = _Moment(commit.campaign)
            return [moment.update(*request, commit.entries) for request in requests]
    with read_snapshot():
        if (campaign := read_campaign(key)) is None:
            return [_unseated(subscription) for subscription, _ in requests]
        moment, recent = _Moment(campaign), _recent(campaign, [client for _, client in requests])
        return [moment.update(one, client, _since(client, recent)) for one, client in requests]


def _recent(campaign: Campaign, clients: Sequence[ClientState]) -> list[Entry]:
    """From the oldest that is some screen's newest, and at most a page."""
    if not (marks := [client.newest.number for client in clients if client.version]):
        return []
    start = max(min(marks), campaign.revision - PAGE)
    return _ENTRIES(campaign.id, start)


def _since(client: ClientState, recent: list[Entry]) -> list[Entry] | None:
    """None if the screen's log does not join up with these, as after a restore."""
    ids = [entry.id for entry in recent]
    if client.newest.id in ids:
        return recent[ids.index(client.newest.id) + 1 :]
    is_first = client.version and not client.newest.id and recent and recent[0].number == 1
    return recent if is_first else None


def _redirect(subscription: Subscription, *, to: str) -> Update:
    """A public page reloads, since its browser may be signed in as the referee."""
    return Update(leave_for=to if subscription.member else subscription.page.path)


def _unseated(subscription: Subscription) -> Update:
    return _redirect(subscription, to=reverse("seat", args=[subscription.campaign]))


class _Moment:
    def __init__(self, campaign: Campaign) -> None:
        self._version = version_of(campaign)
        self._viewers = {} if campaign.removed_at else viewers_of(campaign)

    def update(
        self, subscription: Subscription, client: ClientState, new: Sequence[Entry] | None
    ) -> Update:
        viewer, account = self._viewers.get(subscription.member or ""), subscription.account
        if viewer is None or viewer.member.removed or viewer.member.account_id != account:
            return _unseated(subscription)
        update = Update()
        try:
            panels = {
                panel.template: _refresh_panel(viewer, panel, client, update)
                for panel in panels_of(viewer, subscription.page)
            }
        except NotFound:
            return _redirect(subscription, to=viewer.url("table"))
        # A change of role changes the whole log.
        if new is None or client.referee != viewer.referee:
            newest = _restart_log(viewer, client, update)
        else:
            newest = _continue_log(viewer, client, update, new)
        shown = digests.joined((panel.digest for panel in panels.values()), viewer, newest)
        log = (viewer.referee, hash(authors(viewer)), newest)
        update.client = ClientState(shown, self._version, *log, panels)
        return update


def _refresh_panel(viewer: Viewer, panel: Panel, client: ClientState, update: Update) -> PanelState:
    old, version = client.panels.get(panel.template), drawing.version_of(viewer, panel)
    if old and version is not None and version == old.version:
        return old
    drawn = drawing.draw(viewer, panel, version)
    if drawn.digest in client.shown:
        hashes = old.hashes if old else drawn.hashes()
    else:
        hashes, changed = diff(drawn.fragment, drawn.rendered, old.hashes if old else b"")
        update.panels += changed
    return PanelState(version, drawn.digest, hashes)


def _continue_log(
    viewer: Viewer, client: ClientState, update: Update, new: Sequence[Entry]
) -> Mark:
    readable = [entry for entry in new if may_read(entry, viewer.member)]
    added = entry_views(viewer, readable)
    amended = entry_views(viewer, (older for entry in readable for older in amended_by(entry)))
    if client.authors != hash(authors(viewer)):
        amended += tuple(entry for entry in newest_page(viewer).entries if entry not in added)
    update.entries = drawing.render_entries(viewer, added)
    update.amended = drawing.render_entries(viewer, amended)
    return Mark(readable[-1].number, readable[-1].id) if readable else client.newest


def _restart_log(viewer: Viewer, client: ClientState, update: Update) -> Mark:
    newest = newest_entry(viewer)
    if digests.log_digest(viewer, newest) not in client.shown:
        log = newest_page(viewer)
        update.entries = drawing.render_entries(viewer, log.entries[::-1])
        update.afresh, update.more = True, log.more
    return newest
