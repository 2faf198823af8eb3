"""The live pages of the journal."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.live.panels import LivePage, Panel, last_change_panel
from campaigns.projection import journal_pages, sessions
from campaigns.projection.sight import Sight


class ContentsPage(LivePage):
    name = "journal"
    has_banners = True

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/journal.html", journal_pages.contents(sight))


@dataclass(frozen=True)
class ReadingPage(LivePage):
    name = "journal_page"

    key: str

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/journal_page.html", journal_pages.page_view(sight, self.key))
        yield last_change_panel(journal_pages.last_change(sight, self.key))


@dataclass(frozen=True)
class SessionPage(LivePage):
    name = "session"

    number: str

    def panels(self, sight: Sight) -> Iterable[Panel]:
        yield Panel("panels/session.html", sessions.recap(sight, self.number))
