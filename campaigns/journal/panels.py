"""The live pages of the journal."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import page_contents, sessions
from campaigns.live.panels import LivePage, Panel, last_change_panel


class ContentsPage(LivePage):
    name = "journal"
    has_banners = True

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("journal/panels/journal.html", page_contents.contents(viewer))


@dataclass(frozen=True)
class ReadingPage(LivePage):
    name = "journal_page"

    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("journal/panels/journal_page.html", page_contents.page_view(viewer, self.key))
        yield last_change_panel(page_contents.last_change(viewer, self.key))


@dataclass(frozen=True)
class SessionPage(LivePage):
    name = "session"

    number: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("journal/panels/session.html", sessions.recap(viewer, self.number))
