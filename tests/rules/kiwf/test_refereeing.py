"""What a referee does between the turns: traps, odd contests, notes, and several at once."""

import pytest

from rules.games.kiwf.state import Scene
from rules.refusal import Refusal
from rules.table import Status
from tests.rules.kiwf.evening import Evening, player

HIT = (6, 6, 5)


def test_a_trap_is_sprung_in_two_taps_and_leaves_no_fight():
    evening = Evening()
    who = evening.hero()

    faces = (*HIT, 6, 6, 4, 2)
    evening.press(evening.board().controls, "Spring a trap", "Brannoc", faces=faces)

    assert evening.story.startswith("Dart wall attacks Brannoc with Darts")
    assert (evening.facts(who)["hit_dice"], evening.faces(who)) == (2, [])
    assert (list(evening.table.creatures), evening.table.clock) == ([who], 5)
    assert not evening.board().urgent


def test_a_scratch_from_a_trap_is_said_to_have_passed():
    evening = Evening()

    evening.do("spring_trap", (*HIT, 1, 1, 6, 4, 2), characters=[evening.hero()], name="A pit")

    assert evening.story.startswith("A pit attacks Brannoc")
    assert evening.story.endswith("and leave Brannoc none the worse.")


def test_a_trap_that_leaves_someone_dying_leaves_time_to_help():
    evening = Evening()
    who = evening.hero()
    for _ in range(2):
        evening.do("lose_hit_die", character=who)

    evening.do("spring_trap", (*HIT, 6, 6, 2), characters=[who])

    assert (evening.status(who), evening.table.clock) == (Status.DYING, 0)
    assert evening.board().urgent


def test_a_trap_on_the_table_is_revealed_and_stays_and_a_fight_goes_on():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    trap = evening.foe("Pit", hidden=True, trap=True)

    evening.do("spring_trap", (*HIT, 1), characters=[who], trap=trap)

    assert (evening.faces(who), evening.table.creatures[trap].hidden) == ([5, 4, 2], False)
    with pytest.raises(Refusal, match="Goblin is not a trap"):
        evening.do("spring_trap", None, characters=[who], trap="goblin")


def test_the_other_side_of_a_contest_needs_no_sheet():
    evening = Evening()
    who = evening.hero()
    call = {"characters": [who], "trait": "brains", "stranger": "The guard", "stranger_pips": 2}

    evening.do("call_contest", (1, 6), **call)
    assert "against The guard (1 success)" in evening.prompts(who)[0].text
    answer = evening.do("answer_contest", (4, 5, 6), character=who, by=player(who))

    assert (answer["winner"], list(evening.table.creatures)) == ("stranger", [who])
    assert evening.story.endswith("The guard wins the contest.")


@pytest.mark.parametrize("hidden", [False, True])
def test_a_secret_contest_is_settled_at_once_and_leaves_no_trace(hidden):
    evening = Evening()
    who = evening.hero()
    (foe,) = evening.do("improvise_foes", name="Thief", hidden=hidden)["foes"]
    evening.do("call_contest", None, characters=[who], trait="body", stranger="A rower")
    before = evening.table

    order = {"characters": [who, foe], "trait": "brains", "secret": not hidden}
    answer = evening.do("call_contest", None, **order)

    assert answer["winner"] in (who, foe)
    assert (evening.public_story, evening.table) == ("", before)


def test_notes_show_to_the_referee_alone_and_each_in_its_round():
    evening = Evening()
    who = evening.hero()
    evening.do("start_fight", None, fight="toll-bridge")
    assert "under the planks" in evening.board().notes
    evening.do("write_fight_notes", text="Slippery.\nRound 2: the rope snaps.\n- round 12, dawn")

    shown = []
    for _ in range(3):
        evening.do("roll_initiative", None)
        shown.append(evening.board().notes)

    assert shown == ["Slippery.", "Slippery.\nRound 2: the rope snaps.", "Slippery."]
    assert "They run when half are down" in repr(evening.screens(evening.table.viewer)[1])
    assert not any(word in repr(evening.screens(player(who))) for word in ("Slippery", "They run"))
    evening.do("end_fight", None)
    assert evening.table.scene == Scene()


def test_several_take_damage_or_a_condition_in_one_command():
    evening = Evening()
    both = [evening.hero(name, hit=(6, 4, 2)) for name in ("Ash", "Bell")]
    lurker = evening.foe("Lurker", hidden=True)
    forms = evening.board().for_picked

    evening.press(forms, "Damage them all", "3", characters=[*both, lurker])
    assert [evening.faces(who) for who in (*both, lurker)] == [[4, 3, 2], [4, 3, 2], [5, 3, 3]]
    assert "Lurker" not in evening.public_story

    evening.press(forms, "Add a condition", "Add it", characters=both, name="Soaked")
    assert [evening.facts(who)["conditions"] for who in both] == [["Soaked"]] * 2
    with pytest.raises(Refusal, match="Pick at least one"):
        evening.press(forms, "Damage them all", "3")
