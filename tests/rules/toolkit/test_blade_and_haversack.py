from fractions import Fraction
from functools import partial

from tests.rules.toolkit.harness import Playing

game = partial(Playing, "blade-and-haversack")


def test_the_three_difficulties():
    chances = [game().chance("check", difficulty=n) for n in (6, 9, 11)]
    assert chances == [Fraction(26, 36), Fraction(10, 36), Fraction(3, 36)]


def test_a_profession_keeps_the_best_two_and_a_hindrance_the_worst():
    at = game()
    assert at.play("check", 1, 6, 4, profession=True)["total"] == 10
    assert at.play("check", 1, 6, 4, hindered=True)["total"] == 5
    assert [die.mark for die in at.outcome.lines[0].dice] == ["", "dropped", ""]
    assert at.play("check", 1, 6, profession=True, hindered=True)["total"] == 7


def test_a_hard_lock_takes_several_successes():
    at = game()
    lock = at.foe("Lock", difficulty=9, stress=2)
    for faces in [(4, 5), (4, 4), (6, 6)]:
        at.play("attack", *faces, target=lock)
    assert at.told.endswith("Lock loses 1 stress point and is overcome.")


def test_a_character_starts_with_6_stress():
    assert (game().hits(), game(options={"stress": 9}).hits()) == (6, 9)


def test_gear_absorbs_stress_until_it_is_spent():
    at = game(gear=2)
    at.play("defend", 1, 1, target=at.foe())
    assert (at.hits(), at.sheet().reserve.left) == (6, 1)
    at.play("wound", amount=3)
    assert (at.hits(), at.sheet().reserve.left) == (4, 0)
    at.play("recover")
    assert (at.hits(), at.sheet().reserve.left) == (6, 2)
