"""Cairn's attributes, saves, slots and rests, as its design plays them."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from rules.builder.values import items_of, slots
from rules.dice.source import Dice
from rules.refusal import Refusal
from rules.table import Status
from rules.widgets import Slots
from tests.games.search import empty_table
from tests.rules.builder.designed import Cairn
from tests.rules.toolkit.harness import Playing

NINE = [f"Thing {letter}" for letter in "abcdefghi"]


def test_attributes_are_rolled_in_order_and_one_pair_may_be_swapped_once():
    table = Playing("cairn", 1, 2, 3, 4, 5, 6, 2, 2, 3, 4)

    def numbers():
        found = table.game.facts(table.table, table.creature())["fields"]
        return [(found[name], found[f"max_{name}"]) for name in ("str", "dex", "wil", "hp")]

    assert numbers() == [(6, 6), (15, 15), (7, 7), (4, 4)]
    with pytest.raises(Refusal, match="cannot change places"):
        table.play("swap_fields", field="STR", other="HP")
    table.play("swap_fields", field="STR", other="DEX")
    assert numbers() == [(15, 15), (6, 6), (7, 7), (4, 4)]
    with pytest.raises(Refusal, match="only once"):
        table.play("swap_fields", field="DEX", other="WIL")


def test_the_offer_to_swap_ends_with_the_first_roll():
    table = Playing("cairn", *[3] * 10)
    table.play("make_roll", 5, roll="STR save")

    with pytest.raises(Refusal, match="only once"):
        table.play("swap_fields", field="STR", other="DEX")


@pytest.mark.parametrize("seed", range(60))
def test_one_tap_makes_a_whole_character_with_room_in_the_pack(seed):
    game = Cairn().game
    create, ids = game.moves_by_name["create_character"], map(str, range(99))
    empty = replace(empty_table(game), new_id=ids.__next__)
    table = create(empty, create.args(), Dice(Random(seed))).table
    (made,) = table.party

    assert game.facts(table, made)["fields"]["background"].endswith(".")
    assert 3 <= made.gold <= 18
    assert any(item.dice for item in items_of(table, made))
    assert 3 < slots(table, made)[0] < 9


def test_a_chosen_background_brings_its_things_and_an_invented_one_stands():
    chosen = Playing("cairn", *[3] * 10, fields={"Background": "hedge scribe"})
    invented = Playing("cairn", *[3] * 10, fields={"Background": "Beekeeper"})

    assert "Book of Kindling (spellbook)" in chosen.creature().gear.text
    assert chosen.sheet().written["background"].words.startswith("Hedge scribe: You copied")
    assert invented.sheet().written["background"].words == "Beekeeper"


@pytest.mark.parametrize(
    ("strength", "face", "passed", "chance"),
    [(12, 12, True, 12), (12, 13, False, 12), (25, 20, False, 19), (25, 19, True, 19)],
)
def test_a_save_is_a_d20_at_or_under_the_attribute(strength, face, passed, chance):
    table = Cairn(STR=strength)

    assert table.chance("make_roll", roll="STR save") == Fraction(chance, 20)
    assert table.roll("STR save", face)["passed"] == passed


def test_a_save_reads_the_attribute_as_it_is_now_and_a_one_always_passes():
    table = Cairn()
    table.play("lose", field="DEX", amount=4)
    assert not table.roll("DEX save", 7)["passed"]
    table.play("lose", field="DEX", amount=6)
    assert table.roll("DEX save", 1)["passed"]


@pytest.mark.parametrize(
    ("gear", "filled"),
    [
        (["Rope", "Halberd", "Chalk"], 3),
        (["Anvil (bulky)", "Feather (PETTY)", "3 bricks"], 5),
        (["Rations (3 uses)", "Arrows (20 uses)", "Keg (6 uses, bulky)"], 4),
        (["4 torches"], 2),
        (["Tent (petty)"], 0),
    ],
)
def test_an_item_takes_one_slot_a_bulky_one_two_and_a_petty_one_none(gear, filled):
    table = Cairn(*gear)
    (shown,) = (widget for widget in table.layout().vitals if isinstance(widget, Slots))

    assert (shown.filled, len(shown.names), shown.maximum) == (filled, filled, 10)


def test_with_every_slot_full_hp_counts_as_nothing_and_is_not_lost():
    table = Cairn(*NINE, "Rope")
    assert table.fields("hp", "max_hp") == (0, 5)
    table.struck(3, 1)
    assert table.fields("str", "scars") == (9, "")
    table.pack(*NINE)
    assert table.fields("hp") == 5


def test_a_spell_adds_a_fatigue_which_needs_a_slot_and_goes_with_a_night():
    with pytest.raises(Refusal, match="needs carried_spellbook above 0"):
        Cairn().roll("Cast a spell")
    table = Cairn(*NINE[1:], "Spellbook")
    table.roll("Cast a spell")
    assert table.fields("fatigue", "hp") == (1, 0)
    for command, args in (("make_roll", {"roll": "Cast a spell"}), ("gain", {"field": "Fatigue"})):
        with pytest.raises(Refusal, match="Drop something first"):
            table.play(command, **args)
    table.play("rest", rest="Short rest")
    assert table.fields("fatigue") == 1
    table.play("rest", rest="Safe night")
    assert table.fields("fatigue", "hp") == (0, 5)


@pytest.mark.parametrize(
    ("gear", "armor"),
    [
        (["Helmet", "Shield"], 2),
        (["Mail", "Helmet", "Shield"], 3),
        (["Plate (stowed)", "Pot lid (+1 Armour)"], 1),
        (["2 helmets"], 2),
    ],
)
def test_armor_is_the_sum_of_what_is_in_use_up_to_three(gear, armor):
    assert Cairn(*gear).fields("armor") == armor


@pytest.mark.parametrize("how", ["lose", "write"])
def test_what_an_attribute_at_nothing_means(how):
    table = Cairn()
    for name in ("DEX", "WIL", "STR"):
        table.play(how, field=name, **({"amount": 99} if how == "lose" else {"value": 0}))

    assert table.marks() == ["Paralysed", "Delirious"]
    assert (table.creature().status, table.fields("hp")) == (Status.DEAD, 5)


def test_a_short_rest_restores_hp_and_a_week_the_attributes():
    table = Cairn()
    table.play("lose", 1, field="HP", amount=7)
    table.play("lose", field="DEX", amount=10)
    table.play("rest", rest="Short rest")
    assert (table.fields("hp", "str", "dex"), table.marks()) == ((5, 10, 0), ["Paralysed"])
    table.play("rest", rest="Week of care")
    assert (table.fields("hp", "str", "dex"), table.marks()) == ((5, 12, 10), [])


def test_the_deprived_recover_nothing_and_tire_each_day():
    table = Cairn()
    table.play("lose", field="HP", amount=2)
    table.play("add_condition", name="deprived")
    table.pass_days(2)
    table.play("rest", rest="Safe night")

    assert table.fields("hp", "fatigue") == (3, 2)
    with pytest.raises(Refusal, match="recovers nothing"):
        table.play("gain", field="HP")
