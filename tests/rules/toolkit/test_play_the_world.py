from dataclasses import replace
from functools import partial

import pytest
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.table import Status
from rules.toolkit.sheet import Points
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "play-the-world")


def test_a_stuck_player_gets_five_attributes_and_a_description():
    sheet = game().sheet()
    assert [(t.bonus, len(t.name.split())) for t in sheet.traits] == [(2, 2)] + [(1, 1)] * 4
    assert sheet.words["description"]


def test_attributes_are_notable_outstanding_or_superlative():
    at = game(notable="Sly, Calm", outstanding="Keen eyes, Iron will", superlative="Best rider")
    assert [t.bonus for t in at.sheet().traits] == [3, 2, 2, 1, 1]
    with pytest.raises(Refusal, match="At most two"):
        game(outstanding="a a, b b, c c")


def test_a_test_is_bad_unresolved_or_decisive():
    verdicts = [game().verdict("check", *faces) for faces in [(2, 3), (3, 3), (4, 4), (4, 5)]]
    assert verdicts == ["Bad", "Unresolved", "Unresolved", "Decisive"]


def test_modifiers_add_up_to_no_more_than_three():
    at = game(outstanding="Keen eyes")
    at.play("check", 3, 3, trait="Keen eyes", situation=2, equipment=1)
    assert at.told == "Wren tries with “Keen eyes”: 3 + 3 + 3 = 9. That settles it."
    assert at.play("check", 1, 1, situation=-3, equipment=-2)["total"] == -1
    with pytest.raises(ValidationError):
        at.play("check", 3, 3, situation=4)


def test_the_dice_the_middle_and_the_cap_are_settings():
    at = game(options={"dice": "1d12", "middle_from": 4, "middle_to": 10, "cap": 5})
    assert at.play("check", 1, situation=3, equipment=3)["total"] == 6
    assert [at.verdict("check", face) for face in (3, 4, 10, 11)] == [
        "Bad",
        "Unresolved",
        "Unresolved",
        "Decisive",
    ]


def test_the_higher_roll_wins_and_the_gap_says_how_well():
    at = game()
    friend = at.add("create_character", name="Pim")
    at.play("oppose", 4, 4, 3, 4, target=friend)
    assert at.told == "Wren opposes Pim: 4 + 4 = 8 against 3 + 4 = 7. Wren wins narrowly."
    at.play("oppose", 1, 1, 6, 6, target=friend)
    assert at.told.endswith("Pim wins decisively.")
    assert at.verdict("oppose", 3, 4, 5, 2, target=friend) == "Stand-off"
    assert (at.hits(), at.hits(friend)) == (6, 6)


def test_a_tie_may_go_to_whoever_began_it():
    at = game(options={"stand_off": False})
    assert at.passes("oppose", 3, 4, 5, 2, target=at.foe())


def test_the_winner_of_a_fight_deals_light_or_heavy_harm():
    at = game(tough=2)
    troll = at.foe(attack=3, modifier=1)
    at.play("fight", 6, 6, 1, 1, target=troll)
    at.play("fight", 3, 3, 3, 3, target=troll)
    assert (at.hits(), at.hits(troll)) == (5, 2)


def test_exactly_0_is_down_and_below_it_the_referee_decides():
    at = game()
    at.play("wound", amount=6)
    assert at.told == "Wren loses 6 hits and is down, but not dead."
    at.play("wound", amount=2)
    assert (at.hits(), at.creature().status) == (-2, Status.ALIVE)
    assert "referee decides" in at.told


def test_below_0_may_be_death():
    at = game(options={"deadly": True})
    at.play("wound", amount=7)
    assert at.creature().status is Status.DEAD


def test_the_original_is_three_strikes_of_any_weight():
    at = game(options={"strikes": True}, tough=2)
    at.play("wound", amount=3)
    assert at.sheet().hits == Points(2, 3)


@pytest.mark.parametrize(("harm", "left"), [(0, 3), (1, 2), (4, 1), (7, 1), (8, 0)])
def test_strikes_reach_a_character_who_was_made_before_them(harm, left):
    at = game(tough=2)
    troll = at.foe(hits=5)
    for _ in range(harm):
        at.play("wound")
    at.set_options(strikes=True)
    assert (at.sheet().hits, at.sheet(troll).hits) == (Points(left, 3), Points(5, 5))


@pytest.mark.parametrize("strikes", [True, False])
def test_hits_come_back_with_toughness_when_strikes_are_dropped(strikes):
    at = game(options={"strikes": strikes}, tough=2)
    at.set_options(strikes=True)
    at.play("wound")
    at.set_options(strikes=False)
    assert at.sheet().hits == Points(5, 8)


def test_a_track_that_was_set_by_hand_stays_so():
    at = game(options={"strikes": True})
    at.play("set_hits", left=6, most=6)
    at.set_options(deadly=True)
    assert at.sheet().hits == Points(6, 6)


@pytest.mark.parametrize(
    ("strikes", "stored", "read"), [(True, 6, 3), (True, 4, 4), (False, 3, 6), (False, 5, 5)]
)
def test_a_sheet_of_the_first_release_is_counted_as_the_option_says(strikes, stored, read):
    at = game()
    old = at.game.sheet.load({"v": 1, "hits": {"left": stored, "most": stored}})
    at.table = at.table.with_creature(replace(at.creature(), sheet=old))
    at.set_options(strikes=strikes)
    assert at.sheet().hits == Points(read, read)


def test_under_strikes_a_heavy_attack_is_said_to_take_one():
    assert game(options={"strikes": True}, attack=3).layout().subtitle == "Heavy attack, 1 hit"
