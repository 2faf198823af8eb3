"""A use is spent only on someone whom it can help."""

import pytest

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import Effect
from rules.games.kiwf.state import Bonus, HitDice
from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening

HEAL, MEND = Effect("heal", amount=1), Effect("mend_armor", amount=1)


def healer(*effects, use="action"):
    evening = Evening()
    hero, friend = evening.hero(), evening.hero("Wren")
    evening.give(hero, Ability("Balm", use=use, uses=2, targets=2, effects=effects))
    return evening, hero, friend


@pytest.mark.parametrize("effects", [(HEAL,), (MEND,), (HEAL, Effect("cure"))])
def test_healing_someone_unhurt_is_refused(effects):
    evening, hero, friend = healer(*effects)

    with pytest.raises(Refusal, match="Wren has no need of Balm"):
        evening.do("use_ability", character=hero, ability="Balm", target=friend)


def test_one_hurt_target_or_another_effect_is_worth_the_use():
    evening, hero, friend = healer(HEAL)
    evening.edit(friend, hit_dice=HitDice(missing=1))
    evening.do("use_ability", character=hero, ability="Balm", target=hero, also=[friend])
    assert evening.facts(friend)["hit_dice"] == 3

    evening, hero, friend = healer(HEAL, Effect("condition", name="Blessed"))
    evening.do("use_ability", character=hero, ability="Balm", target=friend)
    assert evening.facts(friend)["conditions"] == ["Blessed"]


def test_three_sixes_are_not_spent_on_healing_the_unhurt():
    evening, hero, _ = healer(Effect("heal", on="self", amount=1), use="bonus")
    evening.edit(hero, bonus=Bonus())

    with pytest.raises(Refusal, match="Brannoc has no need of Balm"):
        evening.do("choose_bonus", character=hero, ability="Balm")
