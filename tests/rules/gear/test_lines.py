"""Gear as people type it."""

import re
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.gear.inventory import NO_GEAR
from rules.gear.lines import line_of, read_line
from rules.gear.rows import Gear, key_of
from rules.refusal import Refusal
from sheets.inventory import dump_inventory, load_inventory

_NUMBERS = count()


def new_id():
    return f"row{next(_NUMBERS)}"


def read(line):
    return [(row.name, row.count, round(row.load, 2)) for row in read_line(line)]


@pytest.mark.parametrize(
    "line",
    [
        *("6 candles", "Six candles", "6x candles", "6 x candles", "6 × candles", "x6 candles"),
        *("Candles: 6", "Candles, 6", "Candles,6", "Candles, six", "Candles (6)", "Candles [6]"),
        *("Candles x6", "Candles ×6", "Candles X 6", "Candles - 6", "Candles 6", "Candles\t6"),
        *("- 6 candles", "* Candles (x6)", "•Candles: 6", "2. Six Candles", "- [ ] 6 candles"),
        *("half a dozen candles", "Candles (6 left)", "  6 candles  "),
    ],
)
def test_a_count_is_read_however_it_is_written(line):
    [(name, many, _)] = read(line)
    assert (name.lower(), many) == ("candles", 6)


@pytest.mark.parametrize(
    ("line", "name", "many", "pounds"),
    [
        ("Rope, 10 lb", "Rope", 1, 10),
        ("Rope 10lbs.", "Rope", 1, 10),
        ("Rope - 10 LB", "Rope", 1, 10),
        ("Dagger, 1/2 lb", "Dagger", 1, 0.5),
        ("Dagger, ½ lb", "Dagger", 1, 0.5),
        ("Dagger, 1 1/2 lb", "Dagger", 1, 1.5),
        ("Dagger (1½ lb)", "Dagger", 1, 1.5),
        ("Dagger, half a pound", "Dagger", 1, 0.5),
        ("Dagger, .5 lb", "Dagger", 1, 0.5),
        ("Dagger, 8 oz", "Dagger", 1, 0.5),
        ("Pot, 2.5 pounds", "Pot", 1, 2.5),
        ("Pot, 2,5 kg", "Pot", 1, 5.51),
        ("Anvil, 20 kg", "Anvil", 1, 44.09),
        ("Anvil (1,200 lbs)", "Anvil", 1, 1200),
        ("3 torches, 1 lb each", "torches", 3, 3),
        ("3 torches (1.5lbs)", "torches", 3, 1.5),
        ("Torches (3, 1 lb each)", "Torches", 3, 3),
        ("Torch\t3\t6 lb", "Torch", 3, 6),
        ("1,200 nails", "nails", 1200, 0),
        ("Rope, 50 feet, 10 lb", "Rope, 50 feet", 1, 10),
        ("Mirror, steel, 1 lb", "Mirror, steel", 1, 1),
        ("5 lb of salt", "5 lb of salt", 1, 5),
        ("Bag (holds 500 lb)", "Bag (holds 500 lb)", 1, 0),
        ("Rope for 300 lb, 10 lb", "Rope for 300 lb", 1, 10),
        ("Tent (canvas, 15 lb)", "Tent (canvas, 15 lb)", 1, 15),
        ("2 potions of healing (2d4)", "potions of healing (2d4)", 2, 0),
    ],
)
def test_a_weight_is_read_in_any_usual_unit(line, name, many, pounds):
    assert read(line) == [(name, many, pounds)]


@pytest.mark.parametrize(
    "line",
    [
        *("50 feet of rope", "10 foot pole", "10' pole", "Rope, 50 feet", "2 handed sword"),
        *("+1 sword", "-1 sword", "Key 7", "1d6 coins", "0 arrows", "One Ring", "Backpack:"),
        *("2 person tent", "Tent, 2 person", "Letter from Mom, Dad, and Sue", "Ink and quills"),
        *("Discharge papers, possibly real", "Mirror, steel", "Nine Lives Stealer", "---", ","),
        *("a bit of string, knotted twice, do not ask", "??? ask Mira — cursed?", "松明 三本"),
        *("99999999999999999999 nails", "Map (torn", "2 of a kind", "Two hundred nails", "3"),
    ],
)
def test_a_line_that_states_no_quantity_stays_whole_as_a_name(line):
    assert read_line(line) == [Gear(line)]


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("Rope, 5 candles", [("Rope", 1, 0), ("candles", 5, 0)]),
        ("Rope, rations, and a spoon", [("Rope", 1, 0), ("rations", 1, 0), ("a spoon", 1, 0)]),
        ("3 torches and 2 candles", [("torches", 3, 0), ("candles", 2, 0)]),
        ("Rope; Lantern", [("Rope", 1, 0), ("Lantern", 1, 0)]),
        ("Rope, 10 lb, lamp, 2 lb", [("Rope", 1, 10), ("lamp", 1, 2)]),
        ("Rope, 50 ft, 2 oil (red, blue)", [("Rope, 50 ft", 1, 0), ("oil (red, blue)", 2, 0)]),
    ],
)
def test_a_line_may_list_several_things(line, things):
    assert read(line) == things


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("Rations (5 days)", Gear("Rations", 5, note="days")),
        ("Quiver of 20 arrows, 2 lb", Gear("arrows", 20, 0.1, note="Quiver")),
        ("3 gems 50gp each", Gear("gems", 3, gold=50)),
    ],
)
def test_a_supply_is_counted_and_keeps_its_other_words(line, row):
    assert read_line(line) == [row]


