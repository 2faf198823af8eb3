"""A design among the campaign's other features: gear, cards, the clock and undo."""

import pytest
from django.utils.html import strip_tags

from campaigns.gear.selectors import gear_list
from rules.refusal import Refusal
from tests.campaigns.api.scripts import Script
from tests.cast import make_cast

FIELDS = {"STR": 12, "DEX": 10, "WIL": 8, "HP": 5}


@pytest.fixture
def cast(db):
    cast = make_cast("cairn")
    cast.wren = cast.player.create("Wren", fields=FIELDS)
    pack(cast, 1)
    return cast


def pack(cast, things):
    text = "\n".join(["Sword", *(f"Thing {letter}" for letter in "abcdefghij"[: things - 1])])
    return cast.player.do("write_gear", character=cast.wren, text=text).get("entry")


def fields(cast, *names):
    found = cast.player.sheet(cast.wren)["fields"]
    return tuple(found[name] for name in names)


def card(cast, name="Ring (petty)", **one):
    design = {"properties": [{"name": "Power", **one}]} if one else {}
    key = cast.referee.do("create_card", kind="item", name=name, design=design)["card"]
    cast.referee.do("give_card", card=key, character=cast.wren)
    cast.player.do("attune_card", card=key)
    return key


def test_a_script_opens_cairn_and_strikes_a_blow_that_one_undo_takes_back(cast):
    script = Script(cast.referee)
    assert script.post("/campaigns", {"name": "Woods", "game": "cairn"}).status_code == 201
    wolf = script.do("add_foe", name="Wolf", fields=FIELDS, gear="bite (d8)")["character"]
    blow = script.do("make_roll", character=wolf, roll="Attack", target=cast.wren, faces=[8, 10])

    assert fields(cast, "hp", "str") == (0, 9)
    assert cast.player.sheet(cast.wren)["conditions"] == ["Critical damage"]
    script.do("undo", entry=blow["entry"])
    assert (fields(cast, "hp", "str"), cast.player.sheet(cast.wren)["conditions"]) == ((5, 12), [])


def test_nothing_goes_past_ten_slots_by_any_way_in(cast):
    pack(cast, 9)
    tam = cast.other.create("Tam")
    cast.other.do("write_gear", character=tam, text="")
    anvil = cast.other.do("add_gear", character=tam, name="Anvil (bulky)")["gear"]
    maul = cast.referee.do("create_card", kind="item", name="Maul of Dawn (d10, bulky)")["card"]
    ways = (
        lambda: cast.player.do("add_gear", character=cast.wren, name="Ladder"),
        lambda: cast.other.do("give_gear", gear=anvil, to=cast.wren),
        lambda: cast.referee.do("give_card", card=maul, character=cast.wren),
        lambda: pack(cast, 11),
        lambda: cast.player.do("write", character=cast.wren, field="Fatigue", value=2),
    )
    for way in ways:
        with pytest.raises(Refusal, match="takes 2 slots, and Wren has 1 free"):
            way()

    assert cast.player.sheet(cast.wren)["slots"] == {"filled": 9, "most": 10}
    assert cast.other.sheet(tam)["slots"]["filled"] == 2
    cast.player.do("add_gear", character=cast.wren, name="Rope")
    assert fields(cast, "hp") == (0,)


def test_a_card_is_an_item_in_the_pack_and_can_be_a_weapon(cast):
    card(cast, "Maul of Dawn (d10, bulky)")

    assert cast.player.sheet(cast.wren)["slots"]["filled"] == 3
    assert (
        cast.player.do("make_roll", character=cast.wren, roll="Attack", faces=[10])["total"] == 10
    )


def test_days_tire_the_deprived_even_past_a_full_pack_and_undo_takes_that_back(cast):
    pack(cast, 9)
    cast.referee.do("add_condition", character=cast.wren, name="Deprived")
    days = cast.referee.do("pass_time", amount=2, unit="day")["entry"]

    assert fields(cast, "fatigue") == (2,)
    assert "1 too many: drop something." in cast.player.page(f"/characters/{cast.wren}")
    cast.referee.do("undo", entry=days)
    assert fields(cast, "fatigue") == (0,)


def test_a_weeks_rest_heals_some_and_tires_the_deprived(cast):
    tam = cast.other.create("Tam", fields=FIELDS)
    for key in (cast.wren, tam):
        cast.referee.do("lose", character=key, field="STR", amount=3)
    cast.referee.do("add_condition", character=cast.wren, name="Deprived")
    cast.referee.do("rest", rest="Week of care")

    assert fields(cast, "str", "fatigue") == (9, 7)
    assert cast.other.sheet(tam)["fields"]["str"] == 12


