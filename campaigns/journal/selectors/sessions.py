"""Game sessions: the list, one with its recap and attendance, and the timeline."""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils.safestring import SafeString

from campaigns.engine.viewer import Viewer
from campaigns.journal.links import LinkBindings
from campaigns.journal.recaps.story import story_of
from campaigns.journal.selectors.text import as_html, as_markdown, as_typed
from campaigns.models import GameSession
from rules.controls import Choice, Control, Form, Input, primary, tap, version_input
from rules.refusal import NotFound

_NUMBER = re.compile("[1-9][0-9]{0,8}")
# Logged as a person joins, before they have seen the table.
JOIN_COMMANDS = ("join", "take_over", "grant_seats", "refuse_seats")
SESSIONS_PER_PAGE = 10


@dataclass(frozen=True)
class SessionView:
    id: str
    number: int
    title: str
    started_at: datetime
    ended_at: datetime | None
    # The days of game time that it covers.
    days: str
    # A referee has yet to publish its recap.
    draft: bool
    url: str


@dataclass(frozen=True)
class Recap:
    session: SessionView
    attendance: tuple[str, ...]
    # Empty for a player until it is published.
    html: SafeString
    # For a referee, what would take the recap's place.
    new_draft: SafeString
    # The new draft's, if the viewer has one.
    markdown: str
    editor: Form | None
    controls: tuple[Control, ...]


def sessions(viewer: Viewer) -> tuple[SessionView, ...]:
    return tuple(session_view(viewer, found) for found in viewer.state.sessions)


@dataclass(frozen=True)
class StorySoFar:
    sessions: tuple[SessionView, ...]
    # The newest session whose recap the viewer can read, and that recap.
    recapped: SessionView | None
    html: SafeString


def story_so_far(viewer: Viewer, most: int | None = None) -> StorySoFar:
    """With `most`, it lists only so many of the newest sessions."""
    newest = viewer.state.campaign.sessions.filter(removed=False).order_by("-number")
    listed = tuple(session_view(viewer, found) for found in newest[:most])
    readable = newest if viewer.referee else newest.filter(published=True)
    if (last := readable.exclude(recap="").first()) is None:
        return StorySoFar(listed, None, SafeString())
    return StorySoFar(listed, session_view(viewer, last), as_html(viewer, last.recap, last.links))


def session(viewer: Viewer, number: str) -> SessionView:
    return session_view(viewer, _by_number(viewer, number))


def session_view(viewer: Viewer, found: GameSession) -> SessionView:
    until = viewer.state.campaign.clock if found.ended_clock is None else found.ended_clock
    return SessionView(
        id=found.id,
        number=found.number,
        title=found.title,
        started_at=found.started_at,
        ended_at=found.ended_at,
        days=viewer.state.calendar.format_days(found.started_clock, until),
        draft=viewer.referee and bool(found.recap) and not found.published,
        url=viewer.url("session", found.number),
    )


def recap(viewer: Viewer, number: str) -> Recap:
    found, referee = _by_number(viewer, number), viewer.referee
    text = found.recap if referee or found.published else ""
    new_draft = found.new_draft if referee else ""
    present = attendee_ids(found)
    return Recap(
        session=session_view(viewer, found),
        attendance=tuple(m.name for m in viewer.state.members.values() if m.id in present),
        html=as_html(viewer, text, found.links),
        new_draft=as_html(viewer, new_draft, found.new_draft_links),
        markdown=as_markdown(viewer, *(editable_recap(found) if referee else (text, found.links))),
        editor=_editor(viewer, found) if referee else None,
        controls=_controls(viewer, found) if referee else (),
    )


def editable_recap(found: GameSession) -> tuple[str, LinkBindings]:
    """The text that a referee is working on, and its links."""
    if found.new_draft:
        return found.new_draft, found.new_draft_links
    return found.recap, found.links


