"""A campaign's navigation: its destinations, the tabs of Prepare, and pages that search finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaigns.engine.registries import SearchDocument
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import PARTY, Destination, destinations_of
from campaigns.live.panels import LivePage, Panel, sections_at
from campaigns.registry import Registry


@dataclass(frozen=True)
class MenuEntry:
    """A page, which search finds by these words. `shown` may read only what seldom changes."""

    label: str
    route: str
    about: str
    shown: Callable[[Viewer], object] = lambda viewer: True
    # Its place among the tabs of Prepare, lowest first, if it is one.
    tab: int | None = None


MENU: Registry[MenuEntry] = Registry()


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    current: bool = False
    # How many things there wait for this viewer's answer.
    waiting: int = 0


@dataclass(frozen=True)
class Nav:
    campaign: str
    links: tuple[Link, ...]


def is_referee(viewer: Viewer) -> bool:
    return viewer.referee


def referees_a_table(viewer: Viewer) -> bool:
    return viewer.referee and has_table(viewer)


def has_table(viewer: Viewer) -> bool:
    """For what means nothing to a character made without a table."""
    return not viewer.solo


def nav_panel(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("live/panels/nav.html", nav, (page.at, page.open_sheet), (inputs.statuses,))


def nav(viewer: Viewer, at: str, open_sheet: str | None = None) -> Nav:
    if open_sheet and not at:
        # A character can change hands while its sheet is open.
        own = open_sheet in viewer.plays and Destination.SHEET in destinations_of(viewer)
        at = Destination.SHEET if own else PARTY.for_viewer(viewer) or ""
    links = (
        Link(
            destination.capitalize(),
            url_of(viewer, destination),
            destination == at,
            sum(section.waiting(viewer) for section in sections_at(viewer, destination)),
        )
        for destination in destinations_of(viewer)
    )
    return Nav(viewer.campaign_name, tuple(links))


def url_of(viewer: Viewer, destination: Destination) -> str:
    if destination is Destination.PREPARE:
        return tabs(viewer)[0].url
    if destination is Destination.SHEET:
        own = own_characters(viewer)
        return viewer.url("sheet", own[0].id) if own else viewer.url("new_character")
    return viewer.url(destination.route)


def tabs(viewer: Viewer, path: str = "") -> list[Link]:
    entries = sorted((e for e in MENU if e.tab and e.shown(viewer)), key=lambda e: e.tab or 0)
    return [Link(e.label, url := viewer.url(e.route), url == path) for e in entries]


def searchable_pages(viewer: Viewer) -> Iterator[SearchDocument]:
    for entry in MENU:
        if entry.shown(viewer):
            url = viewer.url(entry.route)
            yield SearchDocument(f"go-{entry.route}", "go to", entry.label, url, (entry.about,))