def test_an_open_property_changes_a_field_up_to_its_ceiling(cast):
    card(cast, changes="Armor", by=5)
    card(cast, changes="HP", by=2)
    assert fields(cast, "armor", "hp", "max_hp") == (3, 7, 7)
    cast.player.do("lose", character=cast.wren, field="HP", amount=6)
    assert fields(cast, "hp", "str") == (1, 12)


@pytest.mark.parametrize(
    ("one", "face", "passed", "told"),
    [
        ({"changes": "STR", "by": -7, "shows": "hidden"}, 9, False, "[9] = 9, needing 12 or less"),
        ({"changes": "STR save", "by": 7, "shows": "hidden"}, 18, True, "[18] = 18, needing 12"),
        (
            {"changes": "All rolls", "by": 7, "shows": "false"},
            18,
            False,
            "[18] − 7 = 11, needing 12",
        ),
    ],
)
def test_the_table_reads_what_is_believed_and_the_referee_the_truth(cast, one, face, passed, told):
    card(cast, **one)
    answer = cast.player.do("make_roll", character=cast.wren, roll="STR save", faces=[face])

    assert answer["passed"] == passed
    assert fields(cast, "str") == (12,)
    assert told in cast.player.log()[-1]
    assert "In truth" not in cast.player.log()[-1]
    assert "In truth" in cast.referee.log()[-1]


def test_a_card_follows_a_renamed_field(cast):
    card(cast, changes="WIL", by=2)
    design = cast.referee.get("/builder/export").json()["design"]
    design["fields"][2]["name"] = "Nerve"
    cast.referee.do("set_design", design=design)

    assert fields(cast, "nerve") == (10,)


def test_hidden_numbers_stay_out_of_a_blows_arithmetic(cast):
    card(cast, changes="Attack", by=3, shows="hidden")
    card(cast, changes="HP", by=3, shows="hidden")
    wolf = cast.referee.do(
        "add_foe", name="Wolf", fields=FIELDS | {"HP": 20, "Armor": 1}, gear="bite (d8)"
    )["character"]
    cast.player.do("make_roll", character=cast.wren, roll="Attack", target=wolf, faces=[4])
    cast.referee.do("make_roll", character=wolf, roll="Attack", target=cast.wren, faces=[7])

    assert cast.referee.sheet(wolf)["fields"]["hp"] == 14
    assert cast.player.log()[-2].endswith("comes to 3 (4 − 1 Armor).")
    assert cast.player.log()[-1].endswith("Wren loses 5 HP: now 0 of 5.")
    assert "In truth, Wren loses 7, and has 1." in cast.referee.log()[-1]
    assert 'value="-2"' not in cast.player.page(f"/characters/{cast.wren}")


def test_a_retired_character_cannot_be_overloaded(cast):
    cast.player.do("discard", character=cast.wren)
    with pytest.raises(Refusal, match="Drop something first"):
        pack(cast, 11)


def test_a_printed_sheet_has_its_ten_slots_and_its_fatigue(cast):
    cast.player.do("gain", character=cast.wren, field="Fatigue")
    page = cast.player.page(f"/print/characters/{cast.wren}")

    assert "<li>Sword</li><li>Fatigue</li>" + "<li></li>" * 8 in page
    blank = cast.player.page("/print/blank")
    assert "<li></li>" * 10 in blank
    assert "Free slots" not in page + blank


def test_a_printed_sheet_has_the_credit_at_its_foot_and_no_box_for_it(cast):
    for path in (f"/print/characters/{cast.wren}", "/print/blank"):
        page = cast.player.page(path)
        assert '<p class="paper-credit">Based on Cairn by Yochai Gal' in page
        assert "<h3>Credit" not in page


def test_the_pack_says_how_many_slots_are_free(cast):
    page = cast.player.page(f"/characters/{cast.wren}")

    assert "Free slots 9 of 10" in " ".join(strip_tags(page).split())


def gear(cast):
    return [(row.name, row.count) for row in gear_list(cast.player.viewer, cast.wren).rows]


