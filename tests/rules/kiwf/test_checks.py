"""Checks, called checks and contests."""

from fractions import Fraction

import pytest

from rules.refusal import Refusal
from tests.rules.kiwf.evening import Evening, player


def test_one_low_die_of_two_passes():
    evening = Evening()
    check = {"character": evening.hero(), "trait": "brains", "extra_dice": 1}
    assert evening.chance("check", **check) == Fraction(3, 4)
    assert evening.do("check", (4, 1), **check) == {"passed": True, "successes": 1, "margin": 2}
    assert evening.story == (
        "Brannoc checks Brains 3 and rolls 4 and 1: 1 success, by a margin of 2."
    )


@pytest.mark.parametrize(("face", "passed"), [(3, True), (4, False)])
def test_a_trait_is_checked_in_one_tap(face, passed):
    evening = Evening()
    who = evening.hero()
    taps = [cell.control for cell in evening.layout(who).vitals[-1].cells]
    assert taps[0].chance == Fraction(1, 2)
    assert evening.press(taps, "Check Prowess", faces=(face,), by=player(who))["passed"] is passed


def test_a_six_mark_adds_a_die_to_its_own_trait():
    evening = Evening()
    who = evening.hero(traits=(6, 5, 3, 3))
    assert evening.chance("check", character=who, trait="prowess") == Fraction(35, 36)
    assert evening.chance("check", character=who, trait="brains") == Fraction(5, 6)


def test_a_wizard_has_a_die_more_for_arcane_writing():
    evening = Evening()
    check = {"character": evening.hero(character_class="wizard"), "trait": "brains"}
    assert evening.chance("check", **check) == Fraction(1, 2)
    assert evening.chance("check", **check, about=["Arcane writing"]) == Fraction(3, 4)


def test_six_or_more_passes_without_a_roll():
    evening = Evening()
    who = evening.hero()
    evening.do(
        "add_condition", character=who, name="Owl", changes="trait", trait="brains", amount=3
    )
    assert evening.do("check", character=who, trait="brains")["passed"]


def test_armor_lowers_the_trait_and_at_nothing_it_cannot_pass():
    evening = Evening()
    who = evening.hero(armor=(4, 2))
    assert evening.chance("check", character=who, trait="brains", armor=True) == Fraction(1, 6)
    assert not evening.do("check", character=who, trait="body", armor=True)["passed"]


def test_penalties_leave_one_die():
    evening = Evening()
    assert evening.do("check", (2,), character=evening.hero(), trait="body", extra_dice=-4)[
        "passed"
    ]


def test_an_unknown_trait_is_refused_with_those_there_are():
    evening = Evening()
    with pytest.raises(Refusal, match="Try Prowess, Brains, Body or Coordination"):
        evening.do("check", character=evening.hero(), trait="charm")


def test_a_called_check_reaches_every_sheet_and_is_answered_in_one_tap():
    evening = Evening()
    wizard, other = evening.hero("Ilvane", character_class="wizard"), evening.hero()
    evening.press(evening.board().controls, "Call for a check", "Brains", subject="arcane writing")
    rolls = [evening.prompts(who)[0].controls[0] for who in (wizard, other)]
    assert [roll.chance for roll in rolls] == [Fraction(3, 4), Fraction(1, 2)]
    assert evening.press(rolls, "Roll Brains", faces=(6, 2), by=player(wizard))["passed"]
    assert evening.prompts(wizard) == []
    assert "waiting for Brannoc." in evening.board().widgets[0].text


def test_the_barred_may_not_try():
    evening = Evening()
    barred, _ = evening.hero(), evening.hero("Ilvane")
    call = evening.do("call_check", trait="body", barred=[barred])["call"]
    with pytest.raises(Refusal, match="barred"):
        evening.do("answer_call", (1,), character=barred, call=call, by=player(barred))


def test_a_retry_waits_for_the_clock():
    evening = Evening()
    who = evening.hero()
    answer = {"character": who, **evening.do("call_check", trait="body", retry_minutes=60)}
    evening.do("answer_call", (6,), by=player(who), **answer)
    with pytest.raises(Refusal, match="again in 1 hour"):
        evening.do("answer_call", (1,), by=player(who), **answer)
    evening.do("rest", character=who)
    assert evening.do("answer_call", (1,), by=player(who), **answer)["passed"]


@pytest.mark.parametrize(("faces", "verdict"), [((1, 6, 2), "Done"), ((6, 1, 6), "Failed")])
def test_an_extended_check_needs_its_passes_before_its_failures(faces, verdict):
    evening = Evening()
    who = evening.hero()
    call = evening.do("call_check", trait="brains", needed=2, failures_allowed=2)["call"]
    assert "50% in all" in evening.prompts(who)[0].text
    answers = [evening.do("answer_call", (face,), character=who, call=call) for face in faces]
    assert [answer["finished"] for answer in answers] == [False, False, True]
    assert evening.lines[-1].verdict == verdict


def test_two_successes_beat_none():
    evening = Evening()
    strong, weak = evening.hero(), evening.hero("Pell", (2, 3, 3, 3))
    evening.do("call_contest", characters=[strong, weak], trait="prowess")
    chances = [evening.chance("answer_contest", character=who) for who in (strong, weak)]
    assert sum(chances) == 1
    assert chances[0] > chances[1]
    assert evening.do("answer_contest", (1, 3, 5), character=strong) == {"winner": None}
    assert "2 successes" in evening.story
    assert evening.do("answer_contest", (5, 6), character=weak) == {"winner": strong}
    assert evening.table.scene.contest is None


def test_only_those_tied_for_the_lead_roll_again():
    evening = Evening()
    rivals = [evening.hero(name, (1, 1, 1, 1)) for name in "ABC"]
    evening.do("call_contest", characters=rivals, trait="body")
    assert evening.chance("answer_contest", character=rivals[0]) == Fraction(1, 3)
    assert evening.do("settle_contest", (1, 4, 1, 5, 1)) == {"winner": rivals[2]}


def test_a_tie_that_no_roll_can_break_goes_to_a_plain_die():
    evening = Evening()
    rivals = [evening.hero(name, armor=(1, 4)) for name in "AB"]
    evening.do("call_contest", characters=rivals, trait="coordination", armor=True)
    assert evening.do("settle_contest", (3, 3, 2, 5)) == {"winner": rivals[1]}


def test_a_foe_rolls_its_side_at_once_on_its_own_trait():
    evening = Evening()
    who, ogre = evening.hero(), evening.foe()
    sides = {"characters": [who], "challenger": ogre, "challenger_trait": "brains"}
    evening.do("call_contest", (1, 6, 6, 6), trait="body", challenger_dice=1, **sides)
    assert "Ogre (1 success)" in evening.prompts(who)[0].text
    assert evening.do("answer_contest", (1, 2), character=who) == {"winner": who}
