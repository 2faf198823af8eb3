"""The flow of a fight: who goes when, who is in melee, and what stays hidden."""

from fractions import Fraction

import pytest

from rules.games.kiwf import GAME
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.bestiary import Group, PreparedFight
from rules.games.kiwf.effects import Boost
from rules.games.kiwf.odds import attack_chance
from rules.refusal import Forbidden, NotFound, Refusal
from rules.table import Status
from tests.rules.kiwf.evening import Evening, player

HIT, MISS = (5, 5, 5), (1, 2, 2)


def brawl(**options):
    """Two friends and an ogre, in round 1 and Brannoc's turn."""
    evening = Evening(**options)
    heroes = [evening.hero(name, hit=(6, 4, 2)) for name in ("Brannoc", "Pell")]
    ogre = evening.foe()
    evening.do("pass_turn", to=heroes[0])
    return evening, *heroes, ogre


def names(evening):
    return [creature.name for creature in evening.table.creatures.values() if creature.foe]


@pytest.mark.parametrize(("most_successes", "first"), [(False, 0), (True, 1)])
def test_initiative_goes_to_the_highest_passing_die_or_to_most_successes(most_successes, first):
    evening = Evening(most_successes=most_successes, full_hit_dice=True)
    heroes = [
        evening.hero("A", (1, 1, 1, 4)),
        evening.hero("B", (1, 3, 1, 1)),
        evening.hero("C", (1, 1, 1, 5), armor=(1, 3)),
    ]
    evening.do("start_fight")
    assert evening.do("roll_initiative", (4, 5, 6, 6, 1, 2, 3, 5, 2))["first"] == heroes[first]


def test_with_no_passing_die_all_roll_again_on_the_trait_they_chose():
    evening = Evening(full_hit_dice=True)
    slow, quick = evening.hero("A", (1, 1, 1, 1)), evening.hero("B", (1, 1, 1, 5))
    evening.do("correct_character", character=quick, initiative_trait="brains")
    evening.do("start_fight")
    assert evening.do("roll_initiative", (6, 6, 1, 6), round=1)["first"] == slow
    with pytest.raises(Refusal, match="Round 1 has begun already"):
        evening.do("roll_initiative", None, round=1)


def test_whoever_finishes_picks_who_goes_next_and_all_act_once():
    evening, brannoc, pell, ogre = brawl()
    with pytest.raises(Forbidden):
        evening.do("pass_turn", to=pell, by=player(pell))
    evening.press(evening.prompts(brannoc)[0].controls, "End turn", "Ogre", by=player(brannoc))
    evening.press(evening.board().turn, "Next")
    with pytest.raises(Refusal, match="no turn to come"):
        evening.do("pass_turn", to=brannoc, by=player(pell))
    evening.press(evening.prompts(pell)[0].controls, "End turn", by=player(pell))
    assert evening.table.scene.turns.acted == (brannoc, ogre, pell)
    evening.press(evening.board().turn, "Next", faces=None)
    assert (evening.table.scene.turns.round, evening.table.scene.turns.acted) == (2, ())


def fell(evening, who):
    while evening.status(who) is Status.ALIVE:
        evening.do("damage", character=who, amount=20)


def test_next_ends_the_fight_once_every_foe_is_out():
    evening, _, _, ogre = brawl()
    assert evening.board().turn[-1].hint == "Ogre"
    fell(evening, ogre)

    assert evening.board().turn[-1].hint == "End the fight"
    evening.press(evening.board().turn, "Next")
    assert evening.story.startswith("The fight is over")


def test_next_leaves_friends_their_turns_while_someone_is_dying():
    evening, brannoc, _, ogre = brawl()
    fell(evening, ogre)
    fell(evening, brannoc)

    assert evening.board().turn[-1].hint == "Pell"


