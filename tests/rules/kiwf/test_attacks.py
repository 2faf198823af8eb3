"""Attacks, and abilities built from the vocabulary of effects."""

from fractions import Fraction

import pytest

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import Boost, Effect
from rules.games.kiwf.odds import attack_chance
from rules.refusal import Forbidden, Refusal
from rules.table import Status
from tests.rules.kiwf.evening import Evening, player

HIT, MISS = (5, 5, 5), (1, 2, 2)
GHOST_SWORD = Ability("Sword", use="attack", boosts=(Boost("attack_dice", target_keyword="Ghost"),))
REAP = Ability(
    "Reap",
    use="attack",
    damage_dice=0,
    effects=(
        Effect("kill", target_under=3),
        Effect("damage", amount=3, per="own_hit_dice", target_at_least=3),
    ),
)


def duel(*abilities, **foe):
    evening = Evening()
    who = evening.hero(hit=(6, 4, 2))
    for ability in abilities:
        evening.give(who, ability)
    return evening, who, evening.foe(**foe)


def test_a_sword_against_ghosts_and_a_die_from_the_referee():
    evening = Evening()
    who, ghost = evening.hero(traits=(4, 3, 4, 3)), evening.foe(keywords="ghost", defense=26)
    evening.give(who, GHOST_SWORD)
    attack = {"character": who, "ability": "sword", "target": ghost, "extra_dice": 1}
    assert evening.chance("attack", **attack) == attack_chance(5, 26 - 9)
    assert evening.do("attack", (2, 3, 4, 5, 2), **attack)["total"] == 25


@pytest.mark.parametrize(
    ("faces", "defense", "hit"),
    [
        ((3, 3, 4), 16, True),
        ((3, 3, 4), 17, False),
        ((1, 1, 1, 6, 6), 0, False),
        ((6, 6, 6, 6), 99, True),
        ((1, 1, 1, 6, 6, 6), 27, True),
        ((1, 1, 1, 6, 6, 6), 28, False),
    ],
)
def test_the_total_decides_unless_three_ones_or_three_sixes_do(faces, defense, hit):
    evening = Evening()
    who = evening.hero()
    answer = evening.do("attack", faces, character=who, defense=defense, extra_dice=len(faces) - 3)
    assert (answer["total"], answer["hit"]) == (sum(faces) + 3 + 3, hit)


def test_armor_hampers_melee_but_not_shooting():
    evening = Evening()
    who = evening.hero(traits=(4, 3, 2, 2), armor=(1, 3))
    totals = [
        evening.do("attack", HIT, character=who, ability=ability, defense=10)["total"]
        for ability in ("melee", "ranged")
    ]
    assert totals == [15 + 4 + 3 - 3, 15 + 2 + 3]


def test_penalties_leave_one_attack_die():
    evening = Evening()
    assert evening.do("attack", (4,), character=evening.hero(), defense=10, extra_dice=-9)["hit"]


def test_two_taps_attack_a_foe_and_deal_the_damage():
    evening, who, ogre = duel()
    actions = evening.layout(who).actions
    assert (actions[0].taps[0].hint, actions[0].taps[0].chance) == ("Dodge 16", Fraction(5, 8))
    evening.press(actions, "Attack", "Ogre", faces=(*HIT, 4), by=player(who))
    assert evening.faces(ogre) == [5, 3, 2]
    assert evening.lines[0].text == (
        "Brannoc attacks Ogre in melee: 15 rolled + 3 Prowess + 3 HD makes 21 against Dodge 16."
    )


def test_an_attack_on_two_defenses_must_reach_both():
    evening, who, ogre = duel(
        Ability("Hex", use="attack", defenses=("dodge", "wits")), armor_dice=1, armor_pips=4
    )
    assert not evening.do("attack", (3, 3, 3), character=who, ability="Hex", target=ogre)["hit"]
    assert "makes 15 against Dodge 12 and Wits 16" in evening.story


