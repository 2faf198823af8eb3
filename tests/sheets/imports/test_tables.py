import json
from datetime import date

import pytest

from rules.refusal import Refusal
from sheets.imports.tables import read_editor_text, read_tables
from tests.sheets.imports.files import problems, sample, saved_every_way, workbook

BELOW = [(1, 40, "Rats"), (41, 95, "2d6 goblins"), (96, 100, "The sexton")]


def rows_of(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def read(data):
    result = read_tables(data.encode() if isinstance(data, str) else data)
    [table] = result.things
    return table.dice, rows_of(table), problems(result)


@pytest.mark.parametrize("name", ["clean.csv", "pasted.txt", "pipes.csv", "foundry.json"])
def test_each_sample_is_the_same_table(name):
    assert read(sample(f"table-{name}")) == ("d100", BELOW, [])


def test_however_it_was_saved():
    for way, data in saved_every_way("table-clean.csv").items():
        assert read(data) == ("d100", BELOW, []), way


@pytest.mark.parametrize(
    "text",
    [
        "1—40. Rats\n41−95) 2d6 goblins\n96-0: The sexton",
        "Roll 1d100:\n- 1 to 40 - Rats\n- 41 to 95 - 2d6 goblins\n- 96+ The sexton",
        "Some words first.\n\nd% Result\n01-40\nRats\n41-95 2d6\ngoblins\n96-00 The\nsexton",
        "Result;Roll (d100)\nRats;1-40\n2d6 goblins;41-95\nThe sexton;96-00",
        "Min,Max,Text\n1,40,Rats\n41,95,2d6 goblins\n96,100,The sexton",
        "1,40,Rats\n41,95,2d6 goblins\n96,100,The sexton",
        "Weight,Result\n40,Rats\n55,2d6 goblins\n5,The sexton",
        '[["1-40", "Rats"], ["41-95", "2d6 goblins"], ["96-00", "The sexton"]]',
        "40x Rats\n55x 2d6 goblins\n5x The sexton",
        "d100,Result,d100,Result\n1-40,Rats,96-00,The sexton\n41-95,2d6 goblins,,",
        "|d100|Who|\n|-|-|\n|**Low**||\n|1-40|<i>Rats</i>|\n"
        "|41-95|2d6|\n||goblins|\n|96-00|The sexton|",
        "d100\tResult\n1-40\tRats\n41-95\t2d6 goblins\n96-00\tThe sexton",
        "// saved today\n" + sample("table-foundry.json").decode(),
    ],
)
def test_the_ways_that_people_write_it(text):
    assert read(text) == ("d100", BELOW, [])


@pytest.mark.parametrize(
    "data",
    [
        sample("table-excel-dates.csv"),
        b"d12;Result\n01. Feb;Rats\n03. Mai;Goblins\n06. Dez;The sexton",
        b"d12,Result\n1/2/2025,Rats\n3/5/2025,Goblins\n6/12/2025,The sexton",
        workbook(
            Sheet1=[
                ["d12", "Result"],
                [date(2025, 1, 2), "Rats"],
                [date(2025, 5, 3), "Goblins"],
                [date(2025, 6, 12), "The sexton"],
            ]
        ),
    ],
    ids=["English", "German", "numeric", "workbook"],
)
def test_ranges_that_became_dates_are_read_back(data):
    _, rows, [said] = read(data)
    assert rows == [(1, 2, "Rats"), (3, 5, "Goblins"), (6, 12, "The sexton")]
    assert "spreadsheet had turned ranges into dates" in said


def test_a_range_past_the_end_of_a_month_became_a_year():
    assert read(sample("table-clean.csv").replace(b"1-40", b"Jan-40"))[1] == BELOW


def test_a_gap_and_an_overlap_are_named_and_the_table_is_read_whole():
    dice, rows, said = read(sample("table-gap-overlap.txt"))
    assert (dice, rows) == ("d20", [(1, 8, "Fog"), (8, 14, "Rain"), (17, 20, "Hail")])
    assert said == [
        "Row 3: 8 is covered twice, so both results come up together.",
        "Row 4: 15–16 are not covered at all, so nothing comes up there.",
    ]


def test_lists_of_numbers():
    expected = ("d5", [(1, 2, "Fog"), (3, 3, "Rain"), (5, 5, "Rain"), (4, 4, "Hail")], [])
    assert read("1,2 Fog\n3, 5 Rain\n4 Hail") == expected
    assert read('d5,Result\n"1,2",Fog\n"3,5",Rain\n4,Hail') == expected


@pytest.mark.parametrize(
    ("text", "dice", "last"),
    [
        ("1-9 Fog\n0 Rain", "d10", (10, 10)),
        ("1-99 Fog\n00 Rain", "d100", (100, 100)),
        ("d100\n1-95 Fog\n0 Rain", "d100", (100, 100)),
        ("00-49 Fog\n50-99 Rain", "d100-1", (50, 99)),
        ("2-6 Fog\n7-12 Rain", "2d6", (7, 12)),
        ("2d6\n6 or less: Fog\n7+ Rain", "2d6", (7, 12)),
        ("11-36 Fog\n41-66 Rain", "d66", (41, 66)),
        ("1-30 Fog\n31-66 Rain", "1d66", (31, 66)),
        ("111-366 Fog\n411-666 Rain", "d666", (411, 666)),
        ("1-300 Fog\n301-666 Rain", "1d666", (301, 666)),
    ],
)
def test_the_dice_follow_from_the_numbers(text, dice, last):
    found, rows, _ = read(text)
    assert (found, rows[-1][:2]) == (dice, last)


@pytest.mark.parametrize(
    "text",
    [
        "d6 wolves\nRats, hungry\n3 bandits",
        "Result\nd6 wolves\nRats, hungry\n3 bandits",
        "d3 Woods\nd6 wolves\nRats, hungry\n3 bandits",
        "Woods\n* d6 wolves\n* Rats,\n  hungry\n* 3 bandits",
        "1. d6 wolves\n1. Rats, hungry\n1. 3 bandits",
        'd6 wolves\n"Rats, hungry"\n3 bandits',
    ],
)
def test_a_bare_list(text):
    rows = [(1, 1, "d6 wolves"), (2, 2, "Rats, hungry"), (3, 3, "3 bandits")]
    assert read(text) == ("d3", rows, [])


def test_a_wrapped_line_may_start_with_a_number():
    _, rows, [said] = read("1 A chest with\n20 coins in it\n2 Rats")
    assert rows == [(1, 1, "A chest with 20 coins in it"), (2, 2, "Rats")]
    assert said.startswith("Row 2: ")


@pytest.mark.parametrize(
    "text",
    [
        "d2 Weather\n1 Fog\n2 Rain\nRoad (d4)\n1-3 Mud\n4 Toll",
        "## Weather\n|d2|Result|\n|-|-|\n|1|Fog|\n|2|Rain|\n\n## Road\n|d4|Result|\n|-|-|\n"
        "|1-3|Mud|\n|4|Toll|",
        "Weather,\nd2,Result\n1,Fog\n2,Rain\n,\nRoad,\nd4,Result\n1-3,Mud\n4,Toll",
        "d2,Weather\n1,Fog\n2,Rain\nd4,Road\n1-3,Mud\n4,Toll",
        "d2,Weather,,d4,Road\n1,Fog,,1-3,Mud\n2,Rain,,4,Toll",
        "d2 Weather\n1 Fog\n2 Rain\nd4 Road\n1-3 Mud\n4 Toll",
        "d2 Weather\n1|Fog\n2|Rain\nd4 Road\n1-3|Mud\n4|Toll",
        "Weather\n1|Fog\n2|Rain\nRoad\n1-3|Mud\n4|Toll",
    ],
)
def test_several_tables_in_a_file(text):
    result = read_tables(text.encode())
    assert [(t.name, t.dice, rows_of(t)) for t in result.things] == [
        ("Weather", "d2", [(1, 1, "Fog"), (2, 2, "Rain")]),
        ("Road", "d4", [(1, 3, "Mud"), (4, 4, "Toll")]),
    ]
    assert problems(result) == []


def test_bare_numbers_that_may_be_weights_are_named():
    dice, _, [said] = read("Rats,3\nBats,1\nCats,3")
    assert (dice, said) == (
        "d7",
        "Row 1: There is no header, so the numbers are taken for weights.",
    )


def test_a_workbook_sheet_of_remarks_is_no_table():
    data = workbook(About=[["Made for the crypt"]], Crypt=[["d100", "Result"], ["1-100", "Rats"]])
    said = ["About, row 1: This sheet holds no table, and is left out."]
    assert read(data) == ("d100", [(1, 100, "Rats")], said)


def test_other_columns_are_kept_with_the_result():
    assert read("d2,Monster,Number\n1,Rats,2d6\n2,Bats,3")[1][0] == (1, 1, "Rats (Number: 2d6)")


def test_foundry_links_become_ours():
    results = [
        {"text": "Gems", "documentCollection": "RollTable", "range": [2, 6]},
        {"name": "Rope", "documentUuid": "Compendium.x.y.Item.z", "range": [7, 11]},
        {"text": "[[/r 1d4]] @UUID[Actor.a1]{rats}", "range": [12, 12], "weight": 9},
    ]
    assert read(json.dumps({"name": "A", "formula": "2d6", "results": results})) == (
        "2d6",
        [(2, 6, "[table: Gems]"), (7, 11, "[card: Rope]"), (12, 12, "[[/r 1d4]] rats")],
        [],
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d4,Result\n1-2,Fog\nthree,Rain\n4,Hail", "Row 3: “three” is not a number"),
        ("1 Fog\n2 [gold: lots]", "Row 2: In [gold: lots]"),
        ("1 Fog\n2-999999 Rain", "Row 2: A table’s numbers go up to 100,000"),
        ("1 " + "x" * 2001, "Row 1: Its result is over 2,000 characters"),
    ],
)
def test_what_blocks_a_table(text, cause):
    assert str(read_tables(text.encode()).blocker).startswith(cause)


def test_too_many_rows():
    with pytest.raises(Refusal, match="over 10,000 rows"):
        read_tables(b"Rats\n" * 10_001)


def test_the_editor_takes_a_paste_with_its_title():
    [table] = read_editor_text(sample("table-pasted.txt").decode(), name="").things
    assert (table.name, rows_of(table)) == ("What stirs below", BELOW)
    assert (
        rows_of(read_editor_text(sample("table-clean.csv").decode(), name="A").things[0]) == BELOW
    )


def test_the_editor_never_folds_a_new_line_into_the_one_above():
    result = read_editor_text("1: Fog\n2: Rain\nHail", name="A")
    assert str(result.blocker) == "Row 3: “Hail” has no number, and the others do."
