"""Hit dice, armor, dying and getting better."""

import pytest

from rules.games.kiwf.state import Scene
from rules.refusal import Refusal
from rules.table import Status
from tests.rules.kiwf.evening import Evening, player


def dying(**options):
    evening = Evening(**options)
    who = evening.hero(hit=(6, 4, 2))
    for _ in range(3):
        evening.do("damage", character=who, amount=6)
    return evening, who


def test_one_packet_costs_one_die_at_most():
    evening = Evening()
    who = evening.hero(hit=(2, 6, 4))
    evening.press(evening.layout(who).actions, "Take damage", "9", by=player(who))
    assert evening.faces(who) == [4, 2]


def test_the_short_telling_names_the_damage_that_got_past_armor():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(5, 3))
    evening.do("damage", character=who, amount=4)
    (line,) = evening.lines
    assert (line.verdict, line.headline) == ("−1", "Brannoc takes 1 after armor: the 6 drops to 5.")


def test_two_packets_both_count():
    evening = Evening()
    who = evening.hero(hit=(6, 5, 4))
    evening.do("damage", character=who, amount=2)
    evening.do("damage", character=who, amount=3)
    assert evening.faces(who) == [4, 4, 2]


def test_an_armor_die_meets_the_attack_but_not_its_follow_up():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(5, 3))
    evening.do("damage", character=who, amount=4)
    assert evening.story == "Brannoc takes 4 damage: an armor die stops 3, the 6 drops to 5."
    assert (evening.faces(who), evening.facts(who)["armor_faces"]) == ([5, 4, 2], [3] * 4)
    evening.do("damage", character=who, amount=5, kind="followup")
    assert (evening.faces(who), evening.facts(who)["armor_faces"]) == ([4, 2], [3] * 4)


@pytest.mark.parametrize(("amount", "faces"), [(5, [4, 4, 2]), (2, [6, 4, 2])])
def test_a_swarm_is_blunted_by_armor_and_spends_none(amount, faces):
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(5, 3))
    evening.do("damage", character=who, amount=amount, kind="hazard")
    assert (evening.faces(who), evening.facts(who)["armor_faces"]) == (faces, [3] * 5)


def test_pieces_add_up_and_the_highest_die_goes_first_unless_another_is_picked():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(2, 3))
    evening.do("add_armor", character=who, name="Shield", dice=3, pips=1)
    evening.do("damage", character=who, amount=1)
    evening.do("damage", character=who, amount=1, armor_die=1)
    evening.do("spend_armor_first", character=who, face=1)
    evening.do("damage", character=who, amount=1)
    assert (evening.facts(who)["armor_faces"], evening.facts(who)["armor_penalty"]) == ([3, 1], 4)
    evening.do("damage", character=who, amount=3, kind="hazard", armor_die=1)
    assert evening.faces(who) == [4, 4, 2]


def test_taking_armor_off_and_on_mends_nothing():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(2, 3))
    piece = evening.sheet(who).armor[0].id
    evening.do("damage", character=who, amount=1)
    evening.do("wear_armor", character=who, piece=piece, worn=False)
    assert (evening.facts(who)["armor_faces"], evening.facts(who)["armor_penalty"]) == ([], 0)
    evening.do("wear_armor", character=who, piece=piece)
    assert evening.facts(who)["armor_faces"] == [3]


def test_damage_outside_a_fight_opens_one_and_touches_nobody_else():
    evening = Evening()
    who, other = evening.hero(), evening.hero("Pell")
    untouched = evening.sheet(other)
    evening.do("damage", (2, 5, 3), character=who, amount=1)
    assert evening.faces(who) == [4, 3, 2]
    assert (evening.sheet(other), evening.table.scene) == (untouched, Scene())
    evening.do("end_fight")
    assert evening.faces(who) == []


def test_hit_dice_may_start_full_and_be_sized_by_class():
    evening = Evening(full_hit_dice=True, class_hit_die=True)
    who = evening.hero(character_class="barbarian")
    evening.do("start_fight")
    evening.house_rule(class_hit_die=False)
    assert evening.faces(who) == [10, 10, 10]
    assert {held.die.sides for held in evening.layout(who).vitals[0].dice} == {10}


def test_a_die_in_the_tray_is_turned_lost_and_given_back():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))

    def press(*labels):
        tray = evening.layout(who).vitals[0]
        evening.press([held.control for held in tray.dice], *labels, by=player(who))
        return evening.faces(who)

    assert press("Hit die showing 6", "Turn to 1") == [4, 2, 1]
    assert press("Hit die showing 2", "Lose this die") == [4, 1]
    assert press("Lost hit die", "Give back a 5") == [5, 4, 1]
    with pytest.raises(Refusal, match="no hit die showing 6"):
        evening.do("lose_hit_die", character=who, face=6)


@pytest.mark.parametrize(
    ("recovery", "after"),
    [("body", [4, 3, 3, 2]), ("always", [5, 4, 3, 2]), ("several", [5, 5, 5, 4])],
)
def test_what_comes_back_after_a_fight_that_ends_at_four_three_two_or_one(recovery, after):
    evening = Evening(recovery=recovery)
    heroes = [evening.hero(traits=(3, 3, 3, 3), level=2, hit=[1] * 5) for _ in range(4)]
    for lost, who in enumerate(heroes, start=1):
        for _ in range(lost):
            evening.do("damage", character=who, amount=1)
    evening.do("end_fight")
    with pytest.raises(Refusal, match="No fight is on"):
        evening.do("end_fight")
    assert [evening.facts(who)["hit_dice"] for who in heroes] == after


