"""Commands for game sessions: starting and ending one, its recap, attendance and stars."""

from dataclasses import replace
from typing import Annotated

from django.utils import timezone
from django.utils.text import Truncator
from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.undo import OnEntry, visible_entry
from campaigns.journal.commands.links import bind_links
from campaigns.journal.recaps.story import draft_recap
from campaigns.journal.selectors.sessions import attendee_ids, editable_recap
from campaigns.journal.selectors.text import as_typed
from campaigns.models import Audience, GameSession
from campaigns.models.log import LOG_LINES
from rules.moves import Args, Id, Line, Prose, Who
from rules.refusal import NotFound, Refusal, refuse_if_stale
from rules.words import listed


class Opening(Args):
    title: Line = ""


class OnSession(Args):
    session: Id


class Title(OnSession):
    title: Line
    version: Id | None = None


@command(Who.REFEREE)
def start_session(ctx: CommandContext, args: Opening) -> CommandResult:
    """Begin a game session. Everything until it ends is filed under it."""
    campaign, past = ctx.state.campaign, ctx.state.last_sessions
    if campaign.session_id:
        raise Refusal(f"{past[0]} is already under way.")
    number = past[0].number + 1 if past else 1
    values = {"title": args.title, "started_at": timezone.now(), "started_clock": campaign.clock}
    # A start that was undone has left its row, and its number, behind.
    if session := campaign.sessions.filter(number=number).first():
        ctx.ledger.set(session, removed=False, **values)
    else:
        session = ctx.ledger.add(GameSession(campaign=campaign, number=number, **values))
    ctx.ledger.set(campaign, session_id=session.id)
    return logged(f"{session} begins.", session=session.id)


@command(Who.REFEREE)
def end_session(ctx: CommandContext, args: Args) -> CommandResult:
    """End the game session and draft its recap. A fight in progress stays exactly as it is."""
    campaign = ctx.state.campaign
    if not campaign.session_id:
        raise Refusal("No session is under way.")
    session = ctx.state.last_sessions[0]
    present = sorted({*attendee_ids(session), ctx.member.id})
    ctx.ledger.set(session, ended_at=timezone.now(), ended_clock=campaign.clock, attendance=present)
    if not session.recap:
        ctx.ledger.set(session, recap=draft_recap(ctx.state, session))
    ctx.ledger.set(campaign, session_id=None)
    return logged(f"{session} ends.", session=session.id)


@command(Who.REFEREE)
def name_session(ctx: CommandContext, args: Title) -> CommandResult:
    """Give a session a title."""
    session = find_session(ctx, args.session)
    if args.title == session.title:
        return CommandResult(())
    refuse_if_stale(args.version, session.title)
    ctx.ledger.set(session, title=args.title)
    what = f"titled “{args.title}”" if args.title else "untitled"
    return logged(f"{session} is {what}.")


def find_session(ctx: CommandContext, key: str) -> GameSession:
    for session in ctx.state.sessions:
        if session.id == key:
            return session
    raise NotFound("There is no such session.")


class Recap(OnSession):
    text: Prose | None = None
    published: bool | None = None
    version: Id | None = None


@command(Who.REFEREE)
def write_recap(ctx: CommandContext, args: Recap) -> CommandResult:
    """Rewrite a session's recap in Markdown, or publish it to the players, or both.

    While the recap has a new draft, that is what is rewritten, and published in its place.
    """
    session, viewer = find_session(ctx, args.session), ctx.viewer
    was_published, redrafted = session.published, bool(session.new_draft)
    text, links = editable_recap(session)
    if args.text is not None:
        refuse_if_stale(args.version, as_typed(viewer, text, links))
        text, links = args.text, bind_links(viewer, args.text, links)
    if redrafted and not args.published:
        ctx.ledger.set(session, new_draft=text, new_draft_links=links)
    else:
        ctx.ledger.set(session, recap=text, links=links, new_draft="", new_draft_links={})
    if args.published is not None:
        ctx.ledger.set(session, published=args.published)
    if session.published and not session.recap:
        raise Refusal("There is nothing to publish yet.", field="text")
    if not ctx.ledger.changes:
        return CommandResult(())
    if session.published and not was_published:
        return logged(f"The recap of session {session.number} is out.")
    if redrafted and args.published:
        return logged(f"A new recap of session {session.number} is out.")
    if redrafted and args.published is None:
        return logged(f"The new draft for session {session.number} is rewritten.", secret=True)
    what = "withdrawn" if was_published and not session.published else "rewritten"
    return logged(f"The recap of session {session.number} is {what}.", secret=True)


@command(Who.REFEREE)
def redraft_recap(ctx: CommandContext, args: OnSession) -> CommandResult:
    """Draft a recap afresh from the log. One that is published stays so until the draft is."""
    session = find_session(ctx, args.session)
    text = draft_recap(ctx.state, session)
    if session.published or session.new_draft:
        ctx.ledger.set(session, new_draft=text, new_draft_links={})
    else:
        ctx.ledger.set(session, recap=text, links={})
    return logged(f"The recap of session {session.number} is drafted afresh.", secret=True)


@command(Who.REFEREE)
def discard_draft(ctx: CommandContext, args: OnSession) -> CommandResult:
    """Discard the new draft of a recap, and keep the recap."""
    session = find_session(ctx, args.session)
    if not session.new_draft:
        raise Refusal("This recap has no new draft.")
    ctx.ledger.set(session, new_draft="", new_draft_links={})
    return logged(f"The new draft for session {session.number} is discarded.", secret=True)


class Attendance(OnSession):
    members: Annotated[tuple[Id, ...], Field(max_length=200)]


@command(Who.REFEREE)
def set_attendance(ctx: CommandContext, args: Attendance) -> CommandResult:
    """Say who was at a session that has ended."""
    session, members = find_session(ctx, args.session), ctx.state.members
    if session.ended_at is None:
        raise Refusal("Attendance is settled when the session ends.")
    if not members.keys() >= set(args.members):
        raise Refusal("One of those was never at this table.", field="members")
    ctx.ledger.set(session, attendance=sorted(set(args.members)))
    names = listed(members[key].name for key in dict.fromkeys(args.members)) or "nobody"
    return logged(f"At session {session.number}: {names}.", secret=True)


@command(Who.ANYONE)
def attend(ctx: CommandContext, args: Args) -> CommandResult:
    """Say that you are at the session under way, which puts “Previously” away."""
    if not ctx.state.campaign.session_id:
        raise Refusal("No session is under way.")
    session = ctx.state.last_sessions[0]
    session.attendance = sorted({*session.attendance, ctx.member.id})
    session.save(update_fields=["attendance"])
    return CommandResult(())


class Star(OnEntry):
    starred: bool = True


@command(Who.REFEREE)
def star(ctx: CommandContext, args: Star) -> CommandResult:
    """Mark an open entry as a moment for the recap and the timeline, or unmark it."""
    entry = visible_entry(ctx, args.entry)
    if entry.audience != Audience.TABLE:
        raise Refusal("A recap is read to the table, so only what the table knows can be starred.")
    if entry.starred == args.starred:
        return CommandResult(())
    entry.starred = args.starred
    entry.save(update_fields=["starred"])
    text = Truncator(LOG_LINES.validate_python(entry.beats)[0].text).chars(80)
    result = logged(f"{'Starred' if args.starred else 'No longer starred'}: {text}", secret=True)
    return replace(result, amends=entry, undoable=False)
