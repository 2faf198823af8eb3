from dataclasses import replace

import pytest

from rules.cards.design import Requirement
from rules.cards.readiness import readiness
from rules.games.kiwf import GAME
from tests.rules.kiwf.evening import Evening


@pytest.mark.parametrize(
    ("gear", "left"),
    [
        ("2 candles", ""),
        ("Rope, 5 Candles, spoon", "Rope, 3 Candles, spoon"),
        ("Candle, rope\n\nA candle", "rope\n"),
        ("Candle ×3", "Candle ×1"),
        ("candles (12)", "candles (10)"),
        ("3 x candle", "1 x candle"),
        ("Candle", None),
        ("2 candlesticks", None),
    ],
)
def test_two_candles_are_taken_from_gear_however_it_is_written(gear, left):
    evening = Evening()
    who = evening.hero()
    table = evening.table.with_creature(replace(evening.table.creatures[who], gear=gear))

    ready = readiness(GAME, table, who, [Requirement("material", "Candle", 2)], {})

    assert (ready.gear, bool(ready.which("met"))) == (
        (gear, False) if left is None else (left, True)
    )


def test_one_card_cannot_meet_two_requirements():
    evening = Evening()
    who, salt = evening.hero(), Requirement("material", "Salt")

    ready = readiness(GAME, evening.table, who, [salt, salt], {"card": "Salt"})

    assert [verdict for _, verdict in ready.verdicts] == ["met", "missing"]
