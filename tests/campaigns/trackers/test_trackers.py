"""Trackers follow the campaign's clock, whatever moves it, and undo with it."""

import pytest

from campaigns.engine.selectors.log import log_page
from rules.refusal import Refusal
from tests.campaigns.adventures.running import BARROW, write
from tests.campaigns.api.scripts import Script


def add(cast, name, kind, **more):
    return cast.referee.do("add_tracker", name=name, kind=kind, **more)["tracker"]


def standing(person):
    return {one["name"]: (one["left"], one["due"]) for one in Script(person).read("trackers")}


def test_a_countdown_runs_out_once_and_undoes_with_the_clock(cast):
    torch = add(cast, "Torch", "countdown", minutes=60, note="It is dark.")
    cast.referee.do("pass_time", amount=50)
    assert standing(cast.player) == {"Torch": (10, False)}
    assert "is dark" not in cast.player.page() + str(Script(cast.player).read("trackers"))

    passed = cast.referee.do("pass_time", amount=15)

    assert standing(cast.player) == {"Torch": (0, True)}
    assert cast.player.log()[-1].endswith("Torch runs out. It is dark.")
    undone = cast.referee.do("undo", entry=passed["entry"])
    assert standing(cast.player) == {"Torch": (10, False)}
    cast.referee.do("undo", entry=undone["entry"])
    cast.referee.do("pass_time", amount=10)
    assert "runs out" not in cast.player.log()[-1]
    cast.referee.do("start_tracker", tracker=torch)
    assert standing(cast.player) == {"Torch": (60, False)}


def test_a_repeat_rolls_once_for_each_interval_and_sums_up_a_long_skip(cast):
    write(cast.referee, BARROW)
    add(cast, "Patrol", "repeat", minutes=20, table="wandering", secret=True)

    def rolls_after(minutes):
        cast.referee.do("pass_time", amount=minutes)
        return cast.referee.log()[-1].count("Wandering:")

    assert [rolls_after(minutes) for minutes in (10, 10, 19, 41, -30, 240)] == [0, 1, 0, 3, 0, 12]
    assert rolls_after(100_000) == 1
    assert "Patrol comes round 5,000 times." in cast.referee.log()[-1]
    assert standing(cast.player) == {}
    assert not any("Patrol" in line or "Wandering" in line for line in cast.player.log())


def test_a_players_rest_rolls_a_repeat_for_the_referee_alone(cast):
    cast.referee.do("save_table", name="Night", lines="Two goblins")
    add(cast, "Watch", "repeat", minutes=60, table="Night", secret=True)
    wren = cast.player.create("Wren")

    cast.player.do("rest", character=wren, faces=[])

    theirs, referees = (log_page(one.viewer).entries[0] for one in (cast.player, cast.referee))
    assert referees.controls[0].label == "Add 2 Goblins"
    assert "Goblin" not in str(theirs) + str(Script(cast.player).read("log"))


def test_a_repeat_whose_table_has_gone_stops_nothing(cast):
    cast.referee.do("save_table", name="Night", lines="Owls")
    add(cast, "Watch", "repeat", minutes=5, table="Night")
    cast.referee.do("remove_table", table="Night")

    cast.referee.do("pass_time", amount=5)

    assert cast.referee.log()[-1].endswith("Its table cannot be rolled. There is no such table.")
    assert cast.player.log()[-1].endswith("Watch comes round.")


def test_a_clocks_note_appears_when_it_is_full(cast):
    plan = add(cast, "The plan", "clock", segments=3, note="The gate opens.")
    cast.referee.do("fill_tracker", tracker=plan, by=2)
    cast.referee.do("pass_time", amount=1, unit="month")
    assert (standing(cast.player), "gate" in cast.player.page()) == (
        {"The plan": (1, False)},
        False,
    )

    filled = cast.referee.do("fill_tracker", tracker=plan, by=5)

    assert cast.player.log()[-1] == "The plan: full. The gate opens."
    with pytest.raises(Refusal, match="3 of 3 already"):
        cast.referee.do("fill_tracker", tracker=plan)
    cast.referee.do("undo", entry=filled["entry"])
    assert "gate" not in cast.player.page()