def test_a_follow_up_as_large_as_the_armor_rating():
    shock = Effect("followup", amount=1, per="armor_rating")
    evening, who, knight = duel(
        Ability("Shock", use="attack", effects=(shock,)), hit=(6, 4, 2), armor_dice=5, armor_pips=3
    )
    evening.do("attack", (*HIT, 4), character=who, ability="Shock", target=knight)
    assert (evening.faces(knight), evening.facts(knight)["armor_faces"]) == ([4, 2], [3] * 4)


@pytest.mark.parametrize(("per", "left"), [("armor_left", 4), ("armor_pips", 3), ("level", 5)])
def test_effects_scale(per, left):
    zap = Ability("Zap", use="action", effects=(Effect("direct", amount=1, per=per),))
    evening, who, knight = duel(zap, hit=(6,), armor_dice=3, armor_pips=3)
    evening.do("lose_armor_die", character=knight, face=3)
    evening.do("use_ability", character=who, ability="Zap", target=knight)
    assert evening.faces(knight) == [left]


def test_a_swarm_needs_no_roll_to_hit():
    evening = Evening()
    who, wasps = evening.hero(hit=(6, 4, 2), armor=(5, 3)), evening.foe("Wasps")
    evening.give(wasps, Ability("Stings", use="attack", reach="automatic"))
    evening.do("attack", (5,), character=wasps, ability="Stings", target=who)
    assert (evening.faces(who), evening.facts(who)["armor_faces"]) == ([4, 4, 2], [3] * 5)


def test_kills_under_three_hit_dice_and_otherwise_scales_with_ones_own():
    evening, who, ogre = duel(REAP)
    weakling = evening.hero("Pell", (1, 1, 1, 1), hit=(6, 6))
    for target in (ogre, weakling):
        evening.do("attack", HIT, character=who, ability="Reap", target=target)
    assert (evening.faces(ogre), evening.status(weakling)) == ([5, 3], Status.DEAD)


def test_the_follow_up_of_the_blow_that_drops_a_character_does_not_kill():
    evening = Evening()
    who, ogre = evening.hero(traits=(1, 1, 1, 1), hit=(1, 1)), evening.foe()
    blows = (Effect("remove_dice", amount=1), Effect("followup", amount=9))
    evening.give(ogre, Ability("Maul", use="attack", effects=blows))
    evening.do("attack", (*HIT, 1), character=ogre, ability="Maul", target=who)
    assert evening.status(who) is Status.DYING
    evening.do("attack", (*HIT, 1), character=ogre, ability="Maul", target=who)
    assert evening.status(who) is Status.DEAD


def test_damage_carries_its_keywords():
    evening, who, troll = duel(Ability("Torch", use="attack", keywords=("Fire",)))
    evening.give(troll, Ability("Dry", boosts=(Boost("damage_taken", 3, keyword="fire"),)))
    evening.do("attack", (*HIT, 1), character=who, ability="Torch", target=troll)
    evening.do("attack", (*HIT, 1), character=who, target=troll)
    assert evening.faces(troll) == [4, 3, 2]


def test_a_die_and_a_trait_more_while_at_two_hit_dice():
    rage = (Boost(own_at_least=2), Boost("damage", 0, plus_trait="Body", own_at_least=2))
    evening, who, ogre = duel(Ability("Rage", boosts=rage))
    evening.do("attack", (*HIT, 2, 1), character=who, target=ogre)
    assert evening.faces(ogre) == [5, 3, 3]
    for _ in range(2):
        evening.do("lose_hit_die", character=who)
    evening.do("attack", (*HIT, 1), character=who, target=ogre)
    assert evening.faces(ogre) == [4, 3, 3]


def test_damage_dice_may_be_sized_by_class():
    evening = Evening(class_damage_die=True)
    who = evening.hero(character_class="soldier")
    assert evening.do("roll_damage", (8,), character=who) == {"total": 8}


def test_once_a_fight_win_back_a_lost_die():
    evening, who, _ = duel()
    evening.do("learn_ability", character=who, ability="second-wind")
    evening.do("damage", character=who, amount=6)
    evening.press(
        evening.layout(who).actions, "Other action", "Second wind", faces=(5,), by=player(who)
    )
    assert evening.faces(who) == [5, 4, 2]
    with pytest.raises(Refusal, match="spent until the fight is over"):
        evening.do("use_ability", character=who, ability="Second wind")
    evening.do("end_fight")
    assert evening.facts(who)["abilities"][0]["uses_left"] == 1


