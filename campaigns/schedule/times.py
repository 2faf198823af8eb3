"""Reading a time that was typed in some zone, and saying one in words."""

from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from rules.refusal import Refusal

_MAX_YEARS_AHEAD = 5


@cache
def _zone_names() -> dict[str, str]:
    return {name.casefold(): name for name in available_timezones()}


def zone_named(typed: str) -> str:
    if (name := _zone_names().get(typed.casefold().replace(" ", "_"))) is None:
        sentence = f"“{typed}” is not a time zone. Name one such as Europe/London."
        raise Refusal(sentence, field="time_zone")
    return name


def _zone(name: str) -> tzinfo:
    """An archive may come from a server that knows zones which this one does not."""
    return ZoneInfo(name) if name in _zone_names().values() else UTC


def future_moment(typed: datetime, zone: str) -> datetime:
    """In UTC, to the minute. A time with no offset of its own is read on the zone's clocks."""
    now, moment = timezone.now(), typed.replace(second=0, microsecond=0)
    if not now.year - 1 <= moment.year <= now.year + _MAX_YEARS_AHEAD:
        raise Refusal(f"Pick a date in the next {_MAX_YEARS_AHEAD} years.", field="starts")
    local = moment if moment.tzinfo else moment.replace(tzinfo=_zone(zone))
    found = local.astimezone(UTC)
    if found.astimezone(local.tzinfo).time() != local.time():
        sentence = f"The clocks go forward that night, and skip {local:%H:%M}. Pick another time."
        raise Refusal(sentence, field="starts")
    if found <= now:
        raise Refusal(f"{in_words(found, zone)} has already passed.", field="starts")
    return found


def in_words(moment: datetime, zone: str) -> str:
    """As "Saturday 9 January, 19:00 GMT". The year is given only if it is far off."""
    local = moment.astimezone(_zone(zone))
    year = f" {local.year}" if abs(moment - timezone.now()) > timedelta(days=180) else ""
    name = local.tzname() or ""
    return (
        f"{local:%A} {local.day} {local:%B}{year}, {local:%H:%M} {'UTC' * (name[0] in '+-')}{name}"
    )


def day_of(moment: datetime, zone: str) -> date:
    return moment.astimezone(_zone(zone)).date()


def as_typed(moment: datetime, zone: str) -> str:
    return f"{moment.astimezone(_zone(zone)):%Y-%m-%dT%H:%M}"