def test_a_secret_or_stopped_tracker_is_not_the_players(cast):
    plot = add(cast, "Plot", "countdown", minutes=5, secret=True)
    renamed = cast.referee.do("edit_tracker", tracker=plot, name="Fuse")
    assert standing(cast.player) == {}

    cast.referee.do("show_tracker", tracker=plot)
    assert standing(cast.player) == {"Fuse": (5, False)}
    with pytest.raises(Refusal, match="what was secret"):
        cast.referee.do("undo", entry=renamed["entry"])
    cast.referee.do("stop_tracker", tracker=plot)
    cast.referee.do("pass_time", amount=10)
    assert (standing(cast.player), standing(cast.referee)) == ({}, {"Fuse": (5, False)})


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ({"kind": "clock"}, "how many segments"),
        ({"kind": "clock", "minutes": 5}, "counts segments"),
        ({"kind": "countdown", "minutes": 0}, "at least 1"),
        ({"kind": "countdown", "minutes": 5, "table": "Names"}, "Only a repeat"),
        ({"kind": "repeat", "minutes": 5, "table": "Nothing"}, "no such table"),
        ({"kind": "event"}, "on which day"),
        ({"kind": "event", "day": 1}, "passed already"),
        ({"kind": "event", "day": 31}, "only 30 days"),
        ({"kind": "event", "day": 2, "month": "Thaw"}, "no month “Thaw”"),
    ],
)
def test_a_tracker_that_makes_no_sense_is_refused(cast, args, why):
    with pytest.raises(Refusal, match=why):
        cast.referee.do("add_tracker", name="Odd", **args)


def test_a_timed_condition_logs_its_end(cast):
    wren = cast.player.create("Wren")
    cast.referee.do("add_condition", character=wren, name="Dazed", lasts="minutes", length=30)
    cast.referee.do("pass_time", amount=20)
    assert "10 minutes" in cast.player.page(f"/characters/{wren}").partition("Dazed")[2]

    for _ in range(2):
        cast.referee.do("pass_time", amount=10)

    assert ["no longer affected by Dazed" in line for line in cast.player.log()[-3:]] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "months",
    [
        "Thaw 28\nHigh Sun 31\nFrost",
        "Thaw: 28 days, High Sun (31), Frost",
        "1. Thaw, 28\n\n2. High Sun – 31\n3. Frost, 30",
    ],
)
def test_a_named_calendar_dates_the_clock_and_its_events(cast, months):
    today = {"day": 31, "month": "high sun", "year": 312, "weekday": "Moon"}
    named = cast.referee.do("set_calendar", months=months, weekdays="Sun, Moon, Star", **today)
    assert cast.player.log()[-1] == "By the new calendar, it is Moon, 31 High Sun, year 312, 08:00."
    add(cast, "The fair", "event", day=2, month="Thaw", year=313, hour=12)
    assert standing(cast.player) == {"The fair": (32 * 24 * 60 + 4 * 60, False)}

    cast.referee.do("pass_time", amount=1, unit="month")
    assert (
        cast.player.log()[-1] == "The clock moves on 1 month, to Moon, 30 Frost, year 312, 08:00."
    )
    cast.referee.do("pass_time", amount=3, unit="day")
    assert cast.player.log()[-1].endswith("3 Thaw, year 313, 08:00. The fair is here.")
    cast.referee.do("undo", entry=named["entry"])
    assert "Month 2, day 4, 08:00" in cast.player.page()


def test_renaming_a_month_keeps_todays_date(cast):
    cast.referee.do("set_calendar", months="Thaw 28\nFrost 40", day=35, month=2, year=9)
    cast.referee.do("set_calendar", months="Thaw 30\nRime 40")

    assert cast.player.log()[-1].endswith("35 Rime, year 9, 08:00.")


def test_an_event_keeps_its_date_when_the_calendar_changes(cast):
    cast.referee.do("set_calendar", months="Thaw 28\nFrost 30", day=1, month=1, year=1)
    add(cast, "The fair", "event", day=10, month="Frost", hour=8)

    cast.referee.do("set_calendar", months="Thaw 30\nSeed 5\nFrost 30")

    assert standing(cast.player) == {"The fair": ((30 + 5 + 9) * 24 * 60, False)}


def test_a_repeat_keeps_its_table_when_that_is_moved_or_renamed(cast):
    def table(name, result):
        return f"### {name}\n\n| d2 | What |\n|-|-|\n| 1-2 | {result} |\n\n"

    adventure = write(cast.referee, "## 1. Gate\n" + table("Noise", "A drip"))
    add(cast, "Watch", "repeat", minutes=5, table="Noise")
    for name in ("Noise", "Sound"):
        text = "## 1. Gate\n" + table("Smell", "Smoke") + table(name, "A drip")
        cast.referee.do("edit_adventure", adventure=adventure, text=text)

        cast.referee.do("pass_time", amount=5)

        assert "A drip" in cast.referee.log()[-1]