@pytest.mark.parametrize(
    ("one", "many"),
    [
        *(("One torch", "Torches"), ("knife", "Knives"), ("glove", "gloves"), ("axe", "axes")),
        *(("ruby", "rubies"), ("glass", "glasses"), ("flask of oil", "Flasks of oil")),
    ],
)
def test_one_and_many_are_the_same_thing(one, many):
    gear, ids = NO_GEAR.adding([Gear(one), Gear(many, 2, weight=1)], new_id)
    assert [(row.name, row.count, row.weight) for row in gear.rows] == [(one, 3, 1)]
    assert ids == [gear.rows[0].id] * 2


def test_unlike_things_keep_their_own_rows():
    things = [Gear("Cap"), Gear("Cape"), Gear("Cape", note="red"), Gear("Cap", weight=1)]
    gear, _ = NO_GEAR.adding([*things, Gear("Cap", weight=2)], new_id)
    assert [row.count for row in gear.rows] == [2, 1, 1, 1]
    assert key_of("pin") != key_of("pine")


def test_a_row_is_never_more_than_can_be_stored():
    with pytest.raises(Refusal, match="at most 1,000,000"):
        NO_GEAR.adding([Gear("Nail", 600_000)] * 2, new_id)


@pytest.mark.parametrize(
    ("row", "line"),
    [
        (Gear("torches", 3, 1), "3 torches, 1 lb each"),
        (Gear("Torches", 6, 1, 1 / 6), "6 Torches, 1 lb each, 1/6 gold each"),
        (Gear("Chalk", 2, note="red, (mostly)"), "Chalk ×2 (note: red, (mostly))"),
        (Gear("5 lb of salt", weight=5), "5 lb of salt"),
    ],
)
def test_a_rows_line_reads_back_as_that_row(row, line):
    assert (line_of(row), read_line(line)) == (line, [row])


WORDS = st.sampled_from(
    [
        *("rope", "Torches", "of", "red", "3", "12", "six", "lb", "kg", "each", "gold", "½", "1/2"),
        *(",", ", ", ";", ":", "(", ")", " - ", "x", "\n", "\n\n", "\t", "50 ft", "(note: ", "é"),
    ]
)
TEXTS = st.lists(WORDS, max_size=14).map(" ".join) | st.text(max_size=40)
QUANTITIES = {"six", "lb", "kg", "each", "gold", "x", "note"}


@given(TEXTS)
def test_any_text_is_kept_word_for_word_and_its_rows_can_be_stored(text):
    gear = load_inventory(text)
    assert gear.text == text
    assert load_inventory(dump_inventory(gear)) == gear


@given(st.lists(WORDS, max_size=14).map(" ".join))
def test_every_word_that_is_no_quantity_is_in_a_row(text):
    kept = " ".join(f"{row.name} {row.note}" for row in load_inventory(text).rows)
    words = [word for word in re.findall("[a-zA-Zé]+", text) if word not in QUANTITIES]
    assert [word for word in re.findall("[a-zA-Zé]+", kept) if word not in QUANTITIES] == words


@given(st.lists(TEXTS.map(lambda text: " ".join(text.split())).filter(bool), max_size=4))
def test_a_script_that_adds_a_line_to_the_text_changes_no_other_row(names):
    gear, _ = NO_GEAR.adding((Gear(name, 2, 1.5) for name in names), new_id)
    *same, lamp = gear.with_lines("Lamp", new_id).rows
    assert [(r.id, line_of(r)) for r in same] == [(r.id, line_of(r)) for r in gear.rows]
    assert lamp.name == "Lamp"
