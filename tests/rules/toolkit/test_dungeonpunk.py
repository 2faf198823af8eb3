from functools import partial

import pytest
from pydantic import ValidationError

from rules.refusal import Refusal
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "dungeonpunk")


def test_a_class_a_description_and_5_destiny_points():
    sheet = game().sheet()
    assert all((sheet.words["class"], sheet.words["description"]))
    assert (sheet.reserve.left, sheet.hits.left) == (5, 3)


def test_the_die_is_read():
    verdicts = [game().verdict("read", face) for face in (1, 2, 7, 8, 13, 14, 19, 20)]
    assert verdicts == ["Fumble", "Bad", "Bad", "Mixed", "Mixed", "Good", "Good", "Critical"]
    moved = game(options={"mixed_from": 5, "well_from": 11})
    assert [moved.verdict("read", face) for face in (5, 11)] == ["Mixed", "Good"]


def test_against_a_difficulty_with_no_modifier():
    verdicts = [game().verdict("check", face, difficulty=12) for face in (1, 11, 12, 20)]
    assert verdicts == ["Fumble", "Failure", "Success", "Critical"]
    with pytest.raises(ValidationError):
        game().play("check", 10, modifier=1)


def test_the_higher_of_attack_and_defense_wins():
    at = game()
    troll = at.foe()
    assert [at.passes("attack", mine, 9, target=troll) for mine in (8, 9, 10)] == [
        False,
        False,
        True,
    ]
    assert [at.passes("defend", mine, 9, target=troll) for mine in (8, 9, 10)] == [
        False,
        True,
        True,
    ]
    assert (at.hits(), at.hits(troll)) == (2, 2)
    at.play("attack", 1, 20, target=troll)
    assert at.told.endswith("Wren fumbles. Troll rolls a critical.")


def test_hits_may_go_by_the_points_rolled():
    at = game(options={"by_points": True, "hits": 6})
    troll = at.foe(hits=9)
    at.play("attack", 4, 2, target=troll)
    at.play("attack", 14, 2, target=troll)
    at.play("defend", 2, 15, target=troll)
    assert (at.hits(), at.hits(troll)) == (3, 7)


def test_destiny_buys_a_reroll_of_the_same_thing():
    at = game()
    at.play("check", 3, difficulty=15)
    assert not at.passes("reroll", 14)
    assert at.passes("reroll", 15)
    assert at.sheet().reserve.left == 3


def test_destiny_cancels_only_a_hit_just_taken():
    at = game()
    at.play("wound", amount=2)
    at.play("wound")
    at.play("cancel_hit")
    assert (at.hits(), at.sheet().reserve.left) == (1, 4)
    with pytest.raises(Refusal, match="not just been hit"):
        at.play("cancel_hit")


def test_either_use_of_destiny_can_be_turned_off():
    at = game(options={"rerolls": False, "cancels": False})
    at.play("defend", 2, 9, target=at.foe())
    for move in ("reroll", "cancel_hit"):
        with pytest.raises(Refusal, match="at this table"):
            at.play(move)
