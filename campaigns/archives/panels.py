"""The section from which copies are taken and deleted things restored."""

from campaigns.archives.selectors.exports import exports
from campaigns.engine.selectors import inputs
from campaigns.live.destinations import Destination, Location
from campaigns.live.panels import Panel, Section
from campaigns.models import Page, PrivateNote
from sheets.models import Card

LOCATION = Location(Destination.SETTINGS, Destination.STORY)
_READ = (inputs.rows(Card, Page, PrivateNote), inputs.hour)
_PANEL = Panel("archives/export.html", exports, (), _READ)
EXPORT = (
    Section(Location(Destination.SETTINGS, None), 90, lambda page: _PANEL, "Export", "export"),
    Section(Location(None, Destination.STORY), 90, lambda page: _PANEL, aside=True),
)