def test_a_foes_turn_is_a_tap_on_its_target_and_a_tap_on_who_is_next():
    evening, _, pell, ogre = brawl()
    evening.give(ogre, Ability("Maul", use="attack", damage_dice=2))
    evening.do("pass_turn", to=ogre)

    (foe,) = evening.board().widgets

    assert foe.text == "Ogre attacks with Maul:"
    assert [c.label for c in foe.controls] == ["Brannoc", "Pell"]
    maul = {"character": ogre, "target": pell, "ability": "t:Maul"}
    assert foe.controls[1].chance == evening.chance("attack", **maul)
    assert evening.press(foe.controls, "Pell", faces=(*HIT, 1, 1))["hit"]
    assert "Ogre attacks Pell with Maul" in evening.story
    assert evening.board().widgets == ()
    evening.press(evening.board().turn, "Pick who", "Pell")
    assert evening.board().status == "Round 1, Pell’s turn"


def test_a_hidden_foes_turn_warns_that_an_attack_reveals_it():
    evening, *_ = brawl()
    evening.do("pass_turn", to=evening.foe("Lurker", hidden=True))

    assert evening.board().widgets[0].text.endswith(", and is revealed:")


def test_with_one_roll_a_fight_the_last_to_act_opens_the_next_round():
    evening, _, pell, ogre = brawl(roll_initiative_once=True)
    evening.do("pass_turn", to=ogre)
    evening.do("pass_turn", to=pell)
    controls = evening.prompts(pell)[0].controls
    evening.press(controls, "End turn", "Pell opens round 2", by=player(pell))
    assert evening.board().status == "Round 2, Pell’s turn"


def test_the_order_warns_the_referee_and_never_blocks():
    evening, brannoc, pell, ogre = brawl()
    assert evening.layout(pell).actions[0].hint == "It is not Pell’s turn."
    evening.do("pass_turn", to=ogre)
    evening.do("pass_turn", to=brannoc)
    assert evening.story == "It is Brannoc’s turn, for the second time this round."


def test_removing_whoever_is_acting_offers_the_turn_to_those_yet_to_act():
    evening, brannoc, pell, ogre = brawl()
    evening.do("attack", MISS, character=brannoc, target=ogre)
    evening.do("pass_turn", to=ogre)
    evening.table = GAME.dismiss(evening.table, ogre)
    assert evening.sheet(brannoc).melee == ()
    assert dict(evening.board().turn[-1].args) == {"to": pell}


@pytest.mark.parametrize(
    ("surprise", "check", "dice"), [("unseen", (4,), 4), ("unseen", (3,), 3), ("drawn", (4, 1), 3)]
)
def test_a_surprised_target_gives_the_attacker_a_die(surprise, check, dice):
    evening = Evening()
    who, ogre = evening.hero(), evening.foe(defense=20)
    attack = {"character": who, "target": ogre, "surprise": surprise}
    wary = Fraction(1, 2) if surprise == "unseen" else Fraction(3, 4)
    expected = wary * attack_chance(3, 14) + (1 - wary) * attack_chance(4, 14)
    assert evening.chance("attack", **attack) == expected
    assert evening.do("attack", (*check, *[2] * dice), **attack)["total"] == 2 * dice + 6


def test_a_target_busy_with_someone_else_gives_a_die():
    evening, brannoc, pell, ogre = brawl()
    evening.do("attack", MISS, character=brannoc, target=ogre)
    assert evening.chance("attack", character=brannoc, target=ogre) == attack_chance(3, 10)
    assert evening.chance("attack", character=pell, target=ogre) == attack_chance(4, 10)


@pytest.mark.parametrize(
    ("faces", "left"), [((2, 2, 2, 2, 5), [4, 2, 1]), ((1, 1, 1, 6), [6, 4, 2])]
)
def test_a_missed_shot_strays_into_the_melee_unless_it_was_three_ones(faces, left):
    evening, brannoc, pell, ogre = brawl()
    evening.do("add_condition", character=brannoc, name="Mud", changes="dodge", amount=-2)
    evening.do("set_melee", character=brannoc, target=ogre)
    assert not evening.do("attack", faces, character=pell, ability="ranged", target=ogre)["hit"]
    assert evening.faces(brannoc) == left


