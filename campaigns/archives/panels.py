"""The section from which copies are taken and deleted things restored."""

from collections.abc import Iterable

from campaigns.archives.selectors.exports import exports
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import Destination, Location
from campaigns.live.panels import LivePage, Panel, Section
from campaigns.models import Page, PrivateNote
from sheets.models import Card

LOCATION = Location(Destination.SETTINGS, Destination.STORY)
_READ = (inputs.rows(Card, Page, PrivateNote), inputs.hour)
_PANEL = Panel("archives/export.html", exports, (), _READ)
_LINK = Panel("archives/export_link.html", lambda viewer: viewer.url("keeping"), (), (), "role")
SECTIONS = (
    Section(Location(Destination.SETTINGS, None), 90, lambda page: _PANEL, "Export", "export"),
    Section(Location(None, Destination.STORY), 30, lambda page: _LINK),
)


class ExportPage(LivePage):
    """A player's. Its queries would otherwise run on every phone at each move of a card."""

    name = "export"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield _PANEL
