"""A campaign's navigation menu, and the registry of its entries."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Viewer
from campaigns.live.panels import LivePage, Panel
from campaigns.live.selectors import game_name
from campaigns.registry import Registry


class Menu(Enum):
    BAR = auto()
    # In the bar too, where the screen has room.
    WIDE_BAR = auto()
    # The rest are the groups under More.
    TABLE = auto()
    STORY = auto()
    GAME = auto()
    # Players are never shown this one.
    REFEREE = auto()


@dataclass(frozen=True)
class MenuEntry:
    """Its functions may read only what seldom changes: see `nav_panel`."""

    menu: Menu
    # Its place in that menu, lowest first.
    order: int
    label: str
    route: str
    about: str = ""
    shown: Callable[[Viewer], object] = lambda viewer: True
    hidden: Callable[[Viewer], object] = lambda viewer: False
    waiting: Callable[[Viewer], int] = lambda viewer: 0


MENU: Registry[MenuEntry] = Registry()


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    # What is there, for someone who has never been.
    about: str = ""
    # How many things there wait for this viewer's answer.
    waiting: int = 0


@dataclass(frozen=True)
class Nav:
    campaign: str
    first: tuple[Link, ...]
    # Beside the first ones where the screen has room.
    second: tuple[Link, ...]
    # All the rest, under headings.
    more: tuple[tuple[str, tuple[Link, ...]], ...]
    # The address of this page, if it is among the links.
    here: str

    @property
    def waiting(self) -> int:
        return sum(link.waiting for _, links in self.more for link in links)


def referees_a_table(viewer: Viewer) -> bool:
    return viewer.referee and has_table(viewer)


def is_homemade(viewer: Viewer) -> bool:
    return viewer.game.homemade


def has_table(viewer: Viewer) -> bool:
    """For entries that mean nothing to a character made without a table."""
    return not viewer.solo


def nav_panel(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("live/panels/nav.html", nav, (page.path,), (inputs.statuses,))


def nav(viewer: Viewer, here: str) -> Nav:
    links: dict[Menu, tuple[Link, ...]] = dict.fromkeys(Menu, ())
    for entry in sorted(MENU, key=lambda entry: entry.order):
        allowed = viewer.referee or entry.menu is not Menu.REFEREE
        if allowed and entry.shown(viewer) and not entry.hidden(viewer):
            link = Link(entry.label, viewer.url(entry.route), entry.about, entry.waiting(viewer))
            links[entry.menu] += (link,)
    bar = links[Menu.BAR]
    sheets = tuple(Link(c.name, viewer.url("sheet", c.id), "Sheet") for c in own_characters(viewer))
    if sheets and (viewer.solo or not viewer.referee):
        bar, sheets = (Link("Sheet", sheets[0].url), *bar), sheets[1:]
    groups = (
        ("At the table", sheets + links[Menu.TABLE]),
        ("The story", links[Menu.STORY]),
        (game_name(viewer), links[Menu.GAME]),
        ("For the referee", links[Menu.REFEREE]),
    )
    more = tuple((title, found) for title, found in groups if found)
    every = (*bar, *sheets, *(link for found in links.values() for link in found))
    listed = any(link.url == here for link in every)
    return Nav(viewer.campaign_name, bar, links[Menu.WIDE_BAR], more, here if listed else "")
