"""The exact odds, against brute force and against icepool."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.games.kiwf.engine.checks import Pool
from rules.games.kiwf.engine.contests import chance_to_win
from rules.games.kiwf.odds import attack_chance, extended_chance


def hits(total, ones, sixes, needed):
    return total >= needed if (ones >= 3) == (sixes >= 3) else sixes >= 3


def test_three_dice_needing_ten():
    assert attack_chance(3, 10) == Fraction(5, 8)
    assert attack_chance(3, 99) == 1 - attack_chance(3, -99) == Fraction(1, 216)


@pytest.mark.parametrize(("dice", "percent"), [(3, 16.20), (6, 92.40), (10, 80.44)])
def test_more_dice_bring_more_ones(dice, percent):
    assert round(100 * float(attack_chance(dice, 14)), 2) == percent


@pytest.mark.parametrize("dice", range(1, 7))
def test_attack_odds_match_brute_force(dice):
    rolls = [(sum(r), r.count(1), r.count(6)) for r in product(range(1, 7), repeat=dice)]
    for needed in range(0, 6 * dice + 3, 1 + dice // 2):
        count = sum(hits(*roll, needed) for roll in rolls)
        assert attack_chance(dice, needed) == Fraction(count, len(rolls))


def test_twelve_dice_match_icepool():
    die = icepool.Die(
        [icepool.Vector((face, int(face == 1), int(face == 6))) for face in range(1, 7)]
    )
    rolls = 12 @ die
    for needed in (12, 30, 42, 55, 73):
        count = sum(ways for roll, ways in rolls.items() if hits(*roll, needed))
        assert attack_chance(12, needed) == Fraction(count, rolls.denominator())


def test_contest_odds_match_icepool():
    lead = 3 @ (icepool.d6 <= 3) - 3 @ (icepool.d6 <= 2)
    expected = lead.reroll([0], depth="inf").probability(">", 0)
    assert chance_to_win((Pool("A", 3, 0), Pool("B", 2, 1)), (None, None)) == expected


def test_two_passes_before_two_failures():
    each = Fraction(1, 3)
    assert extended_chance(each, 2, 2) == each**2 + 2 * each**2 * (1 - each)
