"""Game time, counted in minutes with months of thirty days, and how it is formatted."""

from rules.words import counted, listed

MINUTES_IN = {"month": 30 * 24 * 60, "day": 24 * 60, "hour": 60, "minute": 1}
FIRST_MORNING = 8 * MINUTES_IN["hour"]


def _parts(minutes: int) -> dict[str, int]:
    parts = {}
    for unit, size in MINUTES_IN.items():
        parts[unit], minutes = divmod(minutes, size)
    return parts


def format_time(clock: int) -> str:
    """As in "month 2, day 14, 06:30"."""
    at = _parts(clock)
    return f"month {at['month'] + 1}, day {at['day'] + 1}, {at['hour']:02}:{at['minute']:02}"


def format_duration(minutes: int) -> str:
    """As in "1 hour and 30 minutes"."""
    return listed(counted(n, unit) for unit, n in _parts(minutes).items() if n) or "no time"


def format_days(start: int, end: int) -> str:
    """As in "month 2, day 14" or "month 2, days 14 to 16"."""
    first, last = (format_time(clock).rpartition(", ")[0] for clock in (start, max(start, end)))
    month, _, day = last.partition(", day ")
    if first == last:
        return first
    return (
        f"{first.replace('day', 'days')} to {day}"
        if first.startswith(f"{month},")
        else f"{first} to {last}"
    )