def test_only_a_die_lost_in_this_fight_comes_back():
    evening = Evening()
    who = evening.hero(traits=(3, 3, 5, 3))
    for _ in range(4):
        evening.do("lose_hit_die", character=who)
    evening.do("start_fight", (3, 3))
    evening.do("end_fight")
    assert evening.facts(who)["hit_dice"] == 2


def test_ending_a_fight_drops_temporary_dice_and_repairs_armor_in_five_minutes():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(2, 3))
    evening.do("regain_hit_die", (5,), character=who, temporary=True)
    evening.do("damage", character=who, amount=1)
    assert evening.facts(who)["hit_dice"] == 4
    evening.do("end_fight")
    sheet = evening.facts(who)
    assert (sheet["hit_dice"], sheet["armor_faces"], evening.table.clock) == (3, [3, 3], 5)


def test_a_lull_changes_no_die():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2), armor=(2, 3))
    evening.do("damage", character=who, amount=5)
    before = evening.table
    evening.do("lull")
    evening.do("start_fight")
    assert evening.table == before


def test_friends_who_rest_in_turn_share_the_eight_hours():
    evening = Evening()
    heroes = [evening.hero(name) for name in "ABCD"]
    for who in heroes:
        evening.do("lose_hit_die", character=who)
        evening.do("rest", character=who, by=player(who))
    assert [evening.facts(who)["hit_dice"] for who in heroes] == [3] * 4
    assert evening.table.clock == 8 * 60
    evening.do("rest", character=heroes[0])
    assert evening.table.clock == 16 * 60


def test_no_player_rests_in_a_fight_and_a_referees_rest_ends_it():
    evening = Evening()
    who = evening.hero(hit=(1, 1, 1))
    for _ in range(2):
        evening.do("damage", character=who, amount=1)
    with pytest.raises(Refusal, match="A fight is on"):
        evening.do("rest", character=who, by=player(who))

    evening.do("rest", character=who)

    assert evening.story.startswith("The fight is over")
    assert (evening.facts(who)["hit_dice"], evening.facts(who)["hit_faces"]) == (3, [])


def test_repair_takes_five_minutes():
    evening = Evening()
    who = evening.hero(armor=(2, 3))
    evening.do("lose_armor_die", character=who, face=3)
    evening.do("repair", character=who, by=player(who))
    assert (evening.facts(who)["armor_faces"], evening.table.clock) == ([3, 3], 5)


def test_the_dying_still_act_and_the_same_blow_cannot_kill():
    evening, who = dying()
    evening.do("damage", character=who, amount=9, kind="followup")
    assert evening.status(who) is Status.DYING
    assert evening.do("attack", (3, 3, 3), character=who, defense=12, by=player(who))["hit"]


@pytest.mark.parametrize("kind", ["attack", "hazard"])
def test_the_next_hit_kills_and_leaves_time_for_last_words(kind):
    evening, who = dying()
    evening.do("damage", character=who, amount=1, kind=kind)
    assert evening.status(who) is Status.DEAD
    controls = evening.prompts(who)[0].controls
    evening.press(controls, "Last words", "Say them", words="Use more fire.", by=player(who))
    assert evening.story == "Brannoc’s last words: “Use more fire.”"


def test_armor_can_save_the_dying_but_not_from_that_attacks_follow_up():
    evening, who = dying()
    evening.do("add_armor", character=who, name="Shield", dice=1, pips=3)
    evening.do("damage", character=who, amount=3)
    assert evening.status(who) is Status.DYING
    evening.do("damage", character=who, amount=1, kind="followup")
    assert evening.status(who) is Status.DEAD


@pytest.mark.parametrize(("face", "status", "pips"), [(3, Status.DEAD, 3), (4, Status.DYING, 2)])
def test_the_dying_hits_table_may_spare_and_maim(face, status, pips):
    evening, who = dying(dying_hits=True)
    evening.do("damage", (face,), character=who, amount=1)
    assert (evening.status(who), evening.facts(who)["traits"]["coordination"]) == (status, pips)


@pytest.mark.parametrize(("face", "status", "dice"), [(2, Status.ALIVE, 1), (3, Status.DEAD, 0)])
def test_the_dying_check_body_when_the_fight_ends(face, status, dice):
    evening, who = dying()
    evening.do("end_fight", (face,))
    assert (evening.status(who), evening.facts(who)["hit_dice"]) == (status, dice)


def test_poison_lingers_on_a_survivor():
    evening, who = dying()
    evening.do("add_condition", character=who, name="Poison", each_round=2, lasts="cured")
    evening.do("end_fight", (1,))
    assert "still under Poison" in evening.story
    evening.do("suffer_conditions", (5,), character=who)
    assert evening.faces(who) == [3]


def test_the_dead_keep_their_sheet_and_can_be_revived():
    evening, who = dying()
    evening.do("end_fight", (6,))
    with pytest.raises(Refusal, match="Brannoc is dead"):
        evening.do("rest", character=who)
    evening.do("revive", character=who)
    assert (evening.status(who), evening.facts(who)["hit_dice"]) == (Status.ALIVE, 1)
