"""The live pages of the journal, and its sections of Story."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import page_contents, quests, sessions
from campaigns.journal.selectors.link_targets import TEXTS, shared_link_names
from campaigns.live.destinations import Destination, Location
from campaigns.live.menu import has_table
from campaigns.live.panels import LivePage, Panel, Section, last_change_panel
from campaigns.models import Page, PagePicture, QuestGoal
from sheets.models import Goal

_JOURNAL = (*TEXTS, inputs.hour)
_CONTENTS = Panel("journal/panels/journal.html", page_contents.contents, (), _JOURNAL)
_SESSIONS = Panel(
    "journal/panels/sessions.html",
    sessions.story_so_far,
    (),
    (shared_link_names, inputs.sessions, inputs.clock),
    "role",
)
_LISTED = (inputs.rows(Page, PagePicture), shared_link_names)
_QUESTS = Panel("journal/panels/quests.html", page_contents.open_quests, (), _LISTED, "role")
_NEWEST = Panel("journal/newest/journal.html", page_contents.newest_pages, (), _LISTED, "role")
_REFEREES_STORY = Location(Destination.STORY, None)
_PLAYERS_STORY = Location(None, Destination.STORY)

SECTIONS = (
    Section(_REFEREES_STORY, 10, lambda page: _SESSIONS, shown=has_table),
    Section(_PLAYERS_STORY, 10, lambda page: replace(_SESSIONS, args=(1,))),
    Section(_PLAYERS_STORY, 15, lambda page: _QUESTS),
    Section(_PLAYERS_STORY, 20, lambda page: _NEWEST),
    Section(_REFEREES_STORY, 20, lambda page: _CONTENTS, "Journal", "journal"),
)


class ContentsPage(LivePage):
    name = "journal"

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        return _CONTENTS, _SESSIONS


@dataclass(frozen=True)
class ReadingPage(LivePage):
    name = "journal_page"

    key: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        read = (
            *_JOURNAL,
            inputs.rows(Goal, QuestGoal),
            partial(quests.advancement_on, key=self.key),
        )
        yield Panel("journal/panels/journal_page.html", page_contents.page_view, (self.key,), read)
        yield last_change_panel(page_contents.last_change, self.key)


@dataclass(frozen=True)
class SessionPage(LivePage):
    name = "session"

    number: str

    def panels(self, viewer: Viewer) -> Iterable[Panel]:
        yield Panel("journal/panels/session.html", sessions.recap, (self.number,))
