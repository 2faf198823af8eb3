"""Race, class and level as they are typed in or changed by hand."""

import pytest

from rules.games.kiwf import GAME
from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening

PAPER = {"prowess": 4, "brains": 2, "body": 3, "coordination": 1}


@pytest.fixture
def evening():
    return Evening()


def test_a_templar_from_paper_types_faith(evening):
    typed = {f"traits.{key}": face for key, face in {**PAPER, "faith": 5}.items()}

    made = evening.press(
        GAME.creation(evening.table),
        "Type one in from paper",
        "Make the character",
        name="Harrow",
        character_class="templar",
        **typed,
    )

    assert evening.facts(made["character"])["traits"] == {**PAPER, "faith": 5}
    assert "roll" not in evening.story


def test_a_trait_of_another_class_is_refused_by_name(evening):
    with pytest.raises(Refusal, match="Faith is for the class Templar alone"):
        evening.do("create_character", name="Harrow", traits={**PAPER, "faith": 5})


def test_the_log_tells_typed_traits_from_rolled_ones(evening):
    evening.do("create_character", (2,), name="Harrow", traits=PAPER, character_class="templar")

    assert evening.story.endswith(
        "Harrow has Prowess 4, Brains 2, Body 3 and Coordination 1, and rolls Faith 2."
    )


@pytest.mark.parametrize("other", ["wizard", "-"])
def test_a_classs_trait_leaves_with_it_and_comes_back_as_it_was_rolled(evening, other):
    hero = evening.hero(traits=(3, 3, 3, 3, 1), character_class="templar")

    evening.do("correct_character", character=hero, character_class=other)
    assert "faith" not in evening.facts(hero)["traits"]

    evening.do("correct_character", character=hero, character_class="templar")
    assert (evening.facts(hero)["traits"]["faith"], evening.prompts(hero)) == (1, [])


def test_a_classs_trait_is_not_asked_for_once_the_class_is_gone(evening):
    hero = evening.hero()
    evening.do("correct_character", character=hero, character_class="templar")

    evening.do("correct_character", character=hero, character_class="-")

    assert evening.prompts(hero) == []


def test_a_removed_race_ability_stays_away_until_the_race_is_chosen_again(evening):
    hero = evening.hero(race="dwarf")
    (sense,) = (a["id"] for a in evening.facts(hero)["abilities"] if a["name"] == "Stone sense")
    evening.do("remove_ability", character=hero, ability=sense)

    evening.do("finish_quest", (1,), characters=[hero])
    assert "Stone sense" not in evening.abilities(hero)

    for race in ("elf", "dwarf"):
        evening.do("correct_character", character=hero, race=race)
    assert "Stone sense" in evening.abilities(hero)


def test_each_level_set_by_hand_offers_one_ability_once(evening):
    hero = evening.hero(character_class="wizard")

    def picks_at(level):
        evening.do("correct_character", character=hero, level=level)
        return evening.sheet(hero).picks

    assert [picks_at(30), picks_at(3)] == [29, 2]
    evening.do("forgo_ability", character=hero)
    assert [picks_at(1), picks_at(2), picks_at(4)] == [0, 0, 2]
