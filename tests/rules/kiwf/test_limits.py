"""A full list refuses more, and never makes room by itself."""

import pytest

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.conditions import MAX_CONDITIONS
from rules.games.kiwf.moves.checks import MAX_CALLS
from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening

WOES = [f"Woe {number}" for number in range(MAX_CONDITIONS)]


def afflicted():
    evening = Evening()
    hero = evening.hero()
    for name in WOES:
        evening.do("add_condition", character=hero, name=name)
    return evening, hero


def test_a_condition_too_many_is_refused_but_one_can_be_renewed():
    evening, hero = afflicted()

    with pytest.raises(Refusal, match="room for 30 conditions"):
        evening.do("add_condition", character=hero, name="Asleep")
    evening.do("add_condition", character=hero, name="Woe 3", lasts="rest")

    assert sorted(evening.facts(hero)["conditions"]) == sorted(WOES)


def test_a_blow_that_brings_a_condition_too_many_says_that_it_does_not_take_hold():
    evening, hero = afflicted()
    hag = evening.hero("Hag")
    evening.give(hag, Ability("Hex", use="action", effects=(Effect("condition", name="Hexed"),)))

    evening.do("use_ability", character=hag, ability="Hex", target=hero)

    assert evening.facts(hero)["conditions"] == WOES
    assert "Hexed does not take hold" in evening.story


def test_a_called_check_too_many_is_refused():
    evening = Evening()
    hero = evening.hero()
    calls = [evening.do("call_check", trait="body")["call"] for _ in range(MAX_CALLS)]

    with pytest.raises(Refusal, match=f"Brannoc has {MAX_CALLS} checks waiting"):
        evening.do("call_check", trait="brains")

    assert [call.id for call in evening.sheet(hero).calls] == calls


def test_a_trait_that_can_rise_no_further_is_not_said_to_rise():
    evening = Evening()
    hero = evening.hero(traits=(5, 3, 2, 3), marks={"prowess": 9})

    with pytest.raises(Refusal, match="change nothing"):
        evening.do("raise_trait", character=hero, trait="prowess")
