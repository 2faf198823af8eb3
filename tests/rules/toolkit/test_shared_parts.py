from dataclasses import replace

import pytest

from rules.refusal import Refusal, Stale
from rules.table import Status, ViewerRights
from tests.rules.toolkit.harness import Playing


def test_a_private_roll_deals_the_harm_that_it_tells():
    at = Playing("one-sheet", 2, 2, 2)
    troll = at.foe(level=3)
    at.play("attack", 20, 6, target=troll, private=True)
    assert at.told.endswith("Troll loses 6 hit points.")
    assert at.hits(troll) == 3


def test_a_private_test_of_luck_costs_a_point():
    at = Playing("skill-stamina-luck", 3, 3)
    at.play("try_luck", 1, 1, private=True)
    assert at.sheet().reserve.left == 8


def test_a_private_reroll_is_paid_for_and_gives_back_the_harm_once():
    at = Playing("dungeonpunk")
    at.play("defend", 1, 9, target=at.foe())
    at.play("reroll", 9, 2, private=True)
    assert (at.hits(), at.sheet().reserve.left, at.sheet().fresh) == (3, 4, 0)
    with pytest.raises(Refusal, match="no roll"):
        at.play("reroll", 9, 2)


def test_a_players_private_roll_is_the_one_that_is_rerolled():
    at = Playing("dungeonpunk")
    at.as_player()
    at.play("read", 2)
    at.play("check", 2, difficulty=15, private=True)
    at.play("reroll", 15, private=True)
    assert at.told.startswith("Wren tries: 15, needing 15.")


@pytest.mark.parametrize("faces", [(2, 9), (9, 2)])
def test_no_offer_of_a_reroll_tells_whether_a_blind_attack_hit(faces):
    at = Playing("dungeonpunk")
    troll = at.foe()
    at.as_player()
    at.play("read", 2)
    at.play("attack", *faces, target=troll, private=True)
    assert at.sheet().last is None


def test_a_referees_secret_roll_that_hurts_nobody_leaves_no_trace():
    at = Playing("green-dragon")
    at.play("read", 1, 1, edge="even")
    before = at.table
    at.play("read", 1, 1, 1, edge="advantage", private=True)
    assert at.table == before


def test_a_reading_in_a_fight_wounds_whom_it_says():
    at = Playing("roll-and-read")
    troll = at.foe(res=2)
    fight = {"expected": "A scuffle", "hurts_at": 4, "hurt_at": 2, "target": troll}
    at.play("read", 7, **fight)
    assert at.told.endswith("Troll is hurt. Troll loses 1 Res.")
    at.play("read", 4, **fight)
    assert (at.hits(), at.hits(troll)) == (2, 1)


def test_the_res_that_a_reading_took_can_still_pay_for_its_reroll():
    at = Playing("roll-and-read", options={"growing": True})
    at.play("read", 1, expected="A scuffle", hurt_at=2)
    assert at.hits() == 0
    at.play("reroll", 2)
    assert (at.hits(), at.told.endswith("Wren has no Res left to pay with.")) == (0, True)
    at.play("reroll", 10)
    assert at.hits() == 1


def test_a_reroll_gives_back_the_harm_of_the_roll_even_from_0():
    at = Playing("green-dragon")
    troll = at.foe()
    at.play("wound", amount=2)
    at.play("fight", 1, 1, target=troll)
    at.play("reroll", 6, 6)
    assert (at.hits(), at.hits(troll)) == (1, 2)


@pytest.mark.parametrize("between", ["heal", "wound"])
def test_a_roll_that_cost_hits_stands_once_they_change_again(between):
    at = Playing("green-dragon")
    at.play("fight", 1, 1, target=at.foe())
    at.play(between)
    with pytest.raises(Refusal, match="no roll"):
        at.play("reroll", 6, 6)


def test_a_roll_that_hurt_a_foe_stands():
    at = Playing("green-dragon")
    at.play("fight", 3, 3, target=at.foe())
    with pytest.raises(Refusal, match="no roll"):
        at.play("reroll", 6, 6)


def test_players_are_not_told_what_a_foe_has_left():
    at = Playing("green-dragon")
    troll = at.foe(hits=47)
    for move, args in [
        ("wound", {}),
        ("heal", {}),
        ("set_hits", {"left": 46, "most": 47}),
        ("recover", {}),
    ]:
        at.play(move, character=troll, **args)
        assert "4" not in at.told
    assert at.game.tile(replace(at.table, viewer=ViewerRights()), at.creature(troll)).widgets == ()


def test_a_hidden_foe_leaves_no_trace_until_it_is_shown():
    at = Playing("dungeonpunk")
    troll = at.foe(hidden=True)
    assert at.told == ""
    for move, faces in [("wound", ()), ("heal", ()), ("read", (9,))]:
        at.play(move, *faces, character=troll)
        assert at.told == ""
    with pytest.raises(Refusal, match="is hidden"):
        at.play("defend", 1, 2, target=troll)
    at.play("show_foe", character=troll)
    assert at.told == "Troll appears."


def test_nobody_harms_their_own_side():
    at = Playing("dungeonpunk")
    with pytest.raises(Refusal, match="same side"):
        at.play("attack", 20, 1, target=at.add("create_character", name="Pim"))


def test_healing_stops_at_the_most():
    at = Playing("tiny-dungeon")
    at.play("wound", amount=2)
    at.play("heal", amount=9)
    assert at.told == "Wren gets back 2 hit points and is at 6 of 6."


def test_a_character_who_is_out_may_die_and_be_brought_back():
    at = Playing("green-dragon")
    with pytest.raises(Refusal, match="who is out"):
        at.play("discard")
    at.play("wound", amount=9)
    at.play("discard", dead=True)
    assert at.creature().status is Status.DEAD
    at.play("bring_back")
    assert (at.creature().status, at.hits()) == (Status.ALIVE, 3)


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("describe", {"text": "Tall"}),
        ("set_hits", {"left": 1, "most": 2}),
        ("set_scores", {"attack": 2}),
    ],
)
def test_an_edit_that_began_from_something_else_is_refused(move, args):
    at = Playing("play-the-world")
    with pytest.raises(Stale):
        at.play(move, version="older", **args)


def test_a_trait_is_on_a_sheet_once():
    at = Playing("tiny-dungeon", traits="Bold, bold,, Sly")
    assert len({trait.name.casefold() for trait in at.sheet().traits}) == 3
    with pytest.raises(Refusal, match="already has"):
        at.play("add_trait", name="SLY")
