"""Game time, counted in minutes, and the calendar that names its days."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.codec import Codec
from rules.moves import Word
from rules.words import counted, listed

MINUTES_IN = {"month": 30 * 24 * 60, "day": 24 * 60, "hour": 60, "minute": 1}
FIRST_MORNING = 8 * MINUTES_IN["hour"]
MAX_MONTHS = MAX_WEEKDAYS = 60
MAX_DAYS_IN_A_MONTH = 1000
_DAY = MINUTES_IN["day"]


@dataclass(frozen=True)
class Month:
    name: Word
    days: Annotated[int, Field(ge=1, le=MAX_DAYS_IN_A_MONTH)] = 30


class Date(NamedTuple):
    """Each part counts from 1."""

    year: int
    month: int
    day: int


@dataclass(frozen=True)
class Calendar:
    """With no months of its own, it numbers months of thirty days and has no years."""

    months: Annotated[tuple[Month, ...], Field(max_length=MAX_MONTHS)] = ()
    weekdays: Annotated[tuple[Word, ...], Field(max_length=MAX_WEEKDAYS)] = ()
    # The campaign's first day, as days since the calendar began and as a place in the week.
    first_day: Annotated[int, Field(ge=-(10**13), le=10**13)] = 0
    first_weekday: Annotated[int, Field(ge=0, le=MAX_WEEKDAYS)] = 0

    def date_of(self, clock: int) -> Date:
        days = self.first_day + clock // _DAY
        if not self.months:
            return Date(1, days // 30 + 1, days % 30 + 1)
        year, day = divmod(days, sum(month.days for month in self.months))
        month = 0
        while day >= self.months[month].days:
            month, day = month + 1, day - self.months[month].days
        return Date(year + 1, month + 1, day + 1)

    def midnight_of(self, date: Date) -> int:
        """The clock as that day begins."""
        lengths = [month.days for month in self.months]
        before = (date.year - 1) * sum(lengths) + sum(lengths[: date.month - 1])
        return (
            (before if lengths else (date.month - 1) * 30) + date.day - 1 - self.first_day
        ) * _DAY

    def days_in(self, month: int) -> int:
        return self.months[month - 1].days if self.months else 30

    def months_after(self, clock: int, months: int) -> int:
        """The same day and time, or the last day of a month that is too short for it."""
        year, month, day = self.date_of(clock)
        month += months
        if self.months:
            years, month = divmod(month - 1, len(self.months))
            year, month = year + years, month + 1
        return self.midnight_of(Date(year, month, min(day, self.days_in(month)))) + clock % _DAY

    def weekday_of(self, clock: int) -> str:
        if not self.weekdays:
            return ""
        return self.weekdays[(self.first_weekday + clock // _DAY) % len(self.weekdays)]

    def format_day(self, clock: int) -> str:
        """As in "month 2, day 14" or "14 Thaw, year 312"."""
        year, month, day = self.date_of(clock)
        if self.months:
            return f"{day} {self.months[month - 1].name}, year {year}"
        return f"month {month}, day {day}"

    def format_time(self, clock: int) -> str:
        """As in "month 2, day 14, 06:30", after the weekday if there is one."""
        hour, minute = divmod(clock % _DAY, 60)
        parts = (self.weekday_of(clock), self.format_day(clock), f"{hour:02}:{minute:02}")
        return ", ".join(filter(None, parts))

    def format_days(self, start: int, end: int) -> str:
        """As in "month 2, day 14" or "month 2, days 14 to 16"."""
        first, last = self.date_of(start), self.date_of(end)
        if last <= first:
            return self.format_day(start)
        if first[:2] != last[:2]:
            return f"{self.format_day(start)} to {self.format_day(end)}"
        if self.months:
            return f"{first.day} to {self.format_day(end)}"
        return f"month {first.month}, days {first.day} to {last.day}"


CALENDAR = Codec(Calendar)


def format_duration(minutes: int, largest: str = "month") -> str:
    """As in "1 hour and 30 minutes"."""
    parts = []
    for unit, size in MINUTES_IN.items():
        if size <= min(minutes, MINUTES_IN[largest]):
            parts.append(counted(minutes // size, unit))
            minutes %= size
    return listed(parts) or "no time"
