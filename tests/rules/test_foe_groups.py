"""Like foes as one group, and their attack as one command, in both games that have it."""

from dataclasses import replace
from itertools import chain
from random import Random

import pytest

from rules.foe_groups import NOBODY, like_foes, name_of, spread
from rules.games import brimstone
from rules.games.kiwf.engine.attacks import attack_ids
from rules.games.kiwf.engine.play import Roster
from rules.refusal import Refusal
from rules.table import Creature, Status
from rules.words import plural
from tests.rules.brimstone.evening import Evening as BrimstoneEvening
from tests.rules.kiwf.evening import Evening, player

HIT, MISS, FUMBLE = (6, 6, 5), (1, 2, 2), (1, 1, 1)
# At a target that is in melee with another, an attack has four dice.
BUSY = (1, 1, 2, 2)


def ambush(heroes=2, goblins=4, seed=0, hit=(6, 6, 6)):
    evening = Evening(seed)
    party = [evening.hero(name, hit=hit) for name in ("Ash", "Bell", "Cole", "Dun")[:heroes]]
    foes = evening.do("add_foes", None, monster="goblin", count=goblins)["foes"]
    evening.do("pass_turn", to=foes[0])
    return evening, party, foes


def all_attack(evening):
    (group,) = evening.board().groups
    return group.controls[-1]


def test_foes_are_grouped_by_the_names_that_the_table_reads():
    names = ("Goblin", "Ogre", "Goblin 2", "Goblin A", "Goblin B", "Plan B")
    foes = [Creature(n, n, None, foe=True, hidden=n in names[3:5]) for n in names]

    groups = like_foes([Creature("hero", "Goblin 3", None), *foes])

    assert [(name_of(group), len(group)) for group in groups] == [
        ("Goblins", 2),
        ("Ogre", 1),
        ("Goblins", 2),
        ("Plan B", 1),
    ]


@pytest.mark.parametrize(
    "pair",
    [
        "Wolf:Wolves",
        "Harpy:Harpies",
        "Cloud_of_wasps:Clouds_of_wasps",
        "Lizardman:Lizardmen",
        "Human:Humans",
        "Lich:Liches",
        "Undead:Undead",
        "Rats:Rats",
        "Boss:Bosses",
        "Octopus:Octopuses",
        "小鬼:小鬼",
    ],
)
def test_plurals(pair):
    one, many = pair.replace("_", " ").split(":")
    assert plural(one) == many


def test_each_attacks_whom_it_is_in_melee_with_and_the_rest_spread_evenly():
    near = {"c": ["wren"], "d": ["wren", "gone"]}

    aims = spread("abcde", ["wren", "oak", "ivy"], lambda foe: near.get(foe, ()))

    assert aims == {"a": "oak", "b": "ivy", "c": "wren", "d": "wren", "e": "oak"}


@pytest.mark.parametrize("seed", range(60))
def test_in_kiwf_it_equals_the_same_attacks_one_at_a_time(seed):
    whim = Random(seed)
    evening, party, foes = ambush(whim.randint(1, 4), whim.randint(1, 8), seed, hit=(5, 2, 1))
    monster = whim.choice(list(evening.library["monsters"]))
    foes += evening.do("add_foes", None, monster=monster, count=2, hidden=seed % 3 == 0)["foes"]
    evening.do("add_armor", character=party[0], name="Mail", dice=2, pips=2)
    whim.shuffle(foes)
    aims = {foe: whim.choice(party) for foe in foes}
    before = evening.table

    answer = evening.do("group_attack", None, characters=foes, targets=[*aims.values()])
    together, told, throws = evening.table, evening.lines, evening.dice.throws
    # Apart from the targets that it keeps for those who have yet to attack.
    turns = together.scene.turns
    assert turns.aims == tuple((foe, aims[foe]) for foe in answer["waiting"])
    together = replace(together, scene=replace(together.scene, turns=replace(turns, aims=())))

    evening.table, evening.random, lines, thrown, hits = before, Random(seed), [], [], []
    faces = iter(face for throw in throws for face in throw.faces)
    evening.random.randint = lambda low, high: next(faces)
    for foe in answer["attacked"]:
        usual = attack_ids(Roster(evening.table).named(foe))[0]
        hits += evening.do("attack", None, character=foe, target=aims[foe], ability=usual)["hits"]
        lines += [line.text for line in evening.lines]
        thrown += evening.dice.throws
    assert (together, throws, answer["hits"]) == (evening.table, thrown, hits)
    assert "\n".join(lines) in "\n".join(line.text for line in told)
    assert sorted(answer["attacked"] + answer["waiting"]) == sorted(foes)


