from fractions import Fraction
from functools import partial

from tests.rules.toolkit.harness import Playing

game = partial(Playing, "xd20")


def test_each_stat_is_15_less_a_d8_and_the_lowest_is_the_role():
    at = game(1, 8, 4)
    assert (at.sheet().scores, at.hits()) == ({"tac": 14, "psych": 7, "wah": 11}, 3)
    assert at.layout().subtitle == "Primary role: skill"


def test_a_d20_at_or_over_the_stat_then_another_for_the_effect():
    at = game(1, 8, 4)
    assert not at.passes("check", 12, 1, stat="wah", modifier=2)
    assert at.passes("check", 13, 16, stat="wah", modifier=2)
    assert (
        at.told
        == "Wren tries with WAH: 13, needing 13. It works. The effect is enormous: 16 of 20."
    )


def test_lower_is_better_and_anyone_may_try_anything():
    chances = [game(1, 8, 4).chance("check", stat=stat) for stat in ("tac", "psych", "wah")]
    assert chances == [Fraction(7, 20), Fraction(14, 20), Fraction(10, 20)]


def test_the_blend_renames_the_stats():
    at = game(1, 8, 4, options={"blend": True})
    assert at.told == "Wren joins the story with WAR 14, ROG 7, SOR 11 and 3 strikes."


def test_strikes_are_dealt_and_taken():
    at = game(5, 5, 5)
    troll = at.foe(modifier=2)
    at.play("attack", 12, 1, target=troll)
    at.play("defend", 11, 1, target=troll)
    assert (at.hits(), at.hits(troll)) == (2, 2)


def test_our_numbers_are_settings():
    at = game(12, 1, 1, options={"stat_from": 18, "stat_die": 12, "modifiers": False, "strikes": 4})
    assert (at.chance("check", modifier=5), at.hits()) == (Fraction(15, 20), 4)