def test_breaking_away_offers_a_blow_with_one_die_fewer():
    evening, brannoc, pell, ogre = brawl()
    evening.do("set_melee", character=pell, target=ogre)
    evening.do("break_away", character=ogre)
    evening.press(evening.prompts(pell)[0].controls, "Melee", faces=(2, 2), by=player(pell))
    assert (evening.sheet(pell).melee, evening.prompts(pell)) == ((), [])
    assert evening.table.scene.turns.acted == ()
    evening.give(brannoc, Ability("Watchful", boosts=(Boost(out_of_turn=True),)))
    parting = evening.chance("attack", character=brannoc, target=ogre, timing="parting")
    assert parting == evening.chance("attack", character=brannoc, target=ogre)


def test_shooting_in_melee_drops_ones_guard_until_the_turn_passes():
    evening, brannoc, pell, ogre = brawl()
    evening.do("set_melee", character=brannoc, target=ogre)
    evening.do("attack", MISS, character=brannoc, ability="ranged", target=ogre)
    assert "Ogre may strike with one die fewer" in repr(evening.board())
    evening.do("pass_turn", to=pell)
    assert "may strike" not in repr(evening.board())


def test_the_cornered_cannot_break_away():
    evening, brannoc, _, ogre = brawl()
    evening.do("set_melee", character=brannoc, target=ogre)
    evening.do("add_condition", character=brannoc, name="In a corner", state="cornered")
    with pytest.raises(Refusal, match="cornered"):
        evening.do("break_away", character=brannoc, by=player(brannoc))


@pytest.mark.parametrize("fumble", [False, True])
def test_a_hit_or_a_fumble_is_an_opening_that_costs_a_turn(fumble):
    evening, brannoc, pell, ogre = brawl()
    evening.do("set_melee", character=pell, target=ogre)
    if fumble:
        evening.do("attack", (1, 1, 1), character=ogre, target=brannoc)
    else:
        evening.do("attack", (*HIT, 2, 1), character=brannoc, target=ogre)
    evening.press(evening.prompts(pell)[0].controls, "Melee", faces=(*MISS, 2), by=player(pell))
    assert evening.table.scene.turns.acted == (pell,)
    with pytest.raises(Refusal, match="no turn left"):
        evening.do("attack", character=pell, target=ogre, timing="opening", by=player(pell))


def test_blows_at_the_fallen_must_beat_the_guard_until_the_guards_next_turn():
    evening, brannoc, pell, ogre = brawl()
    for _ in range(3):
        evening.do("lose_hit_die", character=pell)
    evening.press(evening.layout(brannoc).actions, "Other action", "Guard Pell", by=player(brannoc))
    assert not evening.do("attack", (3, 3, 3), character=ogre, target=pell)["hit"]
    assert "15 against Brannoc’s Dodge 16" in evening.story
    evening.do("pass_turn", to=brannoc, round=2)
    assert evening.do("attack", (3, 3, 3, 1), character=ogre, target=pell)["hit"]


def test_only_the_helpless_can_be_finished_off():
    evening, brannoc, _, ogre = brawl()
    with pytest.raises(Refusal):
        evening.do("finish_off", character=brannoc, target=ogre, by=player(brannoc))
    evening.do("add_condition", character=ogre, name="Asleep", state="helpless")
    evening.press(
        evening.layout(brannoc).actions, "Other action", "Finish off Ogre", by=player(brannoc)
    )
    assert evening.status(ogre) is Status.DEAD


def test_a_prepared_fight_starts_in_two_taps_and_ends_in_one():
    evening = Evening()
    who = evening.hero()
    fight = "Goblins at the toll bridge"
    evening.press(evening.board().turn, "Start a fight", fight, faces=None)
    assert names(evening) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Goblin A"]
    assert "toll" not in evening.public_story + repr(evening.screens(player(who)))
    for _ in range(3):
        assert "are due" not in repr(evening.board())
        evening.do("roll_initiative", None)
    evening.press(evening.board().widgets[-1].controls, "2 × Goblin", faces=(3, 3))
    assert names(evening)[5:] == ["Goblin 5", "Goblin 6"]
    evening.press(evening.board().controls, "End the fight")
    assert (names(evening), evening.board(player(who))) == ([], None)