@pytest.mark.parametrize("seed", range(30))
def test_in_brimstone_it_equals_the_same_attacks_one_at_a_time(seed):
    whim, evening = Random(seed), BrimstoneEvening().hero("Wren").hero("Oak", vigour=20)
    foes = [f"Ghoul {number}" for number in range(1, whim.randint(2, 8))]
    for foe in foes:
        evening.foe(foe, level=whim.randint(1, 5), hidden=whim.random() < 0.3)
    evening.do("start_fight", faces=(3, 1, 1))
    exposed = replace(evening.sheet("Oak").stance, exposed=seed % 2 == 0)
    evening.table = evening.table.with_sheet("Oak", replace(evening.sheet("Oak"), stance=exposed))
    targets = [whim.choice(("Wren", "Oak")) for _ in foes]
    faces = [[whim.randint(1, 2)] * (exposed.exposed and target == "Oak") for target in targets]
    before = evening.table

    def with_fresh_ids():
        return replace(before, new_id=iter("abcdefgh").__next__)

    evening.table = with_fresh_ids()
    evening.do("group_attack", characters=foes, targets=targets, faces=[*chain(*faces)])
    together, told = evening.table, [line.text for line in evening.last.lines[1:]]

    evening.table, lines = with_fresh_ids(), []
    for foe, target, own in zip(foes, targets, faces, strict=True):
        evening.do("send_attack", foe=foe, characters=[target], faces=own)
        lines += [line.text for line in evening.last.lines]
    assert (together, told) == (evening.table, lines)


def test_in_brimstone_the_attacks_wait_for_the_players_and_next_comes_after():
    evening = BrimstoneEvening().hero("Wren").hero("Oak")
    for number in (1, 2, 3):
        evening.foe(f"Ghoul {number}")
    evening.do("start_fight", faces=(3, 1, 1))
    board = brimstone.GAME.board(evening.table)
    assert (board.groups[0].controls[-1].primary, board.turn[-1].primary) == (True, False)

    evening.do("group_attack", characters=board.groups[0].members)

    assert evening.last.lines[0].text == "Ghouls attack Wren ×2 and Oak."
    assert [len(evening.sheet(who).blows) for who in ("Wren", "Oak")] == [2, 1]
    board = brimstone.GAME.board(evening.table)
    assert (board.groups, board.turn[-1].primary) == ((), True)


def test_in_brimstone_a_group_outside_a_fight_waits_for_its_answers():
    evening = BrimstoneEvening().hero("Wren").foe("Ghoul 1").foe("Ghoul 2")

    evening.do("group_attack", characters=brimstone.GAME.board(evening.table).groups[0].members)

    board = brimstone.GAME.board(evening.table)
    assert board.groups == ()
    assert board.widgets[-1].text == "Attacks wait for an answer from Wren (2)."
    assert [tap.label for tap in board.widgets[-1].controls] == ["Brace", "Dodge"]


def test_the_group_takes_its_turns_together_and_next_goes_past_it():
    evening, party, foes = ambush()
    ogre = evening.foe()
    assert (all_attack(evening).hint, all_attack(evening).primary) == ("Ash ×2 and Bell ×2", True)
    assert evening.board().turn[-1].hint == "Goblin 2"

    evening.press(
        evening.board().groups[0].controls, "All attack", faces=(*HIT, 2, *MISS, *BUSY * 2)
    )

    story = [(line.verdict, line.text) for line in evening.lines if line.kind == "story"]
    assert story == [
        ("1 of 4 hit", "Goblins attack."),
        ("", "Ash takes 1 hit and loses no hit die."),
    ]
    assert evening.faces(party[0]) == [6, 6, 4]
    assert evening.board().groups == ()
    assert dict(evening.board().turn[-1].args) == {"to": ogre}
    assert "Attacked" in evening.screens(player(party[0]))[1][foes[3]].tags
    evening.do("roll_initiative", None)
    assert all_attack(evening).label == "All attack"


