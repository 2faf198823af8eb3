"""What pages ask of odds, and how inexact answers are labelled."""

from fractions import Fraction

from rules.dice.notation import parse
from rules.dice.odds import odds, quick_odds
from rules.dice.probabilities import Bin, compare


def test_at_least_with_a_tail_either_way():
    assert odds(parse("d6!")).at_least(8) == Fraction(5, 36)
    assert 0 < odds(parse("d6!")).at_least(10**6) < 1e-6
    assert odds(parse("-d6!")).at_least(-7) == Fraction(31, 36)
    assert 1 - 1e-6 < odds(parse("-d6!")).at_least(-(10**6)) < 1
    assert [odds(parse("d4")).at_least(total) * 4 for total in range(6)] == [4, 4, 3, 2, 1, 0]


def test_bins_over_a_shared_axis():
    assert odds(parse("d4")).bins(3, 0, 7) == (
        Bin(0, 2, Fraction(1, 2), 1),
        Bin(3, 5, Fraction(1, 2), Fraction(1, 2)),
        Bin(6, 7, 0, 0),
    )
    assert odds(parse("d6!")).likely() == (1, 23)
    assert odds(parse("2d6")).likely() == (2, 12)


def test_comparing_cut_tails_is_close():
    found = odds(parse("d6!"))
    higher, equal, lower = compare(found, found)
    assert higher == lower
    assert abs(equal - Fraction(1, 7)) < 2 * found.beyond


def test_a_costly_roll_is_a_labelled_estimate():
    found = odds(parse("100d1000"))
    assert not found.exact
    assert "estimate" in found.note
    assert (found.minimum, found.maximum, found.mean) == (100, 100_000, 50_050)


def test_only_odds_that_take_little_work_are_quick():
    for text in ("d1000", "12d6", "4d6!kh3", "20d20kh10", "d6!-d6!", "{d8!,d6!}kh", "100d6"):
        assert quick_odds(parse(text)) == odds(parse(text))
    for text in ("d990*d991", "100d100", "d1000!>=2"):
        assert quick_odds(parse(text)) is None


def test_opposed_explosions_are_labelled():
    found = odds(parse("d6!-d6!"))
    assert (found.minimum, found.maximum, found.mean, found.exact) == (None, None, 0, False)
    assert "nearly exact" in found.note
    assert abs(dict(found.chances)[0] - Fraction(1, 7)) < 1e-8


def test_two_spellings_share_their_odds():
    assert odds(parse("d6")) is odds(parse("1D6 # again"))
