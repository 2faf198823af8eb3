from functools import partial

import pytest

from rules.refusal import Refusal
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "sword-and-backpack")


def test_a_warrior_rogue_or_sorcerer():
    assert game().sheet().words["job"] in ("Warrior", "Rogue", "Sorcerer")
    with pytest.raises(Refusal, match="Warrior, Rogue or Sorcerer"):
        game(job="Bard")


def test_the_job_adds_5():
    at = game(job="Rogue")
    assert not at.passes("check", 7, number=12)
    assert at.passes("check", 7, number=12, job=True)
    assert at.told == "Wren tries as a Rogue: 7 + 5 = 12, needing 12. It works."


def test_three_strikes_and_out():
    at = game()
    troll = at.foe(number=14)
    at.play("attack", 14, target=troll)
    for _ in range(3):
        at.play("defend", 13, target=troll)
    assert (at.hits(), at.hits(troll)) == (0, 2)
    with pytest.raises(Refusal, match="out of the scene"):
        at.play("check", 20)
    assert game(options={"strikes": 5}).hits() == 5
