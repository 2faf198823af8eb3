"""Each button's chance against the move itself, played with every fall of its dice."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.dice.source import Dice
from rules.games.brimstone.library import SPELLS
from tests.rules.brimstone.evening import Evening

# A move, its arguments, the sides of the dice that decide it, and the answer that says so.
ROLLS = [
    ("check", {"attribute": "appearance", "difficulty": 16}, [20], "passed"),
    ("check", {"attribute": "wits", "skill": "Climbing", "modifier": -2}, [20, 4], "passed"),
    ("attack", {"target": "Ghoul"}, [20, 6], "hit"),
    ("attack", {"target": "Ghoul", "style": "all-in"}, [20, 6, 6], "hit"),
    ("attack", {"defense": 24, "style": "multi-attack"}, [20], "hit"),
    ("defend", {"how": "brace", "number": 14}, [20, 6], "passed"),
    ("defend", {"how": "dodge", "number": 2}, [20, 6], "passed"),
    ("defend", {"how": "dodge", "number": 50}, [20, 6], "passed"),
    ("cast", {"spell": "Cinder Dart", "dice": 2, "target": "Ghoul"}, [20, 6, 6], "passed"),
    ("cast", {"spell": "Smoke Wall"}, [6], "passed"),
    ("rest", {"skill": "Climbing"}, [20, 4], "passed"),
]


@pytest.mark.parametrize(("vigour", "stand"), [(12, False), (-4, False), (-4, True)])
@pytest.mark.parametrize(("name", "sent", "sizes", "verdict"), ROLLS)
def test_a_chance_agrees_with_brute_force(name, sent, sizes, verdict, vigour, stand):
    evening = Evening().hero(vigour=vigour, spells=tuple(SPELLS.starters().values())).foe()
    evening.do("attack", style="defensive", faces=[1])
    if stand:
        evening.do("final_stand")
    move, args = evening.order(name, "Wren", sent)
    rest = Random(0)
    results = [
        move(evening.table, args, Dice(rest, faces, roll_rest=True)).answer[verdict]
        for faces in product(*(range(1, size + 1) for size in sizes))
    ]
    assert move.chance(evening.table, args) == Fraction(sum(results), len(results))
