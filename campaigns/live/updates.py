"""Subscriptions, and their updates from one moment of a campaign. These are made in a thread."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpResponse
from django.urls import reverse

from campaigns.engine.db.moments import pinned
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.stamps import campaign_version, lineage
from campaigns.engine.db.transactions import QueryNeeded, read_snapshot, without_queries
from campaigns.engine.lock import own_commit
from campaigns.engine.selectors.log import PAGE, amended_by, entry_views, may_read
from campaigns.engine.selectors.newest import entries_since, newest_entry, newest_page
from campaigns.engine.state import read_campaign
from campaigns.engine.viewer import Viewer
from campaigns.live import digests, drawing
from campaigns.live.diff import FragmentHashes, diff
from campaigns.live.panels import LivePage, Panel, panels_of
from campaigns.live.selectors import viewers_of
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
    # The server has been upgraded under the page, which must load again.
    outdated: bool = False


class PanelState(NamedTuple):
    inputs: int | None
    digest: str
    hashes: FragmentHashes


@dataclass(frozen=True, slots=True)
class ClientState:
    """What a screen shows. Until its first update, only `shown` is known."""

    # The digests of its panels and its log, and the id of its newest entry, joined by dots.
    shown: str = ""
    # Of the campaign.
    version: str | None = None
    revision: int = 0
    # Its log can be continued only while this is the same.
    basis: object = None
    # The id of its newest entry.
    newest: str = ""
    panels: dict[str, PanelState] = field(default_factory=dict)
    # Nothing is remembered of a page that polls, so the hashes of its fragments are not made.
    polls: bool = False

    @classmethod
    def showing(cls, shown: str, *, polls: bool = False) -> "ClientState":
        return cls(shown[:1000], polls=polls)


class AuthorisedStream(HttpResponse):
    """Has the ASGI application serve the stream. This response itself is never sent.

    A view that streamed would hold a thread and a database connection for as long as it lasted.
    """

    status_code = 204

    def __init__(self, subscription: Subscription, shown: str) -> None:
        super().__init__()
        self.subscription, self.client_state = subscription, ClientState.showing(shown)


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

    @property
    def has_news(self) -> bool:
        return bool(self.leave_for or self.afresh or self.panels or self.entries or self.amended)

    def message(self) -> dict[str, object]:
        """For `static/js/connection.js`."""
        if self.leave_for:
            return {"leave": self.leave_for}
        sent = {"panels": self.panels, "entries": self.entries, "amended": self.amended}
        paging = {"afresh": True, "more": self.more} if self.afresh else {}
        return {**sent, **paging, "shown": self.client.shown}


RefreshRequest = tuple[Subscription, ClientState]
_ENTRIES_AFTER = Prepared(
    lambda key, start: Entry.objects.filter(campaign=key, number__gt=start).order_by("number")
)


def updates(key: str, requests: Sequence[RefreshRequest], announced: str = "") -> list[Update]:
    """One for each request. `announced` is the campaign's version in its last notification."""
    commit = own_commit(key, announced)
    if commit and all(client.version == commit.before for _, client in requests):
        # A query might meet a later commit, and mix two moments.
        with suppress(QueryNeeded), without_queries():
            return _Moment(commit.campaign, commit.entries).updates(requests)
    with read_snapshot():
        if (campaign := read_campaign(key)) is None:
            return [_unseated(subscription) for subscription, _ in requests]
        oldest = min((c.revision for _, c in requests if c.version), default=campaign.revision)
        start = max(oldest, campaign.revision - PAGE)
        recent = _ENTRIES_AFTER(key, start) if start < campaign.revision else []
        return _Moment(campaign, recent).updates(requests)


def _redirect(subscription: Subscription, *, to: str) -> Update:
    """A public page reloads, since its browser may be signed in as the referee."""
    return Update(leave_for=to if subscription.member else subscription.page.path)


def _unseated(subscription: Subscription) -> Update:
    return _redirect(subscription, to=reverse("seat", args=[subscription.campaign]))


class _Moment:
    """A campaign as one commit left it, with its latest entries."""

    def __init__(self, campaign: Campaign, recent: Sequence[Entry]) -> None:
        self._campaign, self._recent = campaign, recent

    def updates(self, requests: Sequence[RefreshRequest]) -> list[Update]:
        with pinned(self._campaign):
            viewers = {} if self._campaign.removed_at else viewers_of(self._campaign)
            return [self._update(viewers.get(one.member or ""), one, c) for one, c in requests]

    def _update(self, viewer: Viewer | None, watching: Subscription, client: ClientState) -> Update:
        if viewer is None or viewer.member.removed or viewer.member.account_id != watching.account:
            return _unseated(watching)
        if watching.outdated:
            return _redirect(watching, to=watching.page.path or viewer.url("table"))
        if address := watching.page.moved_to(viewer):
            return _redirect(watching, to=address)
        update, campaign = Update(), self._campaign
        try:
            panels = {
                panel.template: _refresh_panel(viewer, panel, client, update)
                for panel in panels_of(viewer, watching.page)
            }
        except NotFound:
            return _redirect(watching, to=viewer.url("table"))
        # A restore or a change of role changes the whole log.
        basis = (lineage(campaign), viewer.referee)
        if basis == client.basis and campaign.revision - client.revision <= PAGE:
            new = [entry for entry in self._recent if entry.number > client.revision]
            newest = _continue_log(viewer, client, update, new) or client.newest
        else:
            newest = _resume_log(viewer, client, update)
        update.client = ClientState(
            shown=digests.joined((panel.digest for panel in panels.values()), viewer, newest),
            version=campaign_version(campaign),
            revision=campaign.revision,
            basis=basis,
            newest=newest,
            panels=panels,
        )
        return update


def _refresh_panel(viewer: Viewer, panel: Panel, client: ClientState, update: Update) -> PanelState:
    old, read = client.panels.get(panel.template), drawing.inputs_hash(viewer, panel)
    if old and read is not None and read == old.inputs:
        return old
    drawn = drawing.draw(viewer, panel, read)
    if drawn.digest in client.shown:
        hashes = old.hashes if old else b"" if client.polls else drawn.hashes()
    else:
        hashes, changed = diff(drawn.fragment, drawn.rendered, old.hashes if old else b"")
        update.panels += changed
    return PanelState(read, drawn.digest, hashes)


def _continue_log(viewer: Viewer, client: ClientState, update: Update, new: Sequence[Entry]) -> str:
    """Returns the id of the last entry added, if any is."""
    readable = [entry for entry in new if may_read(entry, viewer.member)]
    added = entry_views(viewer, readable)
    amended = entry_views(viewer, (older for entry in readable for older in amended_by(entry)))
    if digests.authors_digest(viewer) not in client.shown:
        amended += tuple(entry for entry in newest_page(viewer).entries if entry not in added)
    update.entries = drawing.render_entries(viewer, added)
    update.amended = drawing.render_entries(viewer, amended)
    return readable[-1].id if readable else ""


def _resume_log(viewer: Viewer, client: ClientState, update: Update) -> str:
    """From the screen's digests alone. If what it missed does not join up, it starts afresh."""
    known = digests.newest_in(client.shown, viewer)
    if known is not None and (missed := entries_since(viewer, known)) is not None:
        return _continue_log(viewer, client, update, missed) or known
    log = newest_page(viewer)
    update.entries = drawing.render_entries(viewer, log.entries[::-1])
    update.afresh, update.more = True, log.more
    return newest_entry(viewer)
