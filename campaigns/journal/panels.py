"""The live pages of the journal, and its sections of Story."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import page_contents, quests, sessions
from campaigns.journal.selectors.link_targets import TEXTS
from campaigns.live.destinations import STORY
from campaigns.live.menu import has_table
from campaigns.live.panels import LivePage, Panel, Section, last_change_panel
from campaigns.models import QuestGoal
from sheets.models import Goal

_JOURNAL = (*TEXTS, inputs.hour)


SECTIONS = (
    Section(
        STORY,
        10,
        lambda page: Panel(
            "journal/panels/sessions.html",
            sessions.story_so_far,
            (),
            (*TEXTS, inputs.sessions, inputs.clock),
        ),
        shown=has_table,
    ),
    Section(
        STORY,
        20,
        lambda page: Panel("journal/panels/journal.html", page_contents.contents, (), _JOURNAL),
        "Journal",
        "journal",
    ),
)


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
