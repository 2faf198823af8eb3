from fractions import Fraction
from functools import partial

import pytest

from rules.refusal import Refusal
from rules.toolkit.sheet import Points
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "one-sheet")


def wren(*faces, **options):
    return game(*faces or (2, 2, 2), options=options, strength=2, dexterity=1, intelligence=0)


def test_three_points_3d3_hit_points_and_three_things():
    sheet = game(1, 2, 3, dexterity=1, traits="Rope").sheet()
    assert (sum(sheet.scores.values()), sheet.scores["dex"], sheet.hits.most) == (3, 1, 6)
    assert (len(sheet.traits), sheet.traits[0].name) == (3, "Rope")
    with pytest.raises(Refusal, match="exactly three"):
        game(1, 1, 1, strength=3, dexterity=1)
    with pytest.raises(Refusal, match="has 3, not 4"):
        game(1, 1, 1, traits="a, b, c, d")


def test_d20_and_ability_reach_10_and_the_level():
    at = wren()
    assert [at.passes("check", face, level=3) for face in (10, 11)] == [False, True]
    assert at.told == "Wren tests STR: 11 + 2 = 13, needing 13. It works."
    assert at.chance("check", level=3) == Fraction(1, 2)


def test_an_opponent_is_a_level_and_takes_d6():
    at = wren()
    troll = at.foe(level=3)
    at.play("attack", 10, target=troll)
    at.play("attack", 11, 4, target=troll)
    assert at.sheet(troll).hits == Points(5, 9)


def test_only_players_roll():
    at = wren()
    troll = at.foe(level=2)
    with pytest.raises(Refusal, match="Only players roll"):
        at.play("attack", 20, character=troll, target=at.wren)
    assert at.passes("defend", 11, target=troll, ability="dex")
    at.play("defend", 10, 5, target=troll, ability="dex")
    assert at.hits() == 1


def test_opponents_may_roll_for_themselves():
    at = wren(players_roll=False)
    troll = at.foe(level=2)
    at.play("attack", 9, 2, character=troll, target=at.wren, ability="dex")
    assert at.hits() == 4
    with pytest.raises(Refusal, match="roll their own"):
        at.play("defend", 20, target=troll)


def test_an_advance_is_rolled_for():
    at = wren()
    assert not at.passes("advance", 12)
    assert at.passes("advance", 13, 3)
    assert (at.sheet().scores["str"], at.sheet().hits) == (3, Points(9, 9))


def test_more_hit_points_stop_at_18():
    assert wren(3, 3, 3, hardy=12).hits() == 18
    at = wren(3, 3, 3, hardy=8)
    at.play("advance", 20, 3)
    assert at.sheet().hits.most == 18


def test_hit_points_may_be_set_apart_from_level():
    with pytest.raises(Refusal, match="level sets"):
        wren().foe(level=5, hits=2)
    at = wren(hits_apart=True)
    assert at.hits(at.foe(level=5, hits=2)) == 2


def test_our_numbers_are_settings():
    at = wren(target=12, hits_a_level=10, damage=8, advance_over=5, growth=6)
    troll = at.foe()
    assert not at.passes("attack", 10, target=troll)
    at.play("attack", 11, 8, target=troll)
    at.play("advance", 8, 6)
    assert (at.hits(troll), at.hits()) == (2, 12)