def test_a_fight_is_not_the_main_button_until_there_is_a_party():
    evening = Evening()
    before = evening.board().turn[0]
    evening.hero()

    assert (before.label, before.primary) == ("Start a fight", False)
    assert evening.board().turn[0].primary


def test_a_fight_whose_monster_was_deleted_starts_without_it():
    evening = Evening()
    evening.hero()
    del evening.library["monsters"]["skeleton"]
    evening.do("start_fight", None, fight="crypt-door")
    assert names(evening) == ["Dart wall A"]


def test_a_flat_defense_does_not_fall_with_hit_dice():
    evening = Evening()
    goblin = evening.foe("Goblin", defense=10)
    evening.do("lose_hit_die", character=goblin)
    assert evening.facts(goblin)["dodge"] == 10


def test_a_hidden_foe_and_its_turn_change_nothing_that_a_player_sees():
    evening, brannoc, pell, _ = brawl()
    seen = evening.screens(player(brannoc, pell))
    (lurker,) = evening.do("improvise_foes", name="Lurker", hidden=True)["foes"]
    for command, args in [
        ("pass_turn", {"to": lurker}),
        ("damage", {"character": lurker, "amount": 1, "kind": "hazard"}),
        ("check", {"character": lurker, "trait": "body"}),
        ("pass_turn", {}),
    ]:
        evening.do(command, **args)
        assert (evening.public_story, evening.screens(player(brannoc, pell))) == ("", seen)
    with pytest.raises(NotFound):
        evening.do("attack", character=brannoc, target=lurker, by=player(brannoc))


def test_a_hidden_trap_rolls_initiative_unseen_and_may_win_it():
    evening = Evening()
    who = evening.hero(traits=(1, 1, 1, 1), hit=(1, 1))
    trap = evening.foe("Pit", traits=5, hidden=True, trap=True)
    evening.do("roll_initiative", (1,))
    assert evening.board().status == "Round 1, Pit A’s turn"
    assert evening.board(player(who)).status == "Round 1, Brannoc’s turn"
    evening.do("pass_turn", to=who)
    assert (evening.public_story, evening.table.scene.turns.acted) == ("", (trap,))


def test_a_trap_is_called_one_once():
    evening = Evening()
    trap = evening.foe("Pit", trap=True)
    evening.edit(trap, keywords=("trap", "deep"))
    table = evening.table
    assert GAME.tile(table, table.creatures[trap]).subtitle == "Level 1 trap, deep"


def test_attacking_reveals_a_foe_and_gives_it_the_next_number():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    lurker = evening.foe("Goblin", hidden=True)
    evening.do("add_foes", (1, 1), monster="goblin", count=2)
    evening.do("attack", MISS, character=lurker, target=who)
    assert evening.public_story.startswith("Goblin 3 is revealed! Goblin 3 attacks Brannoc")


def test_players_see_a_foes_dice_and_defenses_but_not_what_it_can_do():
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    (troll,) = evening.do("add_foes", None, monster="troll", count=1)["foes"]
    screens = evening.screens(player(who))
    assert screens[1][troll].actions == ()
    assert not any(word in repr(screens) for word in ("Knit", "giant", "wounds close"))


def test_of_two_like_reinforcements_the_hidden_can_come_alone():
    evening = Evening()
    evening.hero()
    groups = (Group("goblin", arrives=2), Group("goblin", hidden=True, arrives=2))
    evening.library["fights"]["pincer"] = PreparedFight("Pincer", groups=groups)
    evening.do("start_fight", None, fight="pincer")
    evening.press(evening.board().controls, "Bring in prepared foes", "1 × Goblin, hidden")
    assert (names(evening), evening.public_story) == (["Goblin A"], "")
