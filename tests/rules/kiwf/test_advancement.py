"""Quests, levels, and abilities from other classes."""

import pytest

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.odds import attack_chance
from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening, player


def veteran():
    evening = Evening()
    who = evening.hero(character_class="soldier")
    evening.do("finish_quest", (2,))
    return evening, who


def test_a_quest_takes_months_rolled_once_and_levels_each_survivor():
    evening = Evening()
    heroes = [evening.hero(name) for name in "ABC"]
    evening.do("lose_hit_die", character=heroes[0])
    evening.do("declare_dead", character=heroes[2])
    evening.press(evening.board().controls, "Finish a quest", "Roll the months", faces=(4,))
    assert evening.table.clock == 4 * 30 * 24 * 60
    sheets = map(evening.facts, heroes)
    assert [(s["level"], s["hit_dice"]) for s in sheets] == [(2, 4), (2, 4), (1, 0)]


def test_the_sheet_offers_the_class_abilities_whose_prerequisites_are_met():
    evening, who = veteran()
    controls = evening.prompts(who)[0].controls
    assert "Rally" not in [tap.label for tap in controls[0].taps]
    with pytest.raises(Refusal, match="Rally needs level 4"):
        evening.do("choose_ability", character=who, ability="rally", by=player(who))
    evening.press(controls, "Choose an ability", "Second wind", by=player(who))
    assert ("Second wind" in evening.abilities(who), evening.prompts(who)) == (True, [])


def test_class_levels_add_lasting_dice():
    evening, who = veteran()
    for _ in range(5):
        evening.do("finish_quest", (1,))
    assert evening.facts(who)["max_hit_dice"] == 2 + 7 + 1
    shot = evening.chance("attack", character=who, ability="ranged", defense=27)
    assert shot == attack_chance(4, 14)
    assert evening.do("roll_damage", (3, 4), character=who) == {"total": 7}


@pytest.mark.parametrize(
    ("ability", "answer", "learned"),
    [
        ("slippery", "Allow it", True),
        ("slippery", "Refuse", False),
        ("fury", "Make an exception", True),
    ],
)
def test_another_class_ability_goes_to_the_referee(ability, answer, learned):
    evening, who = veteran()
    for command in ("choose_ability", "learn_ability"):
        with pytest.raises(Refusal, match="referee"):
            evening.do(command, character=who, ability=ability, by=player(who))
    controls = evening.prompts(who)[0].controls
    evening.press(controls, "From another class", ability.title(), by=player(who))
    evening.press(evening.board().widgets[0].controls, answer)
    assert (ability.title() in evening.abilities(who)) is learned
    assert evening.sheet(who).picks == (0 if learned else 1)


def test_another_class_ability_says_what_it_does_before_it_is_asked_for():
    evening, who = veteran()
    form = next(c for c in evening.prompts(who)[0].controls if c.label == "From another class")
    fury = next(tap for tap in form.taps if tap.label == "Fury")
    assert fury.group == "Barbarian"
    assert fury.hint == "+1 attack die (melee) at 2+ HD. Needs an exception."


def test_prerequisites_name_what_is_missing():
    evening, who = veteran()
    evening.library["abilities"]["feat"] = Ability(
        "Feat", needs_trait="Body", needs_pips=4, needs_ability="fury", needs_keyword="elf"
    )
    with pytest.raises(Refusal, match="Feat needs Body 4, Fury and the keyword “elf”"):
        evening.do("request_ability", character=who, ability="feat", by=player(who))


def test_an_invented_ability_is_there_for_the_taking():
    evening = Evening()
    who = evening.hero()
    evening.library["abilities"]["whistle"] = Ability("Whistle")
    evening.do("learn_ability", character=who, ability="whistle", by=player(who))
    evening.do("write_ability", character=who, name="Juggling", by=player(who))
    assert evening.abilities(who) == ["Whistle", "Juggling"]
