"""The live pages of the library, the options and random tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.engine.viewer import Viewer
from campaigns.library.selectors import shelves
from campaigns.library.selectors.options import last_option_change, options
from campaigns.library.selectors.random_tables import listed_tables
from campaigns.live.panels import LivePage, Panel, last_change_panel


@dataclass(frozen=True)
class LibraryPage(LivePage):
    name = "library"

    shelf: str = ""

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("library/panels/library.html", shelves.library, (self.shelf,), ())
        yield last_change_panel(shelves.last_change, self.shelf)


@dataclass(frozen=True)
class ThingPage(LivePage):
    name = "thing"

    shelf: str
    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("library/panels/shelved.html", shelves.thing, (self.shelf, self.key), ())
        yield last_change_panel(shelves.last_change, self.shelf, self.key)


class OptionsPage(LivePage):
    name = "options"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("library/panels/in_force.html", options, (), (), "role")
        yield last_change_panel(last_option_change)


class RandomTablesPage(LivePage):
    name = "random_tables"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("library/panels/random_tables.html", listed_tables, (), ())


class RandomTablePage(LivePage):
    name = "random_table"
    has_banners = True
