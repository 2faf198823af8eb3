"""The forecast, against a fight whose odds can be worked out, and the starter pack by it."""

from random import Random
from statistics import fmean

import pytest

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.bestiary import Group, Monster, PreparedFight
from rules.games.kiwf.effects import Effect
from rules.games.kiwf.forecast import forecast
from rules.games.kiwf.library import MONSTERS
from rules.refusal import Forbidden, NotFound, Refusal
from tests.rules.kiwf.evening import Evening, player
from tests.rules.kiwf.parties import against, rolled_party

DOOM = Ability("Doom", use="attack", reach="automatic", damage_dice=0, effects=(Effect("kill"),))


def test_when_whoever_goes_first_wins_equals_win_half_the_time():
    evening = Evening()
    evening.give(evening.hero(), DOOM)
    evening.library["monsters"]["twin"] = Monster("Twin", abilities=(DOOM,))
    result = forecast(evening.table, against(evening, "twin", 1), Random(1))
    assert result.win.low < 0.5 < result.win.high
    assert result.win.margin == pytest.approx(0.031, abs=0.001)
    assert result.characters[0].dies.value == pytest.approx(1 - result.win.value)
    assert result.dice_lost.value == pytest.approx(3 * (1 - result.win.value))
    assert (result.runs, result.rounds.value, result.foes) == (1000, 1, "1 × Twin")


def test_a_foe_hit_on_ten_or_more_lasts_as_long_as_the_odds_say():
    evening = Evening()
    who = evening.hero()
    evening.give(who, Ability("Slay", use="attack", effects=(Effect("kill"),)))
    dummy = evening.foe(defense=16)
    evening.do("add_condition", character=dummy, name="Straw", state="helpless")
    result = forecast(evening.table, None, Random(1))
    assert result.rounds.low < 8 / 5 < result.rounds.high
    assert result.win.value == 1
    assert result.win.low < 1


def test_the_dying_roll_to_survive_a_victory():
    evening = Evening()
    who = evening.hero(hit=(1, 1, 1))
    evening.give(who, DOOM)
    for _ in range(3):
        evening.do("lose_hit_die", character=who)
    evening.do("add_condition", character=evening.foe(), name="Straw", state="helpless")
    dies = forecast(evening.table, None, Random(1)).characters[0].dies
    assert dies.low < 4 / 6 < dies.high


def test_reinforcements_and_hidden_foes_count():
    evening = Evening()
    evening.give(evening.hero(traits=(5, 5, 5, 5), level=20), DOOM)
    groups = (Group("goblin", 1), Group("goblin", 1, hidden=True), Group("goblin", 2, arrives=9))
    evening.library["fights"]["waves"] = PreparedFight("Waves", groups=groups)
    assert forecast(evening.table, "waves", Random(1), runs=20).rounds.value == 4


def test_a_forecast_repeats_with_its_seed_and_changes_nothing():
    evening = rolled_party(seed=2, level=3, dying_hits=True, class_hit_die=True)
    evening.do("start_fight", None, fight="burning-mill")
    evening.do("roll_initiative", None)
    before = repr(evening.table)
    for fight in (None, "crypt-door"):
        first, second = (forecast(evening.table, fight, Random(5), runs=30) for _ in range(2))
        assert first == second
    assert repr(evening.table) == before


def test_what_cannot_be_forecast_is_refused():
    evening = Evening()
    with pytest.raises(Refusal, match="at least one character"):
        forecast(evening.table, "crypt-door", Random())
    who = evening.hero()
    with pytest.raises(Refusal, match="at least one foe"):
        forecast(evening.table, None, Random())
    with pytest.raises(NotFound):
        forecast(evening.table, "gone", Random())
    with pytest.raises(Forbidden):
        forecast(evening.seen_by(player(who)), "crypt-door", Random())


@pytest.mark.parametrize("level", range(1, 11))
def test_starter_monsters_give_their_level_a_real_fight_that_it_usually_wins(level):
    parties = [rolled_party(seed, level) for seed in range(6)]
    for key, monster in MONSTERS.starters().items():
        if monster.level == level and not monster.trap:
            results = [
                forecast(evening.table, against(evening, key, monster.appearing), Random(1), 8)
                for evening in parties
            ]
            assert fmean(result.win.value for result in results) > 0.75, key
            assert fmean(result.dice_lost.value for result in results) > 1, key
