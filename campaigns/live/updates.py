"""Subscriptions, and their updates from one read of a campaign. These are computed in a thread."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpResponse
from django.urls import reverse

from campaigns.engine.db import transactions
from campaigns.engine.move_notifications import Played
from campaigns.engine.selectors.log import PAGE, amended_by, entry_views, newest_page
from campaigns.engine.state import entries_after, read_campaign
from campaigns.engine.viewer import Viewer
from campaigns.live.dependencies import with_dependencies
from campaigns.live.diff import FragmentHashes, diff, patch
from campaigns.live.fragments import Scope
from campaigns.live.panels import Aside, LivePage, Outward, Panel, panels_of, render_entries
from campaigns.live.selectors import viewers_of
from campaigns.models import Entry
from rules.refusal import NotFound


@dataclass(frozen=True, slots=True)
class Subscription:
    """Who is watching what. Django has checked it, and each update checks it again."""

    campaign: str
    # Both are None for a public viewer, whose page checks its own key.
    member: str | None
    account: str | None
    page: LivePage


class AuthorisedStream(HttpResponse):
    """Has the ASGI application serve the stream. This response itself is never sent.

    A view that streamed would hold a thread and a database connection for as long as it lasted.
    """

    status_code = 204

    def __init__(self, subscription: Subscription) -> None:
        super().__init__()
        self.subscription = subscription


class PanelState(NamedTuple):
    name: str
    hashes: FragmentHashes
    # For an `Aside`, the creatures whose sheets it read. None if any move could change it.
    dependencies: tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class ClientState:
    """How far a stream has got. A change of role changes the whole log, so it starts afresh."""

    revision: int
    referee: bool
    panels: tuple[PanelState, ...]
    # What has changed since, if it is nothing but sheets and the scene.
    played: Played | None = None


@dataclass(frozen=True)
class Update:
    client: ClientState | None = None
    # Whole panels or fragments of them, each to replace the element with its id.
    panels: list[str] = field(default_factory=list)
    # Oldest first: new entries, then older ones that they amended.
    entries: list[str] = field(default_factory=list)
    amended: list[str] = field(default_factory=list)
    # `entries` is the whole newest page of the log, and `more` is the cursor for the next.
    afresh: bool = False
    more: str | None = None
    # The viewer can no longer see this page, and should go here.
    leave_for: str | None = None


RefreshRequest = tuple[Subscription, ClientState | None]


def updates(campaign_id: str, requests: Iterable[RefreshRequest]) -> dict[RefreshRequest, Update]:
    wanted = set(requests)
    with transactions.read_snapshot():
        campaign = read_campaign(campaign_id)
        if campaign is None or campaign.removed_at:
            return {request: _unseated(request[0]) for request in wanted}
        revision = campaign.revision
        oldest = min((client.revision for _, client in wanted if client), default=revision)
        recent = entries_after(campaign, max(oldest, revision - PAGE)) if oldest < revision else []
        viewers = viewers_of(campaign)
        return {
            (one, client): _update(viewers.get(one.member or ""), one, client, revision, recent)
            for one, client in wanted
        }


def _redirect(subscription: Subscription, *, to: str) -> Update:
    """A public page reloads, since its browser may be signed in as the referee."""
    return Update(leave_for=to if subscription.member else subscription.page.path)


def _unseated(subscription: Subscription) -> Update:
    return _redirect(subscription, to=reverse("seat", args=[subscription.campaign]))


def _update(
    viewer: Viewer | None,
    subscription: Subscription,
    client: ClientState | None,
    revision: int,
    recent: list[Entry],
) -> Update:
    if viewer is None or viewer.member.removed or viewer.member.account_id != subscription.account:
        return _unseated(subscription)
    try:
        shown, changed = _panels(viewer, subscription.page, client)
    except NotFound:
        return _redirect(subscription, to=viewer.url("table"))
    now = ClientState(revision, viewer.referee, shown)
    # A restored backup can take the revision backwards.
    if not client or client.referee != now.referee or not 0 <= revision - client.revision <= PAGE:
        log = newest_page(viewer)
        newest = render_entries(viewer, log.entries[::-1])
        return Update(now, changed, newest, afresh=True, more=log.more)
    new = [entry for entry in recent if entry.number > client.revision]
    amended = [older for entry in new for older in amended_by(entry)]
    added = render_entries(viewer, entry_views(viewer, new))
    return Update(now, changed, added, render_entries(viewer, entry_views(viewer, amended)))


def _panels(
    viewer: Viewer, page: LivePage, client: ClientState | None
) -> tuple[tuple[PanelState, ...], list[str]]:
    before = {one.name: one for one in client.panels} if client else {}
    played = client.played if client else None
    shown, changed = [], []
    for panel in panels_of(viewer, page):
        now, html = _panel(viewer, panel, before.get(panel.name), played)
        shown.append(now)
        changed += html
    return tuple(shown), changed


def _panel(
    viewer: Viewer, panel: Panel, old: PanelState | None, played: Played | None
) -> tuple[PanelState, list[str]]:
    name, view, dependencies = panel.name, panel.view, None
    if isinstance(view, Aside):
        read = old.dependencies if old else None
        if old and played and read is not None and played.creatures.isdisjoint(read):
            return old, []
        view, dependencies = with_dependencies(view.view)
    elif isinstance(view, Outward):
        if old and played and not played.outwardly and view.of not in played.creatures:
            fragments = view.close_ups(played.creatures, Scope(viewer.campaign_id, name))
            hashes, html = patch(fragments if played.creatures else (), old.hashes)
            return PanelState(name, hashes, None), html
        view = view.view()
    fragment = panel.fragment(viewer, view)
    hashes, html = diff(fragment, old and old.hashes, trust_hash=played is not None)
    return PanelState(name, hashes, dependencies), html
