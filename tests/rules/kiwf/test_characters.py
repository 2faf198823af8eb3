"""Making characters, and the numbers on their sheets."""

from dataclasses import replace

import pytest

from rules.games.kiwf import GAME
from rules.games.kiwf.traits import Trait
from rules.refusal import Refusal, Stale
from rules.table import Status
from rules.widgets import Strip, Tray
from tests.rules.kiwf.evening import Evening, player


def test_four_dice_make_a_character():
    evening = Evening()
    who = evening.hero(traits=(6, 2, 3, 1))
    sheet = evening.facts(who)
    assert sheet["traits"] == {"prowess": 5, "brains": 2, "body": 3, "coordination": 1}
    assert sheet["marks"] == {"prowess": 1, "brains": 0, "body": 0, "coordination": 0}
    assert (sheet["hit_dice"], sheet["max_hit_dice"], sheet["level"]) == (4, 4, 1)
    assert (sheet["dodge"], sheet["wits"], sheet["toughness"]) == (15, 16, 17)
    assert (sheet["hit_faces"], sheet["armor_faces"], sheet["gold"]) == ([], [], 0)
    assert (sheet["race"], sheet["character_class"], sheet["abilities"]) == (None, None, [])


@pytest.mark.parametrize("faces", [(1, 2, 3), (1, 2, 3, 4, 5), (1, 2, 3, 7)])
def test_real_dice_must_be_the_right_dice(faces):
    with pytest.raises(Refusal):
        Evening().hero(traits=faces)


def test_one_tap_rolls_a_whole_character():
    evening = Evening()
    who = evening.press(GAME.creation(evening.table), "Roll a character", faces=None)["character"]
    creature = evening.table.creatures[who]
    assert creature.name in evening.library["races"][creature.sheet.race.id].names
    assert creature.gold > 0
    assert creature.gear
    assert {known.source for known in creature.sheet.abilities} == {"race", "class", "weapon"}
    assert evening.prompts(who) == []


def test_one_tap_still_works_with_an_empty_library():
    evening = Evening()
    evening.library.clear()
    who = evening.do("roll_character", (1, 2, 3, 4))["character"]
    assert evening.facts(who)["hit_dice"] == 4


def test_step_by_step_leads_through_traits_race_class_and_kit():
    evening = Evening()
    ways = GAME.creation(evening.table)
    who = evening.press(ways, "Step by step", "Begin", name="Hethra")["character"]
    steps = [("Roll", (4, 2, 5, 3)), ("Dwarf", ()), ("Templar", ()), ("Roll", (6,))]
    for label, faces in [*steps, ("Take the kit", (3, 4))]:
        (prompt,) = evening.prompts(who)
        evening.press(prompt.controls, label, faces=faces, by=player(who))
    sheet = evening.facts(who)
    assert evening.prompts(who) == []
    assert (sheet["traits"]["faith"], sheet["gold"], sheet["armor_faces"]) == (5, 35, [2] * 5)
    assert sheet["speed"] == 25 - 2
    assert {"Stone sense", "Mending hands", "Mace"} <= set(evening.abilities(who))


def test_a_paper_sheet_is_typed_in_without_a_roll():
    evening = Evening()
    typed = {f"traits.{key}": "4" for key in ("prowess", "brains", "body", "coordination")}
    typed |= {"name": "Old Maud", "level": "3", "character_class": "barbarian", "marks.body": "2"}
    ways = GAME.creation(evening.table)
    who = evening.press(ways, "Type one in from paper", "Make the character", **typed)["character"]
    assert evening.facts(who)["max_hit_dice"] == 4 + 3 + 1
    assert evening.facts(who)["marks"]["body"] == 2
    assert evening.sheet(who).picks == 2


@pytest.mark.parametrize(
    ("before", "by", "after"),
    [((4, 0), 1, (5, 0)), ((4, 0), 3, (5, 2)), ((5, 1), -2, (4, 0)), ((1, 0), -1, (1, 0))],
)
def test_lasting_changes_stop_at_five_pips_and_go_on_in_marks(before, by, after):
    assert Trait("Body", *before).raised(by) == Trait("Body", *after)


def test_a_temporary_trait_changes_defenses_but_not_hit_dice():
    evening = Evening()
    who = evening.hero(traits=(3, 3, 5, 3))
    evening.do("add_condition", character=who, name="Ox", changes="trait", trait="body", amount=2)
    assert (evening.facts(who)["toughness"], evening.facts(who)["max_hit_dice"]) == (23, 6)
    assert GAME.values(evening.table, evening.table.creatures[who])["body"] == 7


