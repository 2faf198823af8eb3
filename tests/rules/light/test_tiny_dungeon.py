from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from rules.refusal import Forbidden, Refusal
from rules.table import Viewer
from tests.rules.light.playing import Playing

game = partial(Playing, "tiny-dungeon")


def test_a_race_three_traits_a_proficiency_and_6_hit_points():
    sheet = game(race="Dwarf").sheet()
    assert (sheet.words["race"], len(sheet.traits), sheet.hits.most) == ("Dwarf", 3, 6)
    assert sheet.words["proficiency"]
    other = game(options={"traits": 4, "hit_points": 8}).sheet()
    assert (len(other.traits), other.hits.most) == (4, 8)


@pytest.mark.parametrize(
    ("args", "chance"),
    [
        ({"disadvantage": True}, "1/3"),
        ({}, "5/9"),
        ({"advantage": True}, "19/27"),
        ({"advantage": True, "disadvantage": True}, "1/3"),
        ({"trait": "Owl-eyed"}, "19/27"),
        ({"focus": True}, "3/4"),
    ],
)
def test_the_odds(args, chance):
    assert game(traits="Owl-eyed").chance("check", **args) == Fraction(chance)


def test_any_5_or_6_succeeds_and_focus_lets_a_4():
    at = game()
    assert [at.passes("check", *faces) for faces in [(4, 4), (1, 5), (6, 2)]] == [False, True, True]
    assert at.passes("check", 4, 1, focus=True)
    assert at.told == "Wren tries: 4, the best of 2 dice, needing 4. It works."


def test_a_hit_is_one_point_from_either_side():
    at = game()
    troll = at.foe(hits=3)
    at.play("attack", 6, 6, 6, target=troll, advantage=True)
    at.play("attack", 5, 1, character=troll, target=at.wren)
    assert (at.hits(), at.hits(troll)) == (5, 2)


def test_initiative_is_the_sum_of_2d6_and_turns_go_round():
    at = game()
    troll, rat = at.foe(), at.foe("Rat")
    at.foe("Lurker", hidden=True)
    at.play("roll_initiative", 3, 4, 6, 6, 5, 2)
    assert at.table.scene.order.places == ((troll, 12), (at.wren, 7), (rat, 7))
    at.play("end_turn")
    assert at.told == "Round 1, Wren’s turn."
    at.table = at.table.without(rat)
    at.play("end_turn")
    assert at.told == "Round 2, Troll’s turn."
    at.table = replace(at.table, viewer=Viewer(plays=frozenset({at.wren})))
    with pytest.raises(Forbidden):
        at.play("end_turn")


def test_six_hours_of_sleep_heal_everything():
    at = game()
    at.play("wound", amount=6)
    at.play("sleep")
    assert (at.hits(), at.table.clock) == (6, 360)


def test_magic_takes_its_trait():
    at = game(traits="Spell Reader, Owl-eyed, Ox-strong")
    assert at.passes("cast", 1, 5, trait="Spell Reader")
    assert at.told.startswith("Wren reads a scroll")
    for trait in ("Owl-eyed", "Spell-Touched"):
        with pytest.raises(Refusal):
            at.play("cast", 6, 6, trait=trait)
    assert game(traits="spell-touched").passes("cast", 6, 1, trait="Spell-Touched")
