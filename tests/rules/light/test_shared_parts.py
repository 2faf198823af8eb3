from dataclasses import replace

import pytest

from rules.refusal import Refusal, Stale
from rules.table import Status, Viewer
from tests.rules.light.playing import Playing


def test_a_veiled_roll_marks_nothing_and_leaves_nothing_pending():
    at = Playing("green-dragon")
    troll = at.foe()
    before = at.table
    at.play("fight", 3, 3, target=troll, veiled=True)
    assert "none of this is marked" in at.told
    at.play("read", 1, 1, veiled=True)
    assert at.table == before


def test_a_veiled_reroll_marks_nothing_either():
    at = Playing("green-dragon")
    at.play("read", 1, 1)
    before = at.table
    at.play("reroll", 6, 6, veiled=True)
    assert at.table == before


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
    assert at.game.tile(replace(at.table, viewer=Viewer()), at.creature(troll)).widgets == ()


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
