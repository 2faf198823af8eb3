from fractions import Fraction

import pytest

from rules.games.brimstone import GAME
from rules.games.brimstone.engine.rounds import due
from rules.refusal import Refusal
from rules.table import Status
from tests.rules.brimstone.evening import Evening

MISS = {"target": "Ghoul", "to_hit": 0, "faces": [1]}


def fight(**options):
    evening = Evening(**options).hero("Wren").hero("Tam").hero("Oda").foe()
    evening.do("start_fight", faces=[5, 5, 6, 4])
    return evening


def up(evening):
    return [who.name for who in due(evening.table)]


def next_round(evening):
    now = evening.fight.round
    while evening.fight.round == now:
        evening.do("move_on")


def test_meeting_or_beating_the_enemies_roll_goes_first():
    evening = Evening().hero("Wren").hero("Tam", initiative_die="d8").hero("Oda")
    evening.do("start_fight", faces=[5, 5, 7, 4])
    assert (evening.fight.before, evening.fight.after) == (("Wren", "Tam"), ("Oda",))


def test_players_pick_their_order_and_the_groups_hold():
    evening = fight()
    for round_ in (1, 2):
        assert (evening.fight.round, up(evening)) == (round_, ["Wren", "Tam"])
        evening.play("end_turn", "Tam")
        evening.play("end_turn", "Wren")
        assert (evening.fight.phase, up(evening)) == ("enemies", [])
        evening.do("move_on")
        assert up(evening) == ["Oda"]
        evening.play("end_turn", "Oda")


def test_one_major_action_on_ones_own_turn():
    evening = fight()
    with pytest.raises(Refusal, match="not Oda’s turn"):
        evening.play("attack", "Oda", **MISS)
    evening.play("attack", **MISS)
    with pytest.raises(Refusal, match="major action"):
        evening.play("attack", **MISS)


def test_the_referee_is_never_kept_waiting():
    evening = fight()
    order = evening.fight
    evening.do("attack", "Oda", **MISS)
    evening.do("send_attack", foe="Ghoul", characters=["Wren"])
    assert evening.fight == order
    next_round(evening)
    assert evening.sheet().blows


def test_the_next_player_to_act_ends_the_last_ones_turn():
    evening = fight()
    evening.play("take_turn", "Tam")
    evening.play("attack", "Wren", **MISS)
    assert (evening.fight.acted, evening.fight.turn.who) == (("Tam",), "Wren")


def test_whoever_is_passed_over_acts_after_the_enemies_that_round():
    evening = fight()
    evening.do("move_on")
    evening.do("move_on")
    assert up(evening) == ["Wren", "Tam", "Oda"]


@pytest.mark.parametrize(("lasts", "first"), [("fight", ["Tam"]), ("round", ["Wren", "Tam"])])
def test_delaying(lasts, first):
    evening = fight(delay_lasts=lasts)
    evening.play("delay")
    evening.play("end_turn", "Tam")
    evening.do("move_on")
    assert up(evening) == ["Wren", "Oda"]
    with pytest.raises(Refusal, match="before the enemies"):
        evening.play("delay", "Oda")
    next_round(evening)
    assert up(evening) == first


def test_a_second_tap_skips_nobody():
    evening = fight()
    evening.do("move_on", round=1, phase="before")
    with pytest.raises(Refusal, match="moved on already"):
        evening.do("move_on", round=1, phase="before")
    next_round(evening)
    with pytest.raises(Refusal, match="over already"):
        evening.play("end_turn", round=1)


def test_players_may_roll_their_own_initiative():
    evening = Evening(enemy_initiative_die="d8").hero().hero("Tam")
    evening.do("start_fight", players_roll=True, faces=[5])
    move, args = evening.order("roll_initiative", "Wren", {})
    assert move.chance(evening.table, args) == Fraction(2, 6)
    evening.play("roll_initiative", faces=[4])
    assert evening.fight.phase == "before"
    evening.play("roll_initiative", "Tam", faces=[1])
    assert evening.fight.phase == "enemies"
    with pytest.raises(Refusal, match="holds"):
        evening.play("roll_initiative", faces=[6])


