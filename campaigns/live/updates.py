"""One reading of a campaign, drawn for everyone who is watching it. This part runs in a thread."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from django.urls import reverse

from campaigns.engine.db import transactions
from campaigns.engine.played import Played
from campaigns.engine.selectors.log import PAGE, amended_by, entry_views, newest_page
from campaigns.engine.selectors.public import onlooking
from campaigns.engine.state import State, entries_after, read_campaign
from campaigns.engine.viewer import Sight, all_sights
from campaigns.live.dependencies import watched, with_grounds
from campaigns.live.diff import Marks, mend, redraw
from campaigns.live.fragments import Scope
from campaigns.live.panels import Aside, LivePage, Outward, Panel, draw_entries, panels_of
from campaigns.models import Entry
from rules.refusal import NotFound


@dataclass(frozen=True, slots=True)
class Watch:
    """Who is watching what. Django has checked it, and each update checks it again."""

    campaign: str
    # Both are None for an onlooker, whose page checks its own key.
    member: str | None
    account: str | None
    page: LivePage


class Shown(NamedTuple):
    name: str
    marks: Marks
    # For an `Aside`, the creatures whose sheets it read. None if any move could change it.
    grounds: tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class Seen:
    """How far a stream has got. A change of role changes the whole log, so it starts afresh."""

    revision: int
    referee: bool
    panels: tuple[Shown, ...]
    # What has changed since, if it is nothing but sheets and the scene.
    played: Played | None = None


@dataclass(frozen=True)
class Update:
    seen: Seen | None = None
    # Whole panels or parts of them, each to take the place of the element with its id.
    panels: list[str] = field(default_factory=list)
    # Oldest first: new entries, then older ones that they amended.
    entries: list[str] = field(default_factory=list)
    amended: list[str] = field(default_factory=list)
    # `entries` is the whole newest page of the log, and this is the entry to page on from.
    afresh: bool = False
    more: str | None = None
    # The viewer can no longer see this page, and should go here.
    leave_for: str | None = None


Ask = tuple[Watch, Seen | None]


def updates(campaign_id: str, asks: Iterable[Ask]) -> dict[Ask, Update]:
    wanted = set(asks)
    with transactions.one_moment():
        campaign = read_campaign(campaign_id)
        if campaign is None or campaign.removed_at:
            return {ask: _unseated(ask[0]) for ask in wanted}
        state = State(campaign, watched(campaign.game))
        oldest = min((seen.revision for _, seen in wanted if seen), default=campaign.revision)
        since = max(oldest, campaign.revision - PAGE)
        recent = entries_after(campaign, since) if since < campaign.revision else []
        sights = all_sights(state)
        if any(watch.member is None for watch, _ in wanted):
            sights[""] = onlooking(state)
        return {ask: _update(sights.get(ask[0].member or ""), *ask, recent) for ask in wanted}


def _turned_away(watch: Watch, *, to: str) -> Update:
    """An onlooker's page reloads, since its browser may be signed in as the referee."""
    return Update(leave_for=to if watch.member else watch.page.path)


def _unseated(watch: Watch) -> Update:
    return _turned_away(watch, to=reverse("seat", args=[watch.campaign]))


def _update(sight: Sight | None, watch: Watch, seen: Seen | None, recent: list[Entry]) -> Update:
    if sight is None or sight.member.removed or sight.member.account_id != watch.account:
        return _unseated(watch)
    try:
        shown, changed = _panels(sight, watch.page, seen)
    except NotFound:
        return _turned_away(watch, to=sight.root)
    now = Seen(sight.state.campaign.revision, sight.member.referee, shown)
    # A restored backup can take the revision backwards.
    if seen is None or seen.referee != now.referee or not 0 <= now.revision - seen.revision <= PAGE:
        log = newest_page(sight)
        newest: list[str] = list(draw_entries(sight, log.entries[::-1]))
        return Update(now, changed, newest, afresh=True, more=log.more)
    new = [entry for entry in recent if entry.number > seen.revision]
    amended = [older for entry in new for older in amended_by(entry)]
    return Update(
        now,
        changed,
        list(draw_entries(sight, entry_views(sight, new))),
        list(draw_entries(sight, entry_views(sight, amended))),
    )


def _panels(sight: Sight, page: LivePage, seen: Seen | None) -> tuple[tuple[Shown, ...], list[str]]:
    before = {one.name: one for one in seen.panels} if seen else {}
    played = seen.played if seen else None
    shown, changed = [], []
    for panel in panels_of(sight, page):
        now, html = _panel(sight, panel, before.get(panel.name), played)
        shown.append(now)
        changed += html
    return tuple(shown), changed


def _panel(
    sight: Sight, panel: Panel, old: Shown | None, played: Played | None
) -> tuple[Shown, list[str]]:
    name, view, grounds = panel.name, panel.view, None
    if isinstance(view, Aside):
        if old and played and old.grounds is not None and played.creatures.isdisjoint(old.grounds):
            return old, []
        view, grounds = with_grounds(view.view)
    elif isinstance(view, Outward):
        if old and played and not played.outwardly and view.of not in played.creatures:
            parts = view.close_ups(played.creatures, Scope(sight.root, name))
            marks, html = mend(parts if played.creatures else (), old.marks)
            return Shown(name, marks, None), html
        view = view.view()
    marks, html = redraw(panel.part(sight, view), old and old.marks, trusting=played is not None)
    return Shown(name, marks, grounds), html
