"""Who is in a fight, and what they are called."""

import pytest

from tests.rules.kiwf.evening import Evening, player

MISS = (1, 2, 2)


def foes_seen(evening, viewer):
    return [c.name for c in evening.seen_by(viewer).creatures.values() if c.foe]


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("by_revealing", [False, True])
def test_a_newcomers_name_does_not_tell_a_foe_that_hid_from_one_that_left(count, by_revealing):
    told = []
    for command in ("remove_foe", "hide_foe"):
        evening = Evening()
        who = evening.hero()
        shades = evening.do("improvise_foes", name="Shade", count=count)["foes"]
        evening.do(command, character=shades[0])
        (newcomer,) = evening.do("improvise_foes", name="Shade", hidden=by_revealing)["foes"]
        if by_revealing:
            evening.do("reveal_foe", character=newcomer)
        told.append((evening.public_story, foes_seen(evening, player(who))))
    assert told[0] == told[1]

    evening.do("reveal_foe", character=shades[0])
    assert len(set(foes_seen(evening, player(who)))) == count + 1


def test_a_foe_that_hides_and_comes_back_keeps_its_number():
    evening = Evening()
    _, second = evening.do("improvise_foes", name="Shade", count=2)["foes"]
    evening.do("hide_foe", character=second)
    evening.do("reveal_foe", character=second)
    assert evening.public_story == "Shade 2 is revealed!"


def test_a_latecomer_joins_by_attacking_and_can_be_given_a_turn():
    evening = Evening()
    first = evening.hero(hit=(6, 4, 2))
    ogre = evening.foe()
    evening.do("pass_turn", to=first)
    late = evening.hero("Pell")
    evening.do("attack", (*MISS, 5, 3, 1), character=late, target=ogre, by=player(late))
    assert evening.faces(late) == [5, 3, 1]
    assert "Pell" in [tap.label for tap in evening.prompts(first)[0].controls[0].taps]


def test_after_an_opening_attack_the_referee_is_offered_whoever_is_not_in_the_fight():
    evening = Evening(full_hit_dice=True)
    who = evening.hero()
    (ogre,) = evening.do("improvise_foes", name="Ogre")["foes"]
    evening.do("attack", (5, 5, 5, 2), character=who, target=ogre)
    (prompt,) = evening.board().widgets
    assert prompt.text == "Not in the fight yet: Brannoc."
    assert evening.board(player(who)).widgets == ()
    evening.press(prompt.controls, "Bring them in")
    assert (evening.faces(who), evening.board().widgets) == ([6, 6, 6], ())


def test_nobody_is_asked_to_take_a_turn_in_a_lull():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    evening.foe()
    evening.do("pass_turn", to=who)
    evening.do("lull")
    assert evening.prompts(who) == []
    evening.do("lull", on=False)
    assert [prompt.id for prompt in evening.prompts(who)] == ["turn"]
