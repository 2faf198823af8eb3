from dataclasses import fields, replace
from typing import get_type_hints

import pytest
from pydantic import ValidationError

from rules.games.brimstone import GAME
from rules.games.brimstone.content import ATTRIBUTES, Calling, Skill
from rules.games.brimstone.library import CALLINGS, SPELLS, WEAPONS
from rules.games.brimstone.moves.attacks import skill_with
from rules.games.brimstone.options import Options
from rules.games.brimstone.state import Resource, Vigour
from rules.refusal import Refusal, Stale
from rules.shelves import FieldSpec
from tests.rules.brimstone.evening import Evening

SCORES = {"fortitude": -1, "finesse": 1, "wits": 2, "willpower": 0, "appearance": 1}


def made(evening=None, **args):
    evening = evening or Evening()
    return evening.sheet(evening.do("create_character", **args)["character"])


@pytest.mark.parametrize("calling", ["", *CALLINGS.starters()])
def test_a_name_is_enough_for_a_character_who_can_fight(calling):
    sheet = made(name="Wren", calling=calling)
    assert sorted(sheet.attributes[name] for name in ATTRIBUTES) == [-1, 0, 1, 1, 2]
    assert sheet.vigour == Vigour(*[8 + sheet.attributes.fortitude] * 2)
    assert (sheet.level, sheet.initiative_die, sheet.vigour_die) == (1, "d6", "d8")
    assert sheet.magic.unlocked == 2
    assert sheet.weapons
    assert all(skill_with(sheet, weapon) for weapon in sheet.weapons)


def test_callings_name_only_what_is_in_the_library():
    for calling in CALLINGS.starters().values():
        assert {calling.weapon, calling.second_weapon} <= {"", *WEAPONS.starters()}
        assert {calling.spell, calling.second_spell} <= {"", *SPELLS.starters()}


def test_one_tap_needs_no_name_and_no_library():
    evening = Evening()
    evening.table = replace(evening.table, library={})
    for _ in range(6):
        made(evening)
    assert len({creature.name for creature in evening.table.party}) == 6


def test_a_calling_that_names_an_attribute_twice_still_ranks_all_five():
    assert sorted(Calling("Odd", best="wits", worst="wits").ranking()) == sorted(ATTRIBUTES)


def test_choosing_everything():
    sheet = made(
        attributes=SCORES, armor=2, weapons=["sword", "knife"], spells=["sear-shut"], skills="Lore,"
    )
    assert (sheet.vigour.most, sheet.armor, sheet.calling) == (7, 2, "")
    assert sheet.skills == (Skill("Blades", "d6", weaponry=True), Skill("Lore", "d6"))
    assert [spell.name for spell in sheet.spells] == ["Sear Shut"]


def test_the_starting_scores_are_shared_out_once_each():
    with pytest.raises(Refusal, match=r"Share out \+2, \+1, \+1, \+0 and −1"):
        made(attributes=SCORES | {"fortitude": 2})


def test_the_start_follows_the_options():
    options = {"best": 4, "starting_vigour": 12, "magic_dice": 5, "initiative_die": "d8"}
    sheet = made(Evening(vigour_die="d10", **options), calling="sellsword")
    assert (sheet.vigour.most, sheet.magic.dice) == (16, 5)
    assert (sheet.initiative_die, sheet.vigour_die) == ("d8", "d10")


def test_every_option_is_asked_for_and_marked_ours():
    hints = get_type_hints(Options, include_extras=True)
    for field in fields(Options):
        (ask,) = (note for note in hints[field.name].__metadata__ if isinstance(note, FieldSpec))
        assert ask.group.startswith("Ours: ")


def test_the_rules_page_tells_reported_from_ours():
    assert "Francis Hage" in GAME.credit
    assert {rule.source for c in GAME.chapters for rule in c.rules} == {"reported", "ours"}


@pytest.mark.parametrize("score", [-2, 6])
def test_attributes_run_from_minus_one_to_five(score):
    with pytest.raises(ValidationError):
        Evening().hero().do("set_attributes", attributes=SCORES | {"wits": score})


@pytest.mark.parametrize("difficulty", [8, 12, 16])
def test_a_check_must_reach_its_difficulty(difficulty):
    evening = Evening().hero()
    asked = {"attribute": "finesse", "skill": "climbing", "difficulty": difficulty}
    assert not evening.do("check", faces=[difficulty - 6, 2], **asked)["passed"]
    assert evening.do("check", faces=[difficulty - 5, 2], **asked)["passed"]


def test_a_check_explains_itself():
    evening = Evening().hero()
    evening.do("check", attribute="appearance", skill="Climbing", faces=[9, 4])
    assert evening.told == (
        "Wren checks Appearance: 9 − 1 Appearance + 4 Climbing = 12 against 12 (normal)."
    )


def test_a_called_check_waits_until_that_check_is_rolled():
    evening = Evening().hero().hero("Tam")
    evening.do("call_check", attribute="wits", difficulty=16)
    evening.play("check", attribute="finesse", faces=[9])
    assert evening.sheet().call
    evening.play("check", attribute="wits", difficulty=16, faces=[9])
    evening.play("pass_on_call", "Tam")
    assert (evening.sheet().call, evening.sheet("Tam").call) == (None, None)


def test_skill_dice_stay_within_the_options():
    with pytest.raises(Refusal, match="d4, d6, d8, d10 or d12"):
        Evening().hero().do("write_skill", name="Lore", die="d20")
    evening = Evening(largest_skill_die="d20").hero()
    evening.do("write_skill", name="Lore", die="d20")
    assert evening.sheet().skills[-1] == Skill("Lore", "d20")


def test_lines_are_added_rewritten_and_crossed_out():
    evening = Evening().hero()
    evening.do("copy_from_library", kind="weapon", thing="bow")
    evening.do("write_weapon", was="Bow", name="Yew bow", die="d8")
    evening.do("cross_out", kind="weapon", was="Sword")
    assert [(w.name, w.die) for w in evening.sheet().weapons] == [("Yew bow", "d8")]
    with pytest.raises(Refusal, match="already"):
        evening.do("write_weapon", name="yew BOW")
    with pytest.raises(Stale):
        evening.do("write_weapon", was="Yew bow", name="Bow", version="old")


def test_a_resource_runs_out():
    evening = Evening().hero()
    evening.do("write_resource", name="Luck", most=1)
    evening.do("use_resource", resource="Luck")
    assert evening.sheet().resources == (Resource("Luck", 0, 1),)
    with pytest.raises(Refusal, match="no Luck left"):
        evening.do("use_resource", resource="Luck")


def test_fewer_magic_dice_leave_no_more_locked_than_there_are():
    evening = Evening().hero()
    evening.do("lock_die")
    evening.do("lock_die")
    evening.do("set_numbers", magic_dice=1, level=3)
    assert (evening.sheet().magic.unlocked, evening.sheet().level) == (0, 3)
    assert evening.sheet().armor == 3


def test_a_character_travels_with_wounds_and_without_the_fight():
    evening = Evening().hero(vigour=4)
    evening.do("attack", style="defensive", faces=[1])
    evening.do("send_attack", characters=["Wren"])
    arrived = GAME.for_transfer(evening.sheet())
    assert (arrived.vigour.now, arrived.blows, arrived.stance.guard) == (4, (), None)
