from dataclasses import replace

import pytest

from rules.cards.design import Requirement
from rules.cards.readiness import readiness
from rules.games.kiwf import GAME
from sheets.inventory import load_inventory
from tests.rules.kiwf.evening import Evening


@pytest.mark.parametrize(
    ("gear", "left"),
    [
        ("2 candles", ""),
        ("Six candles", "4 candles"),
        ("6 wax candles", "4 wax candles"),
        ("Candles: 6", "4 Candles"),
        ("Candles, 6", "4 Candles"),
        ("- Candle\n- Candle\n- Rope", "Rope"),
        ("Rope, 5 Candles, spoon", "Rope\n3 Candles\nspoon"),
        ("Candle, rope\n\nA candle", "rope"),
        ("Candle, half burnt\nA box of candles", ""),
        ("3 black candles\nCandle ×3", "3 black candles\nCandle"),
        ("Box of 12 candles", "10 candles (note: Box)"),
        ("3 candles and 2 torches", "candles\n2 torches"),
        ("Candle and rope\nCandle", "rope"),
        ("2 candles and holders", None),
        ("Candle\nTin of 12 candles", None),
        ("Candle", None),
        ("2 candlesticks", None),
        ("2 books about candles", None),
        ("2 rings of candles", None),
    ],
)
def test_two_candles_are_taken_from_gear_however_it_is_written(gear, left):
    evening = Evening()
    who = evening.hero()
    table = evening.table.with_creature(
        replace(evening.table.creatures[who], gear=load_inventory(gear))
    )

    ready = readiness(GAME, table, who, [Requirement("material", "Candle", 2)], {})

    assert (ready.gear.text, bool(ready.which("met"))) == (
        (gear, False) if left is None else (left, True)
    )


@pytest.mark.parametrize(
    ("gear", "verdict"), [("Mirror, silver", "missing"), ("Mirror, salt, silver", "met")]
)
def test_what_a_thing_is_made_of_is_no_material(gear, verdict):
    evening = Evening()
    who = evening.hero()
    table = evening.table.with_creature(
        replace(evening.table.creatures[who], gear=load_inventory(gear))
    )

    ready = readiness(GAME, table, who, [Requirement("material", "Silver")], {})

    assert [found for _, found in ready.verdicts] == [verdict]


def test_one_card_cannot_meet_two_requirements():
    evening = Evening()
    who, salt = evening.hero(), Requirement("material", "Salt")

    ready = readiness(GAME, evening.table, who, [salt, salt], {"card": "Salt"})

    assert [verdict for _, verdict in ready.verdicts] == ["met", "missing"]