def test_the_heroic_reaction_is_an_extra_action_paid_for_next_turn():
    evening = fight()
    evening.play("heroic_reaction", "Oda")
    evening.play("attack", "Oda", **MISS)
    with pytest.raises(Refusal, match="used this round’s"):
        evening.play("heroic_reaction", "Wren")
    evening.do("move_on")
    evening.do("move_on")
    with pytest.raises(Refusal, match="movement only"):
        evening.play("attack", "Oda", **MISS)
    next_round(evening)
    evening.do("move_on")
    evening.do("move_on")
    assert evening.play("attack", "Oda", **MISS)["hit"] is False


def test_a_reaction_in_ones_own_turn_costs_the_following_one():
    evening = fight()
    evening.play("attack", **MISS)
    evening.play("heroic_reaction")
    evening.play("attack", **MISS)
    next_round(evening)
    with pytest.raises(Refusal, match="movement only"):
        evening.play("attack", **MISS)


@pytest.mark.parametrize(
    ("returns", "spent"),
    [("turn", [False, False]), ("round", [True, False]), ("fight", [True, True])],
)
def test_when_the_reaction_returns(returns, spent):
    evening = fight(reaction_returns=returns)
    evening.play("heroic_reaction", "Oda")
    evening.play("end_turn")
    after_a_turn = evening.fight.reaction_spent
    next_round(evening)
    assert [after_a_turn, evening.fight.reaction_spent] == spent


@pytest.mark.parametrize(("lasts", "guard"), [("turn", "d6"), ("round", None)])
def test_how_long_a_style_lasts(lasts, guard):
    evening = fight(styles_last=lasts)
    evening.play("attack", style="defensive", **MISS)
    next_round(evening)
    assert evening.sheet().stance.guard == guard
    evening.play("take_turn")
    assert evening.sheet().stance.guard is None


def test_an_extra_action_does_not_undo_all_in():
    evening = fight()
    evening.play("attack", style="all-in", **MISS)
    evening.play("heroic_reaction")
    evening.play("attack", style="defensive", **MISS)
    assert evening.sheet().stance.exposed


@pytest.mark.parametrize(("bleeding", "left"), [(0, -18), (1, -19), (2, -20)])
def test_bleeding_each_round(bleeding, left):
    evening = fight(bleeding=bleeding)
    evening.do("set_vigour", now=-18)
    next_round(evening)
    assert (evening.vigour(), evening.vigour("Tam")) == (left, 10)
    assert (evening.status() is Status.DEAD) == (left == -20)


def test_the_fight_goes_on_when_whoever_is_acting_dies_or_leaves():
    evening = fight()
    evening.play("take_turn", "Tam")
    evening.table = GAME.dismiss(evening.table, "Tam")
    evening.play("take_turn")
    evening.do("damage", amount=30)
    assert (evening.fight.phase, evening.fight.turn) == ("enemies", None)


def test_the_referee_corrects_the_order():
    evening = fight()
    evening.play("heroic_reaction")
    evening.do("place_in_order", "Oda", group="before")
    evening.do("place_in_order", "Tam", group="out")
    evening.do("restore_reaction")
    assert (up(evening), evening.fight.reaction_spent) == (["Wren", "Oda"], False)


def test_the_end_clears_dead_foes_styles_and_unanswered_attacks():
    evening = fight()
    evening.play("attack", style="defensive", **MISS)
    evening.do("send_attack", foe="Ghoul", characters=["Wren"])
    evening.do("damage", "Ghoul", amount=30)
    evening.do("end_fight")
    assert "Ghoul" not in evening.table.creatures
    assert (evening.fight, evening.sheet().blows, evening.sheet().stance.guard) == (None, (), None)


def test_foes_that_survive_a_fight_leave_with_it_unless_they_are_hidden():
    evening = fight().foe("Lurker", hidden=True)
    evening.do("end_fight")
    assert evening.told == "The fight ends in round 1. Still standing at the end: Ghoul."
    assert list(evening.table.creatures) == ["Wren", "Tam", "Oda", "Lurker"]
