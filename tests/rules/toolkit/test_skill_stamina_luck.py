from functools import partial

import pytest

from rules.toolkit.sheet import Points
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "skill-stamina-luck")


def wren(**options):
    return game(4, 2, options=options, traits="Swords")


def test_skill_7_with_stamina_and_luck_of_d6_and_6():
    sheet = wren().sheet()
    assert (sheet.scores["skill"], sheet.hits.most, sheet.reserve.most) == (7, 10, 8)
    assert len(sheet.traits) == 3


def test_2d6_at_or_under_skill_and_a_special_skill_adds_2():
    at = wren()
    assert [at.passes("check", 4, face) for face in (3, 4)] == [True, False]
    assert [at.passes("check", 5, face, trait="Swords") for face in (4, 5)] == [True, False]
    assert wren(special=3).passes("check", 5, 5, trait="Swords")


def test_luck_drops_however_the_test_goes():
    at = wren()
    assert [at.passes("try_luck", 4, 4) for _ in range(2)] == [True, False]
    assert (
        at.told == "Wren tests Luck: 4 + 4 = 8, needing 7 or less. Not this time. Luck drops to 6."
    )
    at.play("set_luck", left=0, most=8)
    assert (at.passes("try_luck", 1, 1), at.sheet().reserve.left) == (False, 0)


@pytest.mark.parametrize(
    ("face", "ties_wound", "left"),
    [(4, False, (10, 4)), (2, False, (8, 6)), (3, False, (10, 6)), (3, True, (8, 4))],
)
def test_the_higher_2d6_and_skill_wounds_for_2(face, ties_wound, left):
    at = wren(ties_wound=ties_wound)
    troll = at.foe(skill=6, stamina=6)
    at.play("fight", 3, face, 3, 4, target=troll)
    assert (at.hits(), at.hits(troll)) == left


def test_an_advance_gives_1_skill_and_2_stamina():
    at = wren()
    at.play("advance")
    assert (at.sheet().scores["skill"], at.sheet().hits) == (8, Points(12, 12))