def test_healing_raises_the_dying_and_its_use_waits_for_a_rest():
    evening, who, _ = duel()
    healer = evening.hero("Ysolde")
    evening.do("learn_ability", character=healer, ability="mending-hands")
    for _ in range(3):
        evening.do("lose_hit_die", character=who)
    evening.do("use_ability", (3,), character=healer, ability="Mending hands", target=who)
    assert (evening.status(who), evening.faces(who)) == (Status.ALIVE, [3])
    evening.do("end_fight")
    assert evening.facts(healer)["abilities"][0]["uses_left"] == 1
    evening.do("rest_party")
    assert evening.facts(healer)["abilities"][0]["uses_left"] == 2


def test_conditions_run_out_by_the_round_and_by_the_clock():
    flame = Effect("condition", name="Burning", each_round=1, lasts="rounds", length=2)
    evening, who, ogre = duel(Ability("Ignite", use="action", effects=(flame,)), hit=(6,))
    evening.do("add_condition", character=who, name="Glowing", lasts="minutes", length=6)
    evening.do("use_ability", character=who, ability="Ignite", target=ogre)
    for _ in range(3):
        evening.do("roll_initiative", None)
    assert (evening.faces(ogre), evening.facts(ogre)["conditions"]) == ([4], [])
    evening.do("end_fight")
    assert evening.facts(who)["conditions"] == ["Glowing"]
    evening.do("rest", character=who)
    assert evening.facts(who)["conditions"] == []


def test_several_targets_are_rolled_for_in_turn_with_one_use():
    evening, who, ogre = duel(Ability("Sweep", use="attack", targets=2, uses=2))
    others = [evening.foe("Wolf"), evening.foe("Bear")]
    sweep = {"character": who, "ability": "Sweep", "target": ogre, "by": player(who)}
    with pytest.raises(Refusal, match="at most 2 targets"):
        evening.do("attack", also=others, **sweep)
    assert evening.do("attack", (*MISS, *HIT, 6), also=others[:1], **sweep)["hits"] == [False, True]
    assert evening.facts(who)["abilities"][0]["uses_left"] == 1


def test_three_sixes_offer_a_bonus_result():
    cleave = Ability("Cleave", use="bonus", effects=(Effect("followup", amount=5),))
    evening, who, ogre = duel(cleave)
    evening.do("attack", (6, 6, 6, 6), character=who, target=ogre)
    evening.press(evening.prompts(who)[0].controls, "Cleave", by=player(who))
    assert (evening.faces(ogre), evening.prompts(who)) == ([3], [])


@pytest.mark.parametrize(("faces", "private"), [((1, 1, 1, 6, 6, 6), False), ((6,) * 6, True)])
def test_no_bonus_waits_when_the_sixes_cancel_or_the_roll_is_secret(faces, private):
    evening, who, _ = duel(Ability("Flourish", use="bonus"))
    before = evening.table
    evening.do("attack", faces, character=who, defense=9, extra_dice=3, private=private)
    assert evening.table == before


def test_whoever_drops_a_foe_chooses_its_fate():
    evening, who, goblin = duel(name="Goblin", hit=(1,))
    other = evening.hero("Pell")
    evening.do("attack", (*HIT, 1), character=who, target=goblin)
    with pytest.raises(Forbidden):
        evening.do("choose_fate", foe=goblin, fate="dead", by=player(other))
    evening.press(evening.prompts(who)[0].controls, "Yielding", by=player(who))
    assert evening.story == "Brannoc leaves Goblin yielding."


def test_a_foes_traits_are_corrected_out_of_the_players_sight():
    evening, _, ogre = duel()
    evening.do("correct_traits", character=ogre, traits={"brains": 1})
    assert (evening.facts(ogre)["wits"], evening.public_story) == (14, "")
