"""Commands that set, propose, answer and call off the date of the next session."""

from datetime import datetime
from typing import Annotated, Literal

from django.utils import timezone
from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.schedule.models import MAX_HOURS, DateAnswer, SessionDate
from campaigns.schedule.selectors import MAX_DATES, coming_dates
from campaigns.schedule.times import day_of, future_moment, in_words, zone_named
from rules.moves import Args, Id, Line, Who
from rules.refusal import NotFound, Refusal
from rules.words import listed

_VERBS = {"yes": "can come", "maybe": "may come", "no": "cannot come"}


class Plan(Args):
    starts: Annotated[tuple[datetime, ...], Field(max_length=MAX_DATES)]
    time_zone: Id = ""
    hours: Annotated[float, Field(ge=0.25, le=MAX_HOURS)] = 4
    place: Line = ""


@command(Who.REFEREE)
def plan_session(ctx: CommandContext, args: Plan) -> CommandResult:
    """Set the next session's date, or propose several. They replace those that are to come.

    Each of `starts` has an offset, or is a local time in `time_zone`, such as Europe/London.
    """
    if not args.starts:
        raise Refusal("Pick a date and a time.", field="starts")
    if not (args.time_zone or all(start.tzinfo for start in args.starts)):
        raise Refusal("Name the time zone, such as Europe/London.", field="time_zone")
    zone = zone_named(args.time_zone or "UTC")
    starts = sorted({future_moment(start, zone) for start in args.starts})
    # A date that stays keeps its answers.
    former = {date.starts_at: date for date in coming_dates(ctx.viewer)}
    if len(starts) == 1 and (moved := next(filter(_is_movable, former.values()), None)):
        _move(ctx, former.pop(moved.starts_at), starts[0], zone)
        former[starts[0]] = moved
    columns = {"time_zone": zone, "place": args.place, "minutes": round(args.hours * 60)}
    columns["settled"] = len(starts) == 1
    dates = []
    for start in starts:
        if date := former.pop(start, None):
            ctx.ledger.set(date, **columns)
        else:
            date = SessionDate(campaign_id=ctx.state.campaign.id, starts_at=start, **columns)
            ctx.ledger.add(date)
        dates.append(date)
    for date in former.values():
        ctx.ledger.remove(date)
    # The place may be somebody's home, and the log also reaches the TV and Discord.
    lead = "The next session could be on" if dates[1:] else "The next session is on"
    text = f"{lead} {listed(map(_when, dates), 'or')}."
    return logged(text, dates=[date.id for date in dates])


def _is_movable(date: SessionDate) -> bool:
    return date.settled and date.starts_at > timezone.now()


def _move(ctx: CommandContext, date: SessionDate, start: datetime, zone: str) -> None:
    """It stays the same event to a calendar. Answers hold only for the same day."""
    if day_of(start, zone) != day_of(date.starts_at, zone):
        for answer in date.answers.filter(removed=False):
            ctx.ledger.remove(answer)
    ctx.ledger.set(date, starts_at=start)


class OnDate(Args):
    date: Id


class Reply(OnDate):
    answer: Literal["yes", "maybe", "no"]


@command(Who.ANYONE)
def answer_date(ctx: CommandContext, args: Reply) -> CommandResult:
    """Say whether you can come on a date."""
    date = _find(ctx, args.date)
    given = date.answers.filter(member=ctx.member, removed=False).order_by("created_at").last()
    if given is None:
        ctx.ledger.add(DateAnswer(date=date, member=ctx.member, answer=args.answer))
    elif given.answer == args.answer:
        return CommandResult(())
    else:
        ctx.ledger.set(given, answer=args.answer)
    return logged(f"{ctx.member.name} {_VERBS[args.answer]} on {_when(date)}.")


@command(Who.REFEREE)
def choose_date(ctx: CommandContext, args: OnDate) -> CommandResult:
    """Settle on one of the proposed dates, and drop the others."""
    chosen = _find(ctx, args.date)
    if chosen.settled:
        raise Refusal("That is the date already.")
    for date in coming_dates(ctx.viewer):
        if date != chosen:
            ctx.ledger.remove(date)
    ctx.ledger.set(chosen, settled=True)
    return logged(f"The next session is on {_when(chosen)}.")


@command(Who.REFEREE)
def call_off_session(ctx: CommandContext, args: Args) -> CommandResult:
    """Drop the next session's date, or all that are proposed."""
    if not (dates := coming_dates(ctx.viewer)):
        raise Refusal("No date is set.")
    for date in dates:
        ctx.ledger.remove(date)
    return logged(f"There will be no session on {listed(map(_when, dates), 'or')}.")


def _find(ctx: CommandContext, key: str) -> SessionDate:
    for date in coming_dates(ctx.viewer):
        if date.id == key:
            return date
    raise NotFound("That date is no longer on offer.")


def _when(date: SessionDate) -> str:
    return in_words(date.starts_at, date.time_zone)
