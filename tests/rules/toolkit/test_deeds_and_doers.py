from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from rules.refusal import Refusal
from rules.table import ViewerRights
from tests.rules.toolkit.harness import Playing

game = partial(Playing, "deeds-and-doers")


def test_4_or_more_on_a_d6_succeeds():
    at = game()
    assert [at.passes("check", face, risk="a fall") for face in (3, 4)] == [False, True]
    assert at.told == "Wren dares it, risking “a fall”: 4, needing 4. The deed is done."
    assert game(options={"sides": 10, "succeeds_from": 8}).chance("check") == Fraction(3, 10)


def test_only_players_roll():
    at = game()
    troll = at.foe()
    assert at.passes("confront", 6, target=troll)
    with pytest.raises(Refusal, match="only characters"):
        at.play("check", 6, character=troll)


def test_harm_is_words_from_the_referee_and_not_hit_points():
    at = game()
    at.play("add_trait", name="Twisted ankle")
    assert [trait.name for trait in at.sheet().traits] == ["Twisted ankle"]
    at.play("drop_trait", name="Twisted ankle")
    assert at.sheet().traits == ()
    assert at.game.moves_by_name["add_trait"].who.name == "REFEREE"
    assert "wound" not in at.game.moves_by_name


def test_a_game_begins_from_a_source_then_where_who_and_why():
    at = game()
    at.play("begin", source="A sea shanty", where="A hulk", who="Convicts", why="To get ashore")
    (rows,) = at.game.board(replace(at.table, viewer=ViewerRights())).widgets
    assert [row.title for row in rows.rows] == [
        "A sea shanty",
        "A hulk",
        "Convicts",
        "To get ashore",
    ]
