"""Press whatever the pages offer, at random, as the referee and as players."""

from dataclasses import fields, is_dataclass, replace
from random import Random
from urllib.parse import urlencode

from django.http import QueryDict
from pydantic import ValidationError

from campaigns.engine.catalogue import shared_commands
from campaigns.live.form_decoding import decode_form
from rules.controls import Form, Tap
from rules.dice.source import Dice
from rules.games.brimstone import GAME
from rules.moves import Who
from rules.refusal import Refusal, Stale
from rules.table import Status, ViewerRights
from tests.rules.brimstone.evening import REFEREE, Evening

LURKER = "Zyxwyrm"


def buttons(view, inputs=()):
    if isinstance(view, Tap):
        yield view, inputs
    elif isinstance(view, Form):
        yield from ((tap, view.inputs) for tap in view.taps)
    elif isinstance(view, tuple | list):
        for part in view:
            yield from buttons(part)
    elif is_dataclass(view):
        yield from buttons([getattr(view, field.name) for field in fields(view)])


def pages(table, viewer):
    seen = {key: c for key, c in table.creatures.items() if viewer.sees(c)}
    table = replace(table, creatures=seen, viewer=viewer)
    own = [c for c in seen.values() if viewer.runs(c.id)]
    sheets = [(GAME.layout(table, c), GAME.tile(table, c)) for c in own]
    foes = [GAME.tile(table, c) for c in seen.values() if c.foe]
    assert all(len(tile.actions) <= 4 for _, tile in sheets)
    board = GAME.board(table)
    assert board is None or len(board.controls) <= 5
    return table, [board, sheets, foes, GAME.creation(table) if len(table.party) < 2 else ()]


def filled(tap, inputs, typed=None):
    """The arguments that the form would post, untouched or with its blanks typed in."""
    posted = QueryDict(mutable=True)
    for field in inputs:
        if field.kind == "many":
            first = [field.choices[0].value] if typed and field.name == "characters" else []
            posted.setlist(field.name, list(field.ticked) or first)
            posted.appendlist("_list", field.name)
            continue
        blank = typed and not field.value and (field.required or field.name == "amount")
        posted[field.name] = typed if blank else field.value
        if field.kind == "tick" and not field.value:
            posted[field.name] = "false"
        if field.kind in ("one", "number"):
            posted.appendlist("_optional", field.name)
    posted["tap"] = urlencode((("command", tap.command), *tap.args))
    order = decode_form("brimstone", posted)
    move = GAME.moves_by_name[order.pop("command")]
    return move, move.args(**order)


def check_state(table):
    assert GAME.scene.load(GAME.scene.dump(table.scene)) == table.scene
    if fight := table.scene.fight:
        assert len({*fight.before, *fight.after}) == len(fight.before + fight.after)
        assert len(set(fight.acted)) == len(fight.acted)
    for creature in table.creatures.values():
        assert GAME.sheet.load(GAME.sheet.dump(creature.sheet)) == creature.sheet
        assert GAME.facts(table, creature)["vigour"] == creature.sheet.vigour.now
        assert creature.sheet.magic.unlocked >= 0
        if creature.in_play:
            assert (creature.status is Status.DYING) == (creature.sheet.vigour.now < 0)


def play_out(seed, made):
    random = Random(seed)
    evening = Evening(bleeding=seed % 2).hero(vigour=-2).foe().foe(LURKER, hidden=True)
    evening.do("create_character", calling="hearth-priest")
    table, lurking = evening.table, True
    for _ in range(130):
        player = ViewerRights(plays=frozenset(c.id for c in table.party[:1]))
        viewer = random.choice([REFEREE, player])
        sight, shown = pages(table, viewer)
        assert viewer.referee or not lurking or LURKER not in repr(shown)
        offers = {}
        for tap, inputs in buttons(shown):
            offers.setdefault(tap.command, []).append((tap, inputs))
        if len(table.creatures) > 5:
            offers = {name: offer for name, offer in offers.items() if not name.endswith("_foes")}
        # The rarest commands are favoured, so that a short game reaches them all.
        names = sorted(offers)
        (name,) = random.choices(names, [1 / (1 + made.get(name, 0)) for name in names])
        tap, inputs = random.choice(offers[name])
        try:
            move, args = filled(tap, inputs, typed=str(random.randint(1, 9)))
        except ValidationError as error:
            raise AssertionError(f"“{tap.label}” posts what {name} does not take") from error
        assert viewer.referee or move.who is not Who.REFEREE
        if tap.chance is not None:
            assert tap.chance == move.chance(sight, filled(tap, inputs)[1])
        try:
            outcome = move(replace(table, viewer=viewer), args, Dice(random))
        except Stale as error:
            raise AssertionError(f"“{tap.label}” is stale as soon as it is drawn") from error
        except Refusal:
            continue
        made[name] = made.get(name, 0) + 1
        assert outcome.lines
        table = outcome.table
        lurking &= LURKER not in table.creatures or table.creatures[LURKER].hidden
        if lurking:
            assert not any(LURKER in line.text for line in outcome.lines if not line.secret)
        check_state(table)


def test_every_move_is_reached_from_a_page_and_none_breaks_the_table():
    made = {}
    for seed in range(20):
        play_out(seed, made)
        if seed >= 4 and made.keys() == GAME.moves_by_name.keys():
            break
    assert set(made) == set(GAME.moves_by_name)


def test_no_move_hides_a_shared_command():
    assert not set(GAME.moves_by_name) & set(shared_commands())
