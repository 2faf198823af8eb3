import pickle
from dataclasses import replace

import pytest

from rules.games import all_games
from rules.refusal import Refusal
from tests.rules.toolkit.harness import LIGHT_GAMES, Playing


@pytest.mark.parametrize("key", LIGHT_GAMES)
def test_every_starter_monster_can_be_fielded_and_pickled(key):
    at, shelf = Playing(key), all_games()[key].bestiary[0]
    for name, monster in shelf.starters().items():
        assert len(at.play("add_foes", monster=name)["foes"]) == monster.appearing
        assert pickle.loads(pickle.dumps(monster)) == monster
    rat, ogre = at.sheet(at.foes["Giant rat 1"]), at.sheet(at.foes["Ogre"])
    assert rat.hits.most < ogre.hits.most or key == "deeds-and-doers"


def test_like_foes_are_numbered_and_the_hidden_leave_no_gap():
    at = Playing("xd20")
    at.play("add_foes", monster="wolf")
    (hidden,) = at.play("add_foes", monster="wolf", count=1, hidden=True)["foes"]
    assert at.told == ""
    at.play("add_foes", monster="wolf", count=1)
    at.play("show_foe", character=hidden)
    assert sorted(at.foes) == ["Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]


def test_a_prepared_fight_begins_with_its_foes_and_keeps_its_secrets():
    at = Playing("green-dragon", options={"turn_order": "sides"})
    at.play("start_fight", fight="roadside-ambush")
    assert at.told == "2 Bandits appear. A fight begins. Round 1, the party’s turn."
    assert [at.creature(key).hidden for key in at.foes.values()] == [False, False, True]
    assert "purse" in at.tile(at.foes["Bandit 1"]).note
    at.as_player()
    assert at.tile(at.foes["Bandit 1"]).note == ""


def test_a_prepared_fight_joins_one_that_is_on():
    at = Playing("green-dragon", options={"turn_order": "sides"})
    at.play("start_fight", fight="roadside-ambush")
    at.play("end_turn")
    at.play("start_fight", fight="roadside-ambush")
    assert at.acting == ["Bandit 1", "Bandit 2", "Bandit 3", "Bandit 4"]


def test_what_is_not_in_the_library_is_refused_at_its_field():
    at = Playing("xd20")
    for move, field in (("add_foes", "monster"), ("start_fight", "fight")):
        with pytest.raises(Refusal, match="not in the library") as refused:
            at.play(move, **{field: "dragon"})
        assert refused.value.field == field


def test_a_monsters_number_is_passed_over_where_the_house_rules_have_no_use_for_it():
    at = Playing("one-sheet", 2, 2, 2)
    monsters = at.table.library["monsters"]
    monsters["ogre"] = replace(monsters["ogre"], hits=40)
    (by_level,) = at.play("add_foes", monster="ogre")["foes"]
    at.set_options(hits_apart=True)
    (apart,) = at.play("add_foes", monster="ogre")["foes"]
    assert (at.hits(by_level), at.hits(apart)) == (12, 40)


def test_a_group_spreads_its_attacks_over_those_who_stand():
    at = Playing("tiny-dungeon")
    oak, fen = (at.add("create_character", name=name) for name in ("Oak", "Fen"))
    at.play("wound", character=fen, amount=6)
    bandits = at.play("add_foes", monster="bandit")["foes"]
    at.play("group_attack", 6, 1, 5, 5, 1, 1, characters=bandits)
    assert (at.hits(), at.hits(oak)) == (4, 6)


def test_a_group_spares_a_character_who_has_fallen():
    at = Playing("xd20", 1, 1, 1, options={"strikes": 1})
    at.play("group_attack", 1, 1, characters=at.play("add_foes", monster="wolf")["foes"])
    assert at.told.endswith("Wolf 2 does not attack: Wren is down.")


def test_a_character_meets_a_group_as_their_own_button_would():
    at = Playing("sword-and-backpack", job="Warrior")
    at.play("group_attack", 5, 4, characters=at.play("add_foes", monster="wolf")["foes"])
    assert "Wolf 1: 5 + 5 = 10, needing 10. The blow is turned." in at.told
    assert at.hits() == 2


def test_a_hidden_foe_cannot_join_a_group_attack():
    at = Playing("tiny-dungeon")
    wolves = at.play("add_foes", monster="wolf", hidden=True)["foes"]
    with pytest.raises(Refusal, match="in the open"):
        at.play("group_attack", characters=wolves)


@pytest.mark.parametrize("key", LIGHT_GAMES)
def test_a_group_attack_is_offered_only_where_it_can_be_made(key):
    at = Playing(key)
    wolves = at.play("add_foes", monster="wolf")["foes"]
    is_offered = bool(at.game.board(at.table).groups)
    assert is_offered == (key not in ("deeds-and-doers", "roll-and-read"))
    if is_offered:
        at.play("group_attack", characters=wolves, any_dice=True)
        assert "Wolf 1" in at.told


def test_a_prepared_fight_counts_like_foes_together():
    at = Playing("green-dragon")
    (form,) = (one for one in at.game.board(at.table).controls if one.label == "Prepared fight")
    assert [one.hint for one in form.taps] == ["3 Bandits"]
