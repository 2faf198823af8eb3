"""The campaign by its own clock. It is the same for everyone, being made of open entries."""

from dataclasses import dataclass
from itertools import groupby

from campaigns.engine.viewer import Viewer
from campaigns.journal.recaps.draft import story
from campaigns.journal.selectors import sessions
from rules.clock import format_days

SESSIONS_PER_PAGE = 10


@dataclass(frozen=True)
class Chapter:
    session: sessions.SessionView
    # Each day of game time, with what happened on it.
    days: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Timeline:
    chapters: tuple[Chapter, ...]
    # The number to go on from, if there are earlier sessions.
    earlier: int | None


def timeline(viewer: Viewer, *, before: int | None = None) -> Timeline:
    older = [s for s in viewer.state.sessions if before is None or s.number < before]
    shown = older[:SESSIONS_PER_PAGE]
    chapters = []
    for session in reversed(shown):
        by_day = groupby(
            story(viewer.state, session).moments, lambda m: format_days(m.clock, m.clock)
        )
        days = tuple((day, tuple(moment.text for moment in moments)) for day, moments in by_day)
        chapters.append(Chapter(sessions.session_view(viewer, session), days))
    return Timeline(tuple(chapters), shown[-1].number if len(older) > len(shown) else None)