def _by_number(viewer: Viewer, number: str) -> GameSession:
    sessions = viewer.state.campaign.sessions.filter(removed=False)
    found = sessions.filter(number=number).first() if _NUMBER.fullmatch(number) else None
    if found is None:
        raise NotFound("There is no such session.")
    return found


def _editor(viewer: Viewer, found: GameSession) -> Form:
    text = as_typed(viewer, *editable_recap(found))
    hint = "Markdown. [[A name]] links to a page, a character or a card."
    inputs = (Input("text", "Recap", "lines", text, hint=hint, draft=True), version_input(text))
    save = tap("Save", "write_recap", session=found.id)
    publish = tap("Save and publish", "write_recap", session=found.id, published=True)
    is_published = found.published and not found.new_draft
    return Form("Recap", inputs, (primary(save),) if is_published else (primary(publish), save))


def _controls(viewer: Viewer, found: GameSession) -> tuple[Control, ...]:
    key = found.id
    has_draft = found.new_draft or (found.recap and not found.published)
    controls: list[Control] = []
    if has_draft:
        label = "Publish the new draft" if found.new_draft else "Publish"
        controls.append(primary(tap(label, "write_recap", session=key, published=True)))
    if found.new_draft:
        controls.append(tap("Discard the new draft", "discard_draft", session=key))
    if found.published:
        label = "Withdraw the recap" if found.new_draft else "Withdraw"
        controls.append(tap(label, "write_recap", session=key, published=False))
    redraft = primary(tap("Draft it from the log", "redraft_recap", session=key))
    hint = "It takes in whatever you have starred since."
    if found.published:
        hint += " Players keep the published recap until you publish the new draft."
    if has_draft:
        hint += " It replaces the draft that you have, and can be undone."
    label = "Draft again" if found.recap else "Draft a recap"
    controls.append(Form(label, (), (redraft,), hint=hint))
    title = (Input("title", "Title", value=found.title), version_input(found.title))
    controls.append(
        Form("Give it a title", title, (primary(tap("Save", "name_session", session=key)),))
    )
    if found.ended_at:
        members = viewer.state.members.values()
        people = tuple(
            Choice(m.id, m.name) for m in members if not m.removed or m.id in found.attendance
        )
        who = Input("members", "Who was there", "many", choices=people, ticked=(*found.attendance,))
        save = primary(tap("Save", "set_attendance", session=key))
        controls.append(Form("Attendance", (who,), (save,)))
    return tuple(controls)


def attendee_ids(session: GameSession, *, ignoring: tuple[str, ...] = ()) -> list[str]:
    """Until it ends, whoever has done anything in a session is there. Afterwards it is a list."""
    if session.ended_at:
        return list(session.attendance)
    entries = session.entries.exclude(command__in=("start_session", *ignoring))
    members = entries.values_list("member", flat=True)
    return sorted({*session.attendance, *members.order_by().distinct()})


@dataclass(frozen=True)
class Chapter:
    session: SessionView
    # Each day of game time, with what happened on it.
    days: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Timeline:
    chapters: tuple[Chapter, ...]
    # The cursor for the next page, if there are earlier sessions.
    earlier: int | None


def timeline(viewer: Viewer, *, before: int | None = None) -> Timeline:
    """The campaign by its own clock. It is made of public entries, so is the same for everyone."""
    older = [s for s in viewer.state.sessions if before is None or s.number < before]
    shown = older[:SESSIONS_PER_PAGE]
    chapters, calendar = [], viewer.state.calendar
    for session in reversed(shown):
        story = story_of(viewer.state, session)
        by_day = groupby(story.moments, lambda moment: calendar.format_day(moment.clock))
        days = tuple((day, tuple(moment.text for moment in moments)) for day, moments in by_day)
        chapters.append(Chapter(session_view(viewer, session), days))
    return Timeline(tuple(chapters), shown[-1].number if len(older) > len(shown) else None)
