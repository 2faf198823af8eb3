"""The next session's date: setting, proposing, answering, and the calendar file."""

from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from campaigns.schedule.selectors import date_views
from rules.refusal import NotFound, Refusal
from tests.campaigns.api.scripts import Script

NOW = datetime(2031, 3, 1, 12, tzinfo=UTC)
SATURDAY, SUNDAY = "2031-03-08T19:00", "2031-03-09T14:00"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr("django.utils.timezone.now", lambda: moment)

    set_to(NOW)
    return set_to


def plan(cast, *starts, time_zone="Europe/London", **more):
    return cast.referee.do("plan_session", starts=starts, time_zone=time_zone, **more)


def event_of(person):
    response = person.get("/next-session.ics")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    [event] = Calendar.from_ical(response.content).walk("VEVENT")
    return event


@pytest.mark.parametrize(
    ("typed", "zone", "in_utc", "said"),
    [
        # The clocks in New York go forward on the night between the first two.
        (SATURDAY, "America/New_York", "2031-03-09T00:00", "Saturday 8 March, 19:00 EST"),
        (SUNDAY, "america/new york", "2031-03-09T18:00", "Sunday 9 March, 14:00 EDT"),
        (SATURDAY, "Asia/Calcutta", "2031-03-08T13:30", "Saturday 8 March, 19:00 IST"),
        (SATURDAY, "America/Sao_Paulo", "2031-03-08T22:00", "Saturday 8 March, 19:00 UTC-03"),
        (f"{SATURDAY}+09:00", "", "2031-03-08T10:00", "Saturday 8 March, 10:00 UTC"),
    ],
)
def test_the_calendar_file_has_the_moment_that_the_referee_meant(cast, typed, zone, in_utc, said):
    plan(cast, typed, time_zone=zone, hours=2.5)

    event, start = event_of(cast.player), datetime.fromisoformat(f"{in_utc}Z")
    assert (event.start, event.end) == (start, start + timedelta(minutes=150))
    assert cast.player.log()[-1] == f"The next session is on {said}."


def test_names_stay_text_in_the_file_and_the_place_stays_out_of_the_log(cast):
    name, place = "Salt, Ash; \\ END:VEVENT 🐉", "3 Mill Lane; ring twice, " + "火" * 90
    cast.referee.do("rename_campaign", name=name)
    plan(cast, SATURDAY, place=place)

    event = event_of(cast.other)
    assert (event["summary"], event["location"]) == (name, place)
    assert "Mill Lane" not in cast.player.log()[-1]


def test_players_answer_proposals_and_the_referee_chooses_one(cast):
    saturday, sunday = plan(cast, SUNDAY, SATURDAY, SUNDAY)["dates"]
    assert cast.player.get("/next-session.ics").status_code == 404
    for person, date, answer in (
        *((cast.player, saturday, "no"), (cast.player, sunday, "maybe")),
        *((cast.player, sunday, "yes"), (cast.other, saturday, "yes")),
    ):
        person.do("answer_date", date=date, answer=answer)
    assert cast.player.do("answer_date", date=sunday, answer="yes") == {}
    assert [date.awaited for date in date_views(cast.referee.viewer)] == [(), ("Noor",)]

    chosen = cast.referee.do("choose_date", date=sunday)["entry"]

    [date] = Script(cast.other).read("dates")
    assert (date["settled"], date["answers"]) == (True, {"yes": ["Sam"], "maybe": [], "no": []})
    with pytest.raises(NotFound, match="no longer on offer"):
        cast.other.do("answer_date", date=saturday, answer="no")
    cast.referee.do("undo", entry=chosen)
    assert [date.answers[0].names for date in date_views(cast.player.viewer)] == [
        ("Noor",),
        ("Sam",),
    ]


def test_a_moved_date_is_the_same_event_and_keeps_its_answers_within_the_day(cast, clock):
    [date] = plan(cast, SATURDAY)["dates"]
    cast.player.do("answer_date", date=date, answer="yes")

    first = event_of(cast.player)
    clock(NOW + timedelta(hours=1))
    plan(cast, "2031-03-08T19:30", place="The mill")
    assert [(d.place, d.awaited) for d in date_views(cast.other.viewer)] == [
        ("The mill", ("Noor",))
    ]
    moved = plan(cast, SUNDAY)["entry"]
    assert [{*d.awaited} for d in date_views(cast.other.viewer)] == [{"Sam", "Noor"}]
    event = event_of(cast.player)
    assert (event["uid"], event["sequence"] > first["sequence"]) == (first["uid"], True)
    cast.referee.do("undo", entry=cast.referee.do("undo", entry=moved)["entry"])
    assert event_of(cast.player).start == event.start


def test_a_date_lapses_when_its_evening_is_over(cast, clock):
    plan(cast, SATURDAY)
    clock(datetime(2031, 3, 8, 22, tzinfo=UTC))
    assert len(date_views(cast.player.viewer)) == 1
    clock(datetime(2031, 3, 8, 23, tzinfo=UTC))
    assert date_views(cast.player.viewer) == ()


@pytest.mark.parametrize(
    ("starts", "zone", "said"),
    [
        ((), "UTC", "Pick a date"),
        ((SATURDAY,), "", "Name the time zone"),
        ((SATURDAY,), "../etc/passwd", "is not a time zone"),
        (("2031-02-28T19:00",), "UTC", "has already passed"),
        (("0001-01-01T00:00+14:00",), "UTC", "in the next 5 years"),
        (("9999-12-31T23:59",), "America/Adak", "in the next 5 years"),
        ((SATURDAY, "2031-03-30T01:30"), "Europe/London", "skip 01:30"),
        (("next Friday",), "UTC", "Starts"),
    ],
)
def test_a_date_that_cannot_be_is_refused_and_the_old_one_stays(cast, starts, zone, said):
    [old] = plan(cast, SUNDAY)["dates"]
    with pytest.raises(Refusal, match=said):
        plan(cast, *starts, time_zone=zone)
    assert [date.id for date in date_views(cast.player.viewer)] == [old]