def test_a_group_can_let_its_turns_go_without_attacking():
    evening, party, _ = ambush()

    evening.press(evening.board().groups[0].controls, "End their turns")

    assert dict(evening.board().turn[-1].args) == {"to": party[0]}


def test_a_player_passes_the_turn_to_a_group_by_its_name():
    evening, party, _ = ambush()
    evening.do("pass_turn", to=party[0])

    [end] = evening.prompts(party[0])[0].controls
    assert (end.label, [tap.label for tap in end.taps]) == ("End turn", ["Bell", "Goblins"])


def test_it_stops_where_a_player_may_strike_and_the_rest_attack_afterwards():
    evening, _, foes = ambush()

    answer = evening.do("group_attack", (*MISS, *FUMBLE), characters=foes)

    assert (answer["attacked"], answer["waiting"]) == (foes[:2], foes[2:])
    assert "since Bell may strike first: Goblin 3 and Goblin 4" in evening.public_story
    assert all_attack(evening).label == "The rest attack"


def test_the_rest_keep_the_targets_that_they_were_given():
    evening, (ash, bell), foes = ambush()

    evening.do("group_attack", FUMBLE, characters=foes, targets=[ash, bell, bell, NOBODY])

    assert evening.board().groups[0].aims == ((foes[1], "Bell"), (foes[2], "Bell"))
    evening.press(evening.board().groups[0].controls, "The rest attack", faces=(*MISS, *BUSY))
    assert [foe for foe, _ in evening.board().groups[0].aims] == [foes[3]]


def test_a_hidden_group_is_revealed_in_one_tap():
    evening = Evening()
    evening.hero()
    evening.do("add_foes", None, monster="goblin", count=3, hidden=True)

    evening.press(evening.board().groups[0].controls, "Reveal")

    assert not any(creature.hidden for creature in evening.table.creatures.values())


@pytest.mark.parametrize(("spare", "fate"), [(True, Status.DYING), (False, Status.DEAD)])
def test_the_fallen_are_spared_only_if_that_is_asked(spare, fate):
    evening, (ash,), foes = ambush(1, 6, hit=(1, 1, 1))
    faces = (*HIT, 3, *(*HIT, 5, 3) * 2, *(() if spare else (*HIT, 3)))

    answer = evening.do("group_attack", faces, characters=foes, spare_fallen=spare)

    assert (evening.status(ash), len(answer["waiting"])) == (fate, 3 if spare else 2)
    assert dict(all_attack(ambush()[0]).args)["spare_fallen"] == "true"


def test_targets_can_be_changed_one_by_one():
    evening, party, foes = ambush()
    changed = {f"targets.{foes[0]}": party[1], f"targets.{foes[1]}": NOBODY}
    controls = evening.board().groups[0].controls

    evening.press(controls, "Change targets", "All attack", faces=(*MISS * 2, *BUSY), **changed)

    assert [evening.sheet(foe).melee for foe in foes] == [(party[1],), (), *((p,) for p in party)]


def test_a_bad_order_is_refused_with_its_cause():
    evening, party, foes = ambush()
    orders = {
        "once": {"characters": foes * 2},
        "Name each foe": {"characters": []},
        "one target for each": {"characters": foes, "targets": party},
        "not a foe": {"characters": party},
        "nobody to attack": {"characters": foes, "targets": [NOBODY] * 4},
        "does not attack": {"characters": foes[:1], "targets": {foes[1]: party[0]}},
        "no such character": {"characters": foes[:1], "targets": ["gone"]},
    }
    for cause, order in orders.items():
        with pytest.raises(Refusal, match=cause):
            evening.do("group_attack", None, **order)
