"""Seeded fights through the engine, with undo of any entry at any time."""

from contextlib import suppress
from random import Random

import pytest

from campaigns.models import Entry
from campaigns.play.selectors.characters import all_facts
from rules.refusal import Refusal

STEPS = 140


def stored(cast):
    state = cast.referee.viewer.state
    return dict(state.creatures), state.scene, state.campaign.clock


def some_order(random, state):
    one, other = (random.choice(list(state.creatures)) for _ in "12")
    turn = state.scene.turns
    return random.choices(
        *zip(
            (("attack", {"character": one, "target": other}), 10),
            (("damage", {"character": one, "amount": random.randint(1, 9)}), 6),
            (("pass_turn", {"to": one}), 5),
            (("start_fight", {}), 3),
            (("roll_initiative", {"round": turn.round + 1}), 2),
            (("add_foes", {"monster": "goblin", "count": 1, "hidden": random.random() < 0.3}), 2),
            (("break_away", {"character": one}), 1),
            (("guard", {"character": one, "target": other}), 1),
            (("regain_hit_die", {"character": one}), 1),
            (("hide_foe", {"character": one}), 1),
            (("remove_foe", {"character": one}), 1),
            (("revive", {"character": one}), 1),
            (("add_gold", {"character": one, "amount": 5}), 1),
            (("lull", {"on": not state.scene.lull}), 1),
            (("end_fight", {}), 1),
            (("rest", {"character": one}), 0.5),
            strict=True,
        )
    )[0]


def assert_sound(cast):
    viewer = cast.referee.viewer
    creatures, turns = viewer.state.creatures, viewer.state.scene.turns
    assert len(set(turns.acted)) == len(turns.acted)
    assert turns.current not in turns.acted
    for facts in all_facts(viewer):
        sheet, faces = facts.sheet, facts.sheet["hit_faces"]
        assert (sheet["hit_dice"] == 0) == (facts.status in ("dying", "dead"))
        assert len(faces) in (0, sheet["hit_dice"])
        assert faces == sorted(faces, reverse=True)
        for rival in sheet["in_melee_with"]:
            assert facts.id in creatures[rival].sheet.melee
    for seen in (viewer, cast.player.viewer):
        seen.game.board(seen.table)


@pytest.mark.parametrize("seed", range(3))
def test_no_invariant_breaks_and_undoing_everything_gives_back_the_start(cast, seed):
    random = Random(seed)
    for person in (cast.referee, cast.player, cast.other):
        person.generator = Random(seed)
    for person, calling in (
        (cast.player, "soldier"),
        (cast.other, "rogue"),
        (cast.other, "templar"),
    ):
        person.create(calling, race="human", character_class=calling, kit=True)
    start = stored(cast)
    played = Entry.objects.filter(number__gt=cast.referee.viewer.state.campaign.revision)
    in_force = played.filter(undone=False, is_undo=False).order_by("-number")

    for _ in range(STEPS):
        before = stored(cast)
        if random.random() < 0.25 and (
            recent := list(played.filter(undone=False).order_by("-number")[:6])
        ):
            command, args = "undo", {"entry": random.choice(recent).id}
        else:
            command, args = some_order(random, cast.referee.viewer.state)
        with suppress(Refusal):
            entry = cast.referee.do(command, **args)["entry"]
            assert_sound(cast)
            if command != "undo" and random.random() < 0.1:
                cast.referee.do("undo", entry=entry)
                assert stored(cast) == before

    assert played.filter(is_undo=True).count() > 10
    for entry in in_force.filter(undoable=True):
        cast.referee.do("undo", entry=entry.id)
    assert stored(cast) == start
