"""The start and end of an evening."""

from django.utils import timezone

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.journal.recaps.attendance import attendee_ids
from campaigns.journal.recaps.draft import draft_recap
from campaigns.models import GameSession
from rules.moves import Args, Id, Line, Who
from rules.refusal import NotFound, Refusal, refuse_if_stale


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
    return logged(
        f"{session} is titled “{args.title}”." if args.title else f"{session} is untitled."
    )


def find_session(ctx: CommandContext, key: str) -> GameSession:
    for session in ctx.state.sessions:
        if session.id == key:
            return session
    raise NotFound("There is no such session.")
