from functools import partial

import pytest

from rules.refusal import Refusal
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "green-dragon")


def test_four_phrases_3_hits_and_one_luck():
    sheet = game().sheet()
    assert [key for key, text in sheet.words.items() if text] == [
        "type",
        "attribute",
        "skill",
        "special",
    ]
    assert (sheet.hits.left, sheet.reserve.left) == (3, 1)


def test_2d6_is_read_on_five_steps():
    steps = [game().play("read", total // 2, total - total // 2)["step"] for total in range(2, 13)]
    assert steps == [1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5]


def test_advantage_keeps_the_best_two_and_disadvantage_the_worst():
    totals = [game().play("read", 2, 6, 5, edge=e)["total"] for e in ("advantage", "disadvantage")]
    assert totals == [11, 7]


def test_luck_buys_one_reroll_a_session():
    at = game()
    at.play("read", 1, 1)
    at.play("reroll", 1, 2)
    with pytest.raises(Refusal, match="no Luck left"):
        at.play("reroll", 6, 6)
    at.play("refill")
    assert at.passes("reroll", 6, 6)


def test_luck_may_buy_something_else():
    at = game(options={"rerolls": False})
    at.play("spend")
    assert at.told == "Wren spends 1 Luck, leaving 0."


@pytest.mark.parametrize(("face", "left"), [(2, (2, 3)), (3, (2, 2)), (5, (3, 2))])
def test_one_roll_settles_an_exchange(face, left):
    at = game()
    troll = at.foe()
    at.play("fight", face, face, target=troll)
    assert (at.hits(), at.hits(troll)) == left
