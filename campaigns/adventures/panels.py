"""The live pages of adventures and maps, and their panels on other pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.adventures.models import Adventure, Area, Bookmark, Map, Pin, Place, Showing, Tick
from campaigns.adventures.selectors import listing, maps, reading, showings
from campaigns.adventures.selectors.map_page import map_page
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.link_targets import link_names
from campaigns.live.destinations import Destination, Location
from campaigns.live.menu import has_table
from campaigns.live.panels import LivePage, Panel, Section, last_change_panel

MAPS = inputs.rows(Map, Area, Pin)
SHOWINGS = inputs.rows(Showing)
_PLAY = inputs.rows(Adventure, Place, Tick, Showing)
# The inputs of the adventure on Run.
STAGE = (_PLAY, MAPS, inputs.rows(Bookmark), link_names)
PLAYERS_MAP = Panel("adventures/panels/current_map.html", maps.current_map, (), (MAPS,))
_NEWEST = Panel("adventures/panels/shown.html", showings.shown_so_far, (2,), (SHOWINGS,), "role")
SHOWN = Section(Location(None, Destination.STORY), 12, lambda page: _NEWEST, shown=has_table)


def showing_banner(viewer: Viewer, page: LivePage) -> Panel:
    return Panel("adventures/panels/showing.html", showings.on_show, (), (SHOWINGS,), "role")


class AdventuresPage(LivePage):
    name = "adventures"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        read = (_PLAY, MAPS, inputs.hour)
        yield Panel("adventures/panels/adventures.html", listing.listing, (), read, "role")
        yield last_change_panel(listing.last_change)


@dataclass(frozen=True)
class AdventurePage(LivePage):
    name = "adventure"

    key: str
    # The id of a part on this page of it.
    part: str = ""

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        read, args = (_PLAY, inputs.rows(Map), link_names), (self.key, self.part)
        yield Panel("adventures/panels/document.html", reading.document, args, read)


@dataclass(frozen=True)
class MapPage(LivePage):
    name = "map"
    has_banners = True

    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel(
            "adventures/panels/map_page.html", map_page, (self.key,), (MAPS, inputs.rows(Adventure))
        )