def test_defenses_fall_with_hit_dice_and_armor_slows():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(1, 3))
    evening.do("damage", character=who, amount=9)
    evening.do("correct_character", character=who, speed=2)
    sheet = evening.facts(who)
    assert (sheet["dodge"], sheet["wits"], sheet["toughness"], sheet["speed"]) == (12, 15, 14, 0)


def test_changing_race_swaps_its_gifts_and_speed():
    evening = Evening()
    who = evening.hero(race="dwarf")
    evening.do("correct_character", character=who, race="elf", speed=25, level=4)
    assert evening.abilities(who) == ["Keen ears", "Long memory", "Leaf step"]
    assert evening.facts(who)["speed"] == 35 + 5


def test_a_correction_begun_from_an_old_sheet_is_stale():
    evening = Evening()
    who = evening.hero()
    forms = evening.layout(who).details[-1].controls
    evening.do("raise_trait", character=who, trait="body")
    with pytest.raises(Stale):
        evening.press(forms, "Traits", "Save", **{"traits.brains": "5"})


def test_the_vitals_are_two_trays_and_two_strips():
    evening = Evening()
    layout = evening.layout(evening.hero())
    assert [type(widget) for widget in layout.vitals] == [Tray, Tray, Strip, Strip]
    assert [control.label for control in layout.actions] == ["Attack", "Take damage", "Check"]
    assert [held.die.face for held in layout.vitals[0].dice] == [None] * 3


def test_retiring_and_coming_back():
    evening = Evening()
    who = evening.hero()
    evening.do("retire", character=who, by=player(who))
    assert (evening.status(who), evening.table.party) == (Status.RETIRED, ())
    evening.press(evening.prompts(who)[0].controls, "Come out of retirement", by=player(who))
    assert evening.status(who) is Status.ALIVE


def test_an_extra_trait_is_rolled_in_mid_play_and_stays():
    evening = Evening()
    who = evening.hero()
    evening.do("call_new_trait", name="Sixth Sense")
    evening.press(evening.prompts(who)[0].controls, "Roll", faces=(4,), by=player(who))
    assert evening.do("check", (4,), character=who, trait="sixth_sense")["passed"]


def test_a_campaigns_extra_trait_outlives_the_option():
    evening = Evening(use_extra_traits=True, extra_traits=("Luck",))
    who = evening.hero(traits=(1, 2, 3, 4, 5))
    evening.house_rule(use_extra_traits=False)
    assert evening.facts(who)["traits"]["luck"] == 5


def test_a_different_trait_list_can_come_and_go_in_mid_campaign():
    evening = Evening(own_traits=("Might", "Mind"), wits_trait="Mind", ranged_trait="mind")
    who = evening.hero(traits=(1, 2, 3, 4))
    before = evening.facts(who)

    evening.house_rule(use_own_traits=True)
    assert evening.facts(who) == before
    evening.do("roll_traits", (5, 1), character=who)
    sheet = evening.facts(who)
    assert sheet["traits"] == {"might": 5, "mind": 1}
    assert (sheet["hit_dice"], sheet["dodge"], sheet["wits"]) == (6, 21, 17)
    shot = evening.do("attack", (2, 2, 2), character=who, ability="ranged", defense=0)
    assert shot["total"] == 6 + 1 + 6

    evening.house_rule(use_own_traits=False)
    assert evening.facts(who) == before


def test_a_sheet_follows_library_edits_and_survives_deletions():
    evening = Evening()
    who = evening.hero(race="halfling")
    abilities = evening.library["abilities"]
    abilities["underfoot"] = abilities["slippery"]
    assert evening.facts(who)["dodge"] == 16 + 2
    evening.table = replace(evening.table, library={})
    assert (evening.facts(who)["race"], evening.facts(who)["dodge"]) == ("Halfling", 16 + 1)


def test_a_sheet_arrives_elsewhere_wounded_but_out_of_the_fight():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    evening.do("damage", character=who, amount=6)
    evening.do("call_check", trait="body")
    evening.table = evening.table.with_sheet(who, GAME.for_transfer(evening.sheet(who)))
    assert (evening.facts(who)["hit_dice"], evening.faces(who)) == (2, [])
    assert evening.prompts(who) == []


def test_a_race_says_what_it_gives_before_it_is_chosen():
    evening = Evening()
    who = evening.do("begin_character", name="Wren")["character"]
    evening.do("roll_traits", (3, 3, 3, 3), character=who)
    dwarf = next(tap for tap in evening.prompts(who)[0].controls if tap.label == "Dwarf")
    assert dwarf.hint.endswith("Gives speed 25, Stone sense and Iron gut.")