def filled(cast):
    return cast.player.sheet(cast.wren)["slots"]["filled"]


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("Bandages", [("Bandages", "3 uses")]),
        ("Rope, Lamp oil, Chalk", [("Rope", ""), ("Lamp oil", "6 uses"), ("Chalk", "")]),
        ("Bandages ×1", [("Bandages", "×1")]),
        ("Bandages (2 uses)", [("Bandages", "2 uses")]),
    ],
)
def test_a_bare_name_has_the_uses_that_the_design_lists(cast, typed, rows):
    cast.player.do("add_gear", character=cast.wren, name=typed)
    assert gear(cast)[1:] == rows
    pack(cast, 1)
    cast.player.do("write_gear", character=cast.wren, text=typed)
    assert gear(cast) == rows


def test_saving_the_list_again_does_not_refill_what_was_used(cast):
    row = cast.player.do("add_gear", character=cast.wren, name="Bandages")["gear"]
    cast.player.do("use_gear", gear=row, count=2)
    text = gear_list(cast.player.viewer, cast.wren).as_text.inputs[0].value
    cast.player.do("write_gear", character=cast.wren, text=f"{text}\nRope")

    assert gear(cast) == [("Sword", ""), ("Bandages", "1 use"), ("Rope", "")]


def test_an_unlisted_item_holds_the_uses_that_it_came_with(cast):
    for slots in (2, 3):
        row = cast.player.do("add_gear", character=cast.wren, name="Salve (4 uses)")["gear"]
        assert filled(cast) == slots
    assert gear(cast)[1:] == [("Salve", "8 uses")]
    for slots in (3, 2):
        cast.player.do("use_gear", gear=row, count=2)
        assert filled(cast) == slots


def test_two_shields_in_a_row_count_as_two_rows_do(cast):
    cast.player.do("add_gear", character=cast.wren, name="2 shields")
    assert fields(cast, "armor") == (2,)


def test_the_button_on_a_single_thing_says_that_it_uses_it_up(cast):
    cast.player.do("add_gear", character=cast.wren, name="Torches")
    rows = gear_list(cast.player.viewer, cast.wren).rows

    assert [row.controls[0].label for row in rows] == ["Use up", "Use"]


def status(cast):
    return cast.referee.viewer.table.creatures[cast.wren].status


@pytest.mark.parametrize("way", ["take_card", "discard_card", "put_card"])
def test_losing_the_card_that_held_up_str_kills_and_one_undo_takes_that_back(cast, way):
    ring = card(cast, changes="STR", by=3)
    cast.referee.do("lose", character=cast.wren, field="STR", amount=13)
    assert (fields(cast, "str"), status(cast)) == ((2,), "alive")
    taken = cast.referee.do(way, card=ring, **({"place": "stash"} if way == "put_card" else {}))

    assert status(cast) == "dead"
    assert cast.player.log()[-1].endswith("Wren dies.")
    cast.referee.do("undo", entry=taken["entry"])
    assert (fields(cast, "str"), status(cast)) == ((2,), "alive")


def test_a_card_that_drags_dex_to_nothing_paralyses_until_it_goes(cast):
    ring = card(cast, changes="DEX", by=-10)
    assert cast.player.sheet(cast.wren)["conditions"] == ["Paralysed"]
    cast.referee.do("take_card", card=ring)
    assert cast.player.sheet(cast.wren)["conditions"] == []


def test_losing_the_card_that_held_up_hp_leaves_no_scar(cast):
    ring = card(cast, changes="HP", by=3)
    cast.referee.do("lose", character=cast.wren, field="HP", amount=6)
    cast.referee.do("take_card", card=ring)

    assert (fields(cast, "hp", "scars"), status(cast)) == ((0, ""), "alive")


def test_the_rules_page_follows_the_design(cast):
    was = ("STR 3d6", "You have 10,", "if you pass DEX save", "It takes 10 minutes")
    now = ("STR 2d6", "You have 12,", "if you pass WIL save", "It takes 1 hour")
    page = cast.player.page("/rules")
    assert [words for words in was if words not in page] == []
    design = cast.referee.get("/builder/export").json()["design"]
    design["fields"][0]["start"], design["rests"][0]["minutes"] = "2d6", 60
    cast.referee.do("set_design", design=design | {"slots": 12, "first_round": "WIL save"})

    page = cast.player.page("/rules")
    assert [words for words in now if words not in page] == []
    assert [words for words in (*was, "ten slots") if words in page] == []


def test_the_referee_is_told_once_of_a_written_foe_that_the_bestiary_lacks(cast):
    cast.referee.do("start_fight_with", foes="3 Root gobblin, Bandit")

    assert cast.referee.log()[-1].count("The bestiary has no") == 1
    assert "The bestiary has no Root gobblin," in cast.referee.log()[-1]
    assert "bestiary" not in cast.player.log()[-1]
