"""Commands that add, change, start, fill and remove trackers."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.undo import refuse_to_show_secret_words
from campaigns.library.random_tables import find_rollable
from campaigns.models import Entry
from campaigns.trackers.commands.calendar import DateArgs, date_from
from campaigns.trackers.models import MAX_SEGMENTS, Tracker
from campaigns.trackers.selectors import find_tracker, readable_trackers, standing
from rules.clock import MINUTES_IN
from rules.log import LogLine
from rules.moves import Args, Id, Line, Name, Who
from rules.refusal import Refusal, refuse_if_stale

MAX_TRACKERS = 200

Minutes = Annotated[int, Field(ge=1, le=10**9)]
Segments = Annotated[int, Field(ge=1, le=MAX_SEGMENTS)]


class NewTracker(DateArgs):
    name: Name
    kind: Literal["countdown", "repeat", "clock", "event"]
    minutes: Minutes | None = None
    segments: Segments | None = None
    hour: Annotated[int, Field(ge=0, le=23)] = 0
    secret: bool = False
    note: Line = ""
    table: Line = Field("", description="The id or name of the random table that a repeat rolls.")


class OnTracker(Args):
    tracker: Id


class Rewrite(OnTracker):
    name: Name | None = None
    note: Line | None = None
    minutes: Minutes | None = None
    segments: Segments | None = None
    version: Id | None = None


class Showing(OnTracker):
    secret: bool = False


class Filling(OnTracker):
    by: Annotated[int, Field(ge=-MAX_SEGMENTS, le=MAX_SEGMENTS)] = 1


@command(Who.REFEREE)
def add_tracker(ctx: CommandContext, args: NewTracker) -> CommandResult:
    """Start a tracker. A clock takes `segments`, and the other kinds `minutes`.

    An event may take a `day`, `month`, `year` and `hour`. The `note` is told when it is due.
    """
    refuse_if_full(ctx)
    if args.table and args.kind != "repeat":
        raise Refusal("Only a repeat rolls a table.", field="table")
    tracker = Tracker(
        campaign_id=ctx.state.campaign.id,
        started=ctx.state.campaign.clock,
        length=_length(ctx, args),
        table=find_rollable(ctx.state, args.table)[0] if args.table else "",
        **args.model_dump(include={"name", "kind", "secret", "note"}),
    )
    return _stands(ctx, ctx.ledger.add(tracker))


def refuse_if_full(ctx: CommandContext) -> None:
    if readable_trackers(ctx.viewer).count() >= MAX_TRACKERS:
        raise Refusal(f"A campaign keeps at most {MAX_TRACKERS} trackers. Remove some first.")


def _length(ctx: CommandContext, args: NewTracker) -> int:
    if args.kind == "event" and args.day is not None and args.minutes is None:
        calendar, now = ctx.state.calendar, ctx.state.campaign.clock
        date = date_from(calendar, args, calendar.date_of(now))
        then = calendar.midnight_of(date) + args.hour * MINUTES_IN["hour"]
        if then <= now:
            sentence = f"That is {calendar.format_time(then)}, which has passed already."
            raise Refusal(sentence, field="day")
        return then - now
    if length := _measure(args.kind, args):
        return length
    if args.kind == "event":
        raise Refusal("Say on which day it happens.", field="day")
    field = "segments" if args.kind == "clock" else "minutes"
    raise Refusal(f"Say how many {field} it has.", field=field)


def _measure(kind: str, args: NewTracker | Rewrite) -> int | None:
    own, other = ("segments", "minutes") if kind == "clock" else ("minutes", "segments")
    if getattr(args, other) is not None:
        raise Refusal(f"This kind of tracker counts {own}, not {other}.", field=other)
    return args.segments or args.minutes


@command(Who.REFEREE)
def edit_tracker(ctx: CommandContext, args: Rewrite) -> CommandResult:
    """Change a tracker's name, note or whole length. What is left out stays as it is."""
    tracker, clock = find_tracker(ctx.viewer, args.tracker), ctx.state.campaign.clock
    refuse_if_stale(args.version, tracker.name, tracker.note, str(tracker.length))
    known = tracker.name, tracker.length, tracker.is_due(clock) and tracker.note
    length = _measure(tracker.kind, args) or tracker.length
    words = args.model_dump(include={"name", "note"}, exclude_none=True)
    ctx.ledger.set(tracker, length=length, filled=min(tracker.filled, length), **words)
    if not ctx.ledger.changes:
        return CommandResult(())
    if known == (tracker.name, tracker.length, tracker.is_due(clock) and tracker.note):
        return logged(f"The note of {tracker.name} is rewritten.", secret=True, tracker=tracker.id)
    return _stands(ctx, tracker)


