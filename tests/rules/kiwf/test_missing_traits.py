"""No number is made up for a trait that a sheet lacks."""

from dataclasses import replace

import pytest

from rules.games.kiwf import GAME
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import Boost
from rules.games.kiwf.state import HitDice
from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening


@pytest.fixture
def evening():
    return Evening()


@pytest.fixture
def blank(evening):
    return evening.do("begin_character", name="Pip")["character"]


def test_a_fight_leaves_out_whoever_has_no_traits_until_they_are_rolled(evening, blank):
    hero = evening.hero()

    evening.do("start_fight", (4, 4, 4))

    assert (evening.faces(hero), evening.faces(blank)) == ([4, 4, 4], [])
    assert "Pip has no traits yet, and can join once they are rolled." in evening.story
    evening.do("roll_traits", (3, 3, 1, 3), character=blank)
    evening.do("join_fight", (5, 2), character=blank)
    assert (evening.faces(blank), evening.facts(blank)["max_hit_dice"]) == ([5, 2], 2)


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("join_fight", {}),
        ("check", {"trait": "body"}),
        ("attack", {"defense": 10}),
        ("damage", {"amount": 2}),
    ],
)
def test_nothing_is_rolled_for_a_character_without_traits(evening, blank, command, args):
    evening.foe()

    with pytest.raises(Refusal, match="Pip has not rolled"):
        evening.do(command, None, character=blank, **args)


def test_a_character_without_traits_has_no_defenses_to_show_or_attack(evening, blank):
    ogre = evening.foe()

    with pytest.raises(Refusal, match="Pip has not rolled"):
        evening.do("attack", (1, 1, 2), character=ogre, target=blank)

    assert GAME.tile(evening.table, evening.table.creatures[blank]).widgets == ()
    assert "Pip" not in repr(evening.layout(ogre).actions)


def test_hit_dice_that_were_rolled_before_the_traits_are_rolled_again(evening, blank):
    evening.edit(blank, hit_dice=HitDice((6, 5, 4, 3)))

    evening.do("roll_traits", (3, 3, 1, 3, 2, 2), character=blank)

    assert evening.faces(blank) == [2, 2]


def test_a_trait_that_the_attacker_lacks_adds_nothing_and_the_log_says_so(evening):
    hero = evening.hero()
    smite = Ability("Smite", use="attack", trait="Faith")
    evening.give(hero, replace(smite, boosts=(Boost("attack_total", 0, plus_trait="Brians"),)))

    answer = evening.do("attack", (2, 3, 4), character=hero, ability="Smite", defense=15)

    assert (answer["total"], answer["hit"]) == (12, False)
    assert "Brannoc has no Faith to add." in evening.story


def test_a_foe_without_one_of_the_campaigns_traits_is_said_to_be_average():
    evening = Evening(use_own_traits=True, own_traits=("Grit", "Guile"))

    evening.do("check", (3,), character=evening.foe(), trait="guile")

    assert "checks Guile 3 (assumed)" in evening.story
