"""Naming the calendar's months and weekdays, and reading a date that was typed."""

import re
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.trackers.selectors import calendar_texts, readable_trackers
from rules.clock import (
    CALENDAR,
    MAX_DAYS_IN_A_MONTH,
    MAX_MONTHS,
    MAX_WEEKDAYS,
    MINUTES_IN,
    Calendar,
    Date,
    Month,
)
from rules.moves import Args, Id, Prose, Who, Word
from rules.refusal import Refusal, refuse_if_stale

_MAX_NAME_LENGTH = 40
# "Thaw 28", "Thaw: 28 days" or "Thaw (28)".
_MONTH = re.compile(r"(.*?[^\s:(=–—-])(?:[\s:(=–—-]+(\d{1,9})(?: ?days?)?\)?)?", re.IGNORECASE)
# A comma parts two names, unless a number of days follows it.
_SEPARATOR = re.compile(r"[\n;]|,(?!\s*\d+\s*(?:days?\s*)?(?:$|[\n;,]))")


class DateArgs(Args):
    day: Annotated[int, Field(ge=1, le=MAX_DAYS_IN_A_MONTH)] | None = None
    month: Word | int = Field("", description="Its name, or its number from 1.")
    year: Annotated[int, Field(ge=-99_999, le=99_999)] | None = None


def date_from(calendar: Calendar, args: DateArgs, otherwise: Date) -> Date:
    """What is left out is as in `otherwise`."""
    names, typed = [month.name.casefold() for month in calendar.months], str(args.month).casefold()
    month = otherwise.month
    if typed in names:
        month = names.index(typed) + 1
    elif typed.isdecimal() and 1 <= int(typed) <= (len(names) or 100_000):
        month = int(typed)
    elif typed:
        raise Refusal(f"The calendar has no month “{args.month}”.", field="month")
    days = calendar.days_in(month)
    day = args.day or min(otherwise.day, days)
    if day > days:
        raise Refusal(f"That month has only {days} days.", field="day")
    return Date(otherwise.year if args.year is None else args.year, month, day)


class Naming(DateArgs):
    months: Prose = Field("", description="One to a line, with its days: `Thaw 28`.")
    weekdays: Prose = Field("", description="With commas or lines between them.")
    weekday: Word = ""
    version: Id | None = None


@command(Who.REFEREE)
def set_calendar(ctx: CommandContext, args: Naming) -> CommandResult:
    """Name the months and the weekdays. `day`, `month`, `year` and `weekday` say what today is.

    No time passes, and events keep their dates. With no months, the calendar goes back to
    numbered ones of thirty days.
    """
    before, clock = ctx.state.calendar, ctx.state.campaign.clock
    refuse_if_stale(args.version, *calendar_texts(before))
    months = tuple(map(_month, _items(args.months, MAX_MONTHS, "months")))
    weekdays = tuple(
        _name(one, "weekdays") for one in _items(args.weekdays, MAX_WEEKDAYS, "weekdays")
    )
    calendar, today = Calendar(months, weekdays), clock // MINUTES_IN["day"]
    if months:
        kept = _same_date(before, calendar, clock)
        midnight = calendar.midnight_of(date_from(calendar, args, kept))
        calendar = replace(calendar, first_day=midnight // MINUTES_IN["day"] - today)
    if weekdays:
        names = [name.casefold() for name in weekdays]
        if args.weekday and args.weekday.casefold() not in names:
            raise Refusal(f"The week has no day “{args.weekday}”.", field="weekday")
        first = (
            names.index(args.weekday.casefold()) - today if args.weekday else before.first_weekday
        )
        calendar = replace(calendar, first_weekday=first % len(weekdays))
    if calendar == before:
        return CommandResult(())
    ctx.ledger.set(ctx.state.campaign, calendar=CALENDAR.dump(calendar))
    if before.months and months:
        _keep_dates_of_events(ctx, before, calendar)
    return logged(f"By the new calendar, it is {calendar.format_time(clock)}.")


def _keep_dates_of_events(ctx: CommandContext, before: Calendar, after: Calendar) -> None:
    """One whose date is now past stays as many days away as it was."""
    now = ctx.state.campaign.clock
    for event in readable_trackers(ctx.viewer).filter(kind="event", started__isnull=False):
        due = now + event.left(now)
        date = _same_date(before, after, due)
        moved = after.midnight_of(date) + due % MINUTES_IN["day"]
        if min(due, moved) > now:
            ctx.ledger.set(event, length=event.length + moved - due)


def _same_date(before: Calendar, after: Calendar, clock: int) -> Date:
    """A month is followed by its name, and by its number if it has been renamed."""
    year, month, day = (before if before.months else after).date_of(clock)
    names = [one.name for one in after.months]
    if before.months and before.months[month - 1].name in names:
        month = names.index(before.months[month - 1].name) + 1
    month = min(month, len(names))
    return Date(year, month, min(day, after.days_in(month)))


def _items(text: str, most: int, field: str) -> list[str]:
    parts = (" ".join(part.replace(",", " ").split()) for part in _SEPARATOR.split(text))
    items = [re.sub(r"^(?:[-*•]|\d+[.)]) ", "", part) for part in parts if part]
    if len(items) > most:
        raise Refusal(f"A calendar has at most {most} {field}.", field=field)
    return items


def _name(text: str, field: str) -> str:
    if len(text) > _MAX_NAME_LENGTH:
        sentence = f"“{text[:60]}” is too long. A name has at most {_MAX_NAME_LENGTH} characters."
        raise Refusal(sentence, field=field)
    return text


def _month(text: str) -> Month:
    found = _MONTH.fullmatch(text[:200])
    name, days = found.groups("30") if found else (text, "30")
    if not 1 <= int(days) <= MAX_DAYS_IN_A_MONTH:
        sentence = f"{name[:60]} must have from 1 to {MAX_DAYS_IN_A_MONTH:,} days."
        raise Refusal(sentence, field="months")
    return Month(_name(name, "months"), int(days))