@command(Who.REFEREE)
def show_tracker(ctx: CommandContext, args: Showing) -> CommandResult:
    """Let the table see a tracker while it runs, or make it `secret`."""
    tracker = find_tracker(ctx.viewer, args.tracker)
    if tracker.secret == args.secret:
        return CommandResult(())
    ctx.ledger.set(tracker, secret=args.secret)
    if args.secret:
        return logged(f"{tracker.name} is now secret.", secret=True, tracker=tracker.id)
    return _stands(ctx, tracker)


@command(Who.REFEREE)
def start_tracker(ctx: CommandContext, args: OnTracker) -> CommandResult:
    """Start a tracker from now, with its whole length."""
    tracker = find_tracker(ctx.viewer, args.tracker)
    ctx.ledger.set(tracker, started=ctx.state.campaign.clock, filled=0)
    return _stands(ctx, tracker) if ctx.ledger.changes else CommandResult(())


@command(Who.REFEREE)
def stop_tracker(ctx: CommandContext, args: OnTracker) -> CommandResult:
    """Take a tracker off every screen, and keep it for another time."""
    tracker = find_tracker(ctx.viewer, args.tracker)
    if tracker.started is None:
        raise Refusal(f"{tracker.name} is not running.")
    ctx.ledger.set(tracker, started=None, filled=0)
    return logged(f"{tracker.name} is stopped.", secret=tracker.secret, tracker=tracker.id)


@command(Who.REFEREE)
def fill_tracker(ctx: CommandContext, args: Filling) -> CommandResult:
    """Fill a clock `by` some segments. A negative number empties them."""
    tracker = find_tracker(ctx.viewer, args.tracker)
    if tracker.kind != "clock":
        raise Refusal("Only a clock has segments. The others follow the game’s time.")
    filled = min(max(0, tracker.filled + args.by), tracker.length)
    if filled == tracker.filled:
        raise Refusal(f"{tracker.name} is at {filled} of {tracker.length} already.", field="by")
    started = ctx.state.campaign.clock if tracker.started is None else tracker.started
    ctx.ledger.set(tracker, filled=filled, started=started)
    return _stands(ctx, tracker)


@command(Who.REFEREE)
def remove_tracker(ctx: CommandContext, args: OnTracker) -> CommandResult:
    """Remove a tracker. Undo brings it back."""
    tracker = find_tracker(ctx.viewer, args.tracker)
    ctx.ledger.remove(tracker)
    return logged(f"{tracker.name} is no longer tracked.", secret=not tracker.is_public)


def after_undo(ctx: CommandContext, entry: Entry) -> None:
    in_sight = readable_trackers(public_viewer(ctx.state))
    refuse_to_show_secret_words(ctx, entry, in_sight, ("name",))
    noted = in_sight.filter(id__in=ctx.ledger.rows(Tracker))
    due = [row.id for row in noted if row.is_due(ctx.state.campaign.clock)]
    refuse_to_show_secret_words(ctx, entry, in_sight.filter(id__in=due), ("note",))


def _stands(ctx: CommandContext, tracker: Tracker) -> CommandResult:
    text = f"{tracker.name}: {standing(ctx.viewer, tracker)}."
    if tracker.is_due(ctx.state.campaign.clock):
        text = f"{text} {tracker.note}".strip()
    return CommandResult((LogLine(text, secret=not tracker.is_public),), {"tracker": tracker.id})
