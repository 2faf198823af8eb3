"""Seeded evenings in which a referee and two players press whatever their screens offer."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from rules.controls import Form
from rules.games.kiwf import GAME
from rules.games.kiwf.bestiary import Monster
from rules.moves import Who
from rules.refusal import Refusal
from rules.table import Status
from rules.widgets import Prompt
from tests.rules.kiwf.evening import REFEREE, Evening, control_lists, player, posted

SEEDS = range(3)
STEPS = 220
WORDS = ("Salt & Ash / #2?", "=1+1", "<b>", "🔥", "竜", "Luck", "stealth", "fire, undead")
SWITCHES = (
    "most_successes",
    "roll_initiative_once",
    "full_hit_dice",
    "dying_hits",
    "class_hit_die",
    "class_damage_die",
    "use_extra_traits",
    "use_own_traits",
)
# Left alone, chance would spend the evening on paperwork and never finish a fight.
WEIGHTS = {"attack": 14, "pass_turn": 8, "damage": 5, "start_fight": 4, "roll_initiative": 5}


def offered(evening, viewer):
    own = [who for who in evening.table.creatures if viewer.runs(who)]
    board, tiles, layouts = evening.screens(viewer, only=evening.random.choice(own or [""]))
    pages = [(board.controls, board.widgets)] if board else []
    if board:
        together = (board.turn, board.for_picked, *(group.controls for group in board.groups))
        pages += [(controls, ()) for controls in together]
    pages += [(tile.actions, tile.widgets) for i, tile in tiles.items() if viewer.runs(i)]
    for who, layout in layouts.items():
        if viewer.runs(who):
            pages += [(layout.actions, layout.vitals), ((), layout.details)]
    if len(evening.table.party) < 4:
        pages.append((GAME.creation(evening.seen_by(viewer)), ()))
    by_command = {}
    for controls, widgets in pages:
        hash((controls, widgets))
        assert_distinct(w.id if isinstance(w, Prompt) else w.label for w in widgets)
        for together in (controls, *control_lists(widgets)):
            assert_distinct(control.label for control in together)
            for control in together:
                form = isinstance(control, Form)
                for tap in control.taps if form else (control,):
                    by_command.setdefault(tap.command, []).append(
                        (tap, control.inputs if form else ())
                    )
    return by_command


def assert_distinct(labels):
    labels = list(labels)
    assert len(labels) == len(set(labels)), labels


def fill_in(random, inputs):
    typed = {}
    for field in inputs:
        if field.kind == "hidden" or (random.random() < 0.7 and not field.required):
            continue
        values = [choice.value for choice in field.choices]
        if field.kind == "number":
            typed[field.name] = str(random.randint(max(field.low, -2), min(field.high, 4)))
        elif field.kind == "one":
            typed[field.name] = random.choice(values)
        elif field.kind == "many":
            typed[field.name] = random.sample(values, min(len(values), 2))
        else:
            typed[field.name] = True if field.kind == "tick" else random.choice(WORDS)
    return typed


def assert_sound(evening, before):
    table = evening.table
    assert GAME.scene.load(GAME.scene.dump(table.scene)) == table.scene
    turns = table.scene.turns
    assert len(set(turns.acted)) == len(turns.acted)
    assert turns.current not in turns.acted
    assert not turns.current or not table.creatures[turns.current].hidden
    for who, creature in table.creatures.items():
        sheet = creature.sheet
        assert all(who in table.creatures[other].sheet.melee for other in sheet.melee)
        if creature == before.creatures.get(who):
            continue
        facts = evening.facts(who)
        assert GAME.sheet.load(GAME.sheet.dump(sheet)) == sheet
        faces = facts["hit_faces"]
        assert faces == sorted(faces, reverse=True)
        assert all(1 <= face <= sheet.hit_dice.sides for face in faces)
        assert (facts["hit_dice"] == 0) == (creature.status in (Status.DYING, Status.DEAD))
        assert faces or facts["hit_dice"] <= facts["max_hit_dice"]
        assert not (creature.foe and creature.status is Status.DYING)
        assert len(facts["armor_faces"]) <= sum(p.dice for p in sheet.armor if p.worn)
        assert not sheet.melee or (creature.in_play and not creature.hidden)


def assert_nothing_leaks(evening, before, viewer, answer):
    hidden = [
        creature
        for who, creature in evening.table.creatures.items()
        if creature.hidden and (who not in before.creatures or before.creatures[who].hidden)
    ]
    if not hidden:
        return
    throws = [throw.label for throw in evening.dice.throws if not throw.hidden]
    told = (evening.public_story, answer, throws) if evening.public_story else ()
    seen = [who for who, creature in evening.table.creatures.items() if not creature.hidden]
    everything = repr((evening.screens(viewer, only=evening.random.choice(seen or [""])), told))
    known = [c.name for t in (before, evening.table) for c in t.creatures.values() if not c.hidden]
    for creature in hidden:
        assert creature.id not in everything
        assert creature.name not in everything or any(creature.name in name for name in known)


def assert_names_nobody_hidden(sentence, table, viewer):
    unseen = [creature.name for creature in table.creatures.values() if not viewer.sees(creature)]
    assert not any(name in sentence for name in unseen if "lurker " in name)


def meddle(evening):
    """What the platform may do between commands."""
    random, table = evening.random, evening.table
    match random.randrange(30):
        case 0 | 1:
            switch = random.choice(SWITCHES)
            evening.house_rule(**{switch: not getattr(table.options, switch)})
        case 2:
            shelf = evening.library[random.choice(list(evening.library))]
            if shelf:
                del shelf[random.choice(list(shelf))]
        case 3 if table.creatures:
            evening.table = GAME.dismiss(table, random.choice(list(table.creatures)))
        case 4:
            evening.table = replace(table, clock=max(0, table.clock + random.randint(-60, 600)))
        case 5 if len(table.creatures) < 8:
            evening.library["monsters"]["lurker"] = Monster("Zxqlurker")
            evening.do("add_foes", None, monster="lurker", hidden=True)


def play(seed):
    evening = Evening(
        seed, extra_traits=("Luck",), own_traits=("Might", "Sixth Sense"), wits_trait="Sixth Sense"
    )
    random = evening.random
    for _ in range(3):
        evening.do("roll_character", None)
    history, done = [], set()
    for _ in range(STEPS):
        meddle(evening)
        heroes = [who for who, creature in evening.table.creatures.items() if not creature.foe]
        players = (player(*heroes[::2]), player(*heroes[1::2]))
        viewer = random.choice((REFEREE, REFEREE, *players))
        by_command = offered(evening, viewer)
        if len(evening.table.creatures) > 8:
            by_command = {c: t for c, t in by_command.items() if not c.endswith("_foes")}
        if not by_command:
            continue
        weights = [WEIGHTS.get(command, 1 if command in done else 3) for command in by_command]
        (command,) = random.choices(list(by_command), weights)
        tap, inputs = random.choice(by_command[command])
        typed = fill_in(random, inputs)
        if command == "improvise_foes":
            # The same word may name a trait or a condition, and would then pass for a leak.
            typed["name"] += " beast"
        args, move, before = posted(tap, inputs, typed), GAME.moves_by_name[command], evening.table
        assert viewer.referee or move.who is not Who.REFEREE
        assert move.who is not Who.OWNER or viewer.runs(args["character"])
        if tap.chance is not None and not typed:
            assert tap.chance == evening.chance(command, **args)
        try:
            answer = evening.do(command, None, by=viewer, **args)
        except ValidationError:
            assert inputs, tap
            continue
        except Refusal as refusal:
            assert_names_nobody_hidden(refusal.sentence, before, viewer)
            continue
        done.add(command)
        assert evening.lines, command
        assert_sound(evening, before)
        assert_nothing_leaks(evening, before, players[0], answer)
        history.append(before)
        if random.random() < 0.04:
            evening.table = history.pop()
    return done


@pytest.mark.parametrize("seed", SEEDS)
def test_an_evening_of_random_taps_breaks_nothing(seed):
    assert {"attack", "damage", "start_fight", "pass_turn"} <= play(seed)
