"""Brimstone through the engine: rights, undo and hidden foes."""

import pytest

from rules.refusal import Forbidden, NotFound, Refusal
from tests.cast import make_cast


@pytest.fixture
def cast(db):
    return make_cast("brimstone")


@pytest.fixture
def wren(cast):
    return cast.player.create("Wren", calling="sellsword")


def test_undoing_a_defense_brings_back_the_attack_the_vigour_and_the_health(cast, wren):
    cast.referee.do("send_attack", characters=[wren], amount=12)
    before = cast.player.facts(wren)
    with pytest.raises(Forbidden):
        cast.other.do("defend", character=wren, how="dodge")
    entry = cast.player.do("defend", character=wren, how="dodge", faces=[2, 1])["entry"]
    assert cast.player.facts(wren).status == "dying"
    cast.referee.do("undo", entry=entry)
    assert cast.player.facts(wren) == before


def test_a_hidden_foe_leaves_no_trace(cast, wren):
    referee, player = cast.referee, cast.player
    referee.do("start_fight", faces=[1, 6])
    turn = player.do("end_turn", character=wren)["entry"]
    log = player.log()
    one, two = referee.do("improvise_foes", name="Zyxwyrm", count=2, hidden=True)["foes"]
    referee.do("set_place", character=one, distance="far")
    referee.do("damage", character=one, amount=1)
    referee.do("heal", character=one, amount=1)
    referee.do("correct_foe", character=one, level=3)
    referee.do("damage", character=two, amount=99)
    referee.do("remove_character", character=two)
    assert player.log() == log
    for path in ("", f"/characters/{wren}", "/log"):
        assert not any(secret in player.page(path) for secret in ("Zyxwyrm", one, two))
    with pytest.raises(NotFound):
        player.do("attack", character=wren, target=one)
    with pytest.raises(Refusal, match="Reveal it first"):
        referee.do("attack", character=wren, target=one)
    player.do("undo", entry=turn)
    assert "Your turn" in player.page(f"/characters/{wren}")


def test_numbering_does_not_count_the_hidden(cast, wren):
    hidden = cast.referee.do("add_foes", foe="slag-rat", hidden=True)["foes"]
    cast.referee.do("send_attack", foe=hidden[3], characters=[wren])
    cast.referee.do("add_foes", foe="slag-rat", count=1)
    assert cast.player.log()[-2:] == [
        "Slag rat appears. Slag rat attacks Wren: d4 damage, 11 to defend.",
        "Slag rat 2 appears.",
    ]


def test_players_never_read_a_foes_vigour_or_notes(cast, wren):
    (foe,) = cast.referee.do("improvise_foes", name="Ogre", vigour=987)["foes"]
    cast.referee.do("describe", character=foe, text="Zyxsecret")
    cast.player.do("attack", character=wren, target=foe, faces=[19, 1, 1])
    assert "986 of 987" in cast.referee.page()
    page = cast.player.page()
    assert not any(secret in page for secret in ("of 987", "/987", "Zyxsecret"))
    assert "Wounded" in page


def test_hiding_a_foe_reads_like_removing_it(cast, wren):
    for for_good in (False, True):
        (foe,) = cast.referee.do("improvise_foes", name="Ogre")["foes"]
        cast.referee.do("foe_vanishes", character=foe, for_good=for_good)
    assert cast.player.log()[-4:] == ["Ogre appears.", "Ogre is gone from sight."] * 2
    assert [c.hidden for c in cast.referee.viewer.table.creatures.values() if c.foe] == [True]


def test_the_fight_outlives_an_undone_character_whose_turn_it_was(cast, wren):
    tam = cast.other.do("create_character", name="Tam")
    cast.referee.do("start_fight", faces=[1, 6, 6])
    cast.other.do("take_turn", character=tam["character"])
    cast.referee.do("undo", entry=tam["entry"])
    cast.player.do("check", character=wren, attribute="wits")
    cast.player.do("end_turn", character=wren)
    assert cast.player.log()[-1] == "Wren’s turn ends. The enemies act."
