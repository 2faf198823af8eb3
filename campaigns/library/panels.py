"""The live pages of the library, the options and random tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors import shelves
from campaigns.library.selectors.options import last_option_change, options, rules_summary
from campaigns.library.selectors.random_tables import listed_tables
from campaigns.live.destinations import SETTINGS
from campaigns.live.panels import LivePage, Panel, Section, last_change_panel


def has_open_shelves(viewer: Viewer) -> bool:
    return any(not shelf.secret for shelf in viewer.game.shelves)


def has_monsters(viewer: Viewer) -> bool:
    return viewer.referee and any(shelf.secret for shelf in viewer.game.shelves)


SECTIONS = (
    Section(
        SETTINGS,
        10,
        lambda page: Panel("library/panels/house_rules.html", rules_summary, (), (), "role"),
        "Rules",
        "house_rules",
    ),
    Section(
        SETTINGS,
        20,
        lambda page: Panel("library/panels/open_shelves.html", shelves.library, (), ()),
        "Library",
        "open_shelves",
        shown=has_open_shelves,
        waiting=shelves.proposals_to_answer,
    ),
)


class MonstersPage(LivePage):
    name = "monsters"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("library/panels/monsters.html", shelves.secret_shelves, (), (inputs.scene,))
        yield last_change_panel(shelves.last_change)


@dataclass(frozen=True)
class LibraryPage(LivePage):
    name = "library"

    shelf: str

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
