from fractions import Fraction

import pytest

from rules.games import one_sheet, xd20
from rules.toolkit.game import GameSpec
from rules.toolkit.rolls import RollMove
from tests.rules.toolkit.harness import LIGHT_GAMES, Playing


def test_a_property_helps_the_roll_that_it_names_and_no_other():
    at = Playing("sword-and-backpack")
    at.hold(true=[("Attack", 2), ("all rolls", 1)])
    assert at.chance("attack", target=at.foe()) == Fraction(14, 20)
    assert at.chance("check") == Fraction(12, 20)


def test_a_score_is_changed_on_the_sheet_and_never_in_storage():
    at = Playing("one-sheet", 2, 2, 2, strength=3)
    at.hold(true=[("STR", 2), ("All rolls", 5)])
    assert at.game.values(at.table, at.creature())["str"] == 5
    assert not at.passes("advance", 13)
    at.play("advance", 14, 1)
    assert at.sheet().scores["str"] == 4


def test_a_score_answers_to_either_of_its_names():
    at = Playing("xd20", 5, 5, 5)
    at.hold(true=[("WAR", -2), ("TAC", -1)])
    assert at.game.values(at.table, at.creature())["tac"] == 7


@pytest.mark.parametrize("by", [-99, 99])
@pytest.mark.parametrize("key", LIGHT_GAMES)
def test_no_card_takes_a_score_out_of_its_range(key, by):
    at = Playing(key)
    scores = {s for one in at.game.moves if isinstance(one, RollMove) for s in one.scores}
    for who in (at.wren, at.foe()):
        at.hold(who, true=[("All rolls", by), *((score.label, by) for score in scores)])
    for creature in at.table.creatures.values():
        assert at.game.layout(at.table, creature).vitals
        values = at.game.values(at.table, creature)
        for score in (one for one in scores if one.key in values):
            assert values[score.key] == (score.high if by > 0 else score.low)


def test_a_cursed_weapon_never_heals_whom_it_strikes():
    at = Playing("play-the-world")
    troll = at.foe()
    at.hold(true=[("Attack", -5)])
    at.play("fight", 6, 6, 1, 1, target=troll)
    assert at.hits(troll) == 2


def test_only_the_die_itself_fumbles_or_is_critical():
    at = Playing("dungeonpunk", options={"by_points": True})
    troll = at.foe()
    at.hold(true=[("All rolls", 3)], believed=[])
    assert [at.verdict("read", face) for face in (1, 11, 19)] == ["Fumble", "Good", "Good"]
    at.play("attack", 17, 2, target=troll)
    assert "critical" not in at.told
    at.hold(true=[("All rolls", -30)])
    assert [at.verdict("check", face) for face in (2, 20)] == ["Failure", "Critical"]
    assert at.chance("check") == Fraction(1, 20)


def test_a_game_without_sums_spells_out_only_a_bonus_that_is_believed():
    at = Playing("roll-and-read")
    at.hold(true=[("Read", 2)])
    at.play("read", 3, expected="I jump")
    assert at.told == "Wren expects “I jump”: 3 + 2 = 5. It goes as expected."
    at.hold(true=[("Read", 2)], believed=[])
    at.play("read", 3, expected="I jump")
    assert at.told == "Wren expects “I jump”. It goes as expected."


def test_a_game_whose_roll_lacks_its_scores_is_not_made():
    parts = dict.fromkeys(("health", "new_character", "new_foe", "character_extras"))
    words = dict.fromkeys(("key", "name", "pitch", "credit"), "Mine")
    with pytest.raises(ValueError, match="the `scores` of Mine"):
        GameSpec(**parts, **words, chapters=(), moves=(xd20.defend,), scores=one_sheet.SCORES)
