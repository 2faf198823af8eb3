from fractions import Fraction
from random import Random

import pytest

from rules.dice.source import Dice
from rules.random_tables.coverage import chances, coverage_warnings
from rules.random_tables.links import linked_tables, refuse_loops, tables_to_add
from rules.random_tables.roller import FoundCard, roll_on
from rules.random_tables.starters import starter_tables
from rules.random_tables.table import RandomTable, Row, by_name, by_weight
from rules.refusal import Refusal


def listing(name, *results):
    return by_weight(name, [(1, result) for result in results])


def rolled(table, *others, faces):
    dice = Dice(Random(0), faces)
    haul = roll_on(table, by_name([table, *others]), dice)
    dice.refuse_leftovers()
    return haul


def test_chances_follow_the_dice():
    table = RandomTable("A", "2d6", (Row(2, 6, "Low"), Row(7, 7, "Seven"), Row(8, 12, "High")))
    assert chances(table) == (Fraction(5, 12), Fraction(1, 6), Fraction(5, 12))
    assert chances(by_weight("A", [(3, "Rats"), (1, "Bats")])) == (Fraction(3, 4), Fraction(1, 4))


def test_d66_has_no_gap_between_16_and_21_and_a_list_of_66_is_one_die():
    assert (
        list(coverage_warnings(RandomTable("A", "d66", (Row(11, 16, "A"), Row(21, 66, "B"))))) == []
    )
    assert rolled(listing("A", *map(str, range(1, 67))), faces=[7]).text == "7"


def test_d666_is_three_dice_unless_the_table_counts_from_1():
    digits = RandomTable("A", "d666", (Row(111, 366, "Low"), Row(411, 666, "High")))
    stored = RandomTable("A", "d666", (Row(1, 665, "Low"), Row(666, 666, "High")))

    assert list(coverage_warnings(digits)) == []
    assert chances(digits) == (Fraction(1, 2), Fraction(1, 2))
    assert rolled(digits, faces=[4, 1, 1]).text == "High"
    assert chances(stored) == (Fraction(665, 666), Fraction(1, 666))
    assert by_weight("A", [(666, "All")]).dice == "1d666"


def test_a_gap_gives_nothing_and_an_overlap_both():
    table = RandomTable("A", "d6", (Row(1, 3, "Fog"), Row(3, 4, "Rain"), Row(9, 9, "Hail")))
    assert rolled(table, faces=[3]).text == "Fog; Rain"
    assert rolled(table, faces=[6]).text == "nothing is written for 6"
    assert [flaw.sentence.partition(",")[0] for flaw in coverage_warnings(table)] == [
        "3 is covered twice",
        "9 cannot come up on d6.",
        "5–6 are not covered at all",
    ]


@pytest.mark.parametrize(
    ("text", "faces", "said"),
    [
        ("2d6 goblins", [3, 4], "7 (2d6) goblins"),
        ("d4+1 rats and 1d6 x 1,000 ants", [2, 3], "3 (d4+1) rats and 3,000 (1d6 x 1,000) ants"),
        ("[[/r 1d4]] bats", [2], "2 (d4) bats"),
        ("A sword that deals `1d8`", [], "A sword that deals 1d8"),
        ("R2d2 [sic] rolls a d0", [], "R2d2 [sic] rolls a d0"),
    ],
)
def test_dice_in_a_result(text, faces, said):
    assert rolled(listing("A", text), faces=faces).text == said


def test_a_result_rolls_other_tables_and_yields_gold_and_cards():
    chest = listing("Chest", "Dust", "[gold: 1d6*10] and [table: 1d4 x gems]")
    gems = listing("Gems", "[card: Ruby, 1d4*5 gold]", "[card: Glass]")
    haul = rolled(chest, gems, faces=[2, 5, 2, 1, 3, 2])
    assert [line.text for line in haul.lines] == [
        "Chest: 50 gold and Ruby (worth 15 gold), Glass",
        "On Gems, 1.",
        "On Gems, 2.",
    ]
    assert (haul.gold, haul.finds) == (50, (FoundCard("Ruby", worth=15), FoundCard("Glass")))


def test_loops_are_refused_when_kept_and_when_rolled():
    tables = [listing("A", "[table: B]"), listing("B", "[table: C]"), listing("C", "[table: a]")]
    sentence = "A rolls B, which rolls C, which rolls A"
    with pytest.raises(Refusal, match=sentence):
        refuse_loops(tables)
    with pytest.raises(Refusal, match=sentence):
        rolled(*tables, faces=[])
    with pytest.raises(Refusal, match="A rolls itself"):
        refuse_loops([listing("A", "[table: 2 x A]")])


def test_a_missing_table_and_an_avalanche_are_refused():
    with pytest.raises(Refusal, match="no such table"):
        rolled(listing("A", "[table: B]"), faces=[])
    with pytest.raises(Refusal, match="over 60 results"):
        rolled(listing("A", "[table: 999 x B]"), listing("B", "Rats"), faces=[])


def test_newcomers_keep_rolling_one_another_and_twins_stay_out():
    chest, dust = listing("Chest", "[table: 2 x Gems]"), listing("Dust", "Dust")
    held = [chest, dust, listing("Gems", "Ruby")]
    assert tables_to_add(held, [chest, dust, listing("Gems", "Opal")]) == [
        listing("Chest (2)", "[table: 2 x Gems (2)]"),
        listing("Gems (2)", "Opal"),
    ]


def test_the_starters_are_whole_and_richer_with_danger():
    tables = by_name(starter_tables().values())
    refuse_loops(tables.values())
    means = {}
    for key, table in tables.items():
        assert list(coverage_warnings(table)) == []
        assert linked_tables(table).keys() <= tables.keys()
        dice = Dice(Random(1))
        hauls = [roll_on(table, tables, dice) for _ in range(100)]
        means[key] = sum(haul.gold + sum(find.worth for find in haul.finds) for haul in hauls)
    for kind, grades in (("treasure", 5), ("reward", 3)):
        worths = [means[key] for key in sorted(means) if key.startswith(kind)]
        assert len(worths) == grades
        assert worths == sorted(worths)
