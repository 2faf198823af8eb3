"""A table to play at in tests, with scripted dice."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import get_origin

from rules.controls import Form
from rules.dice.source import Dice
from rules.games.kiwf import GAME
from rules.games.kiwf.options import Options
from rules.games.kiwf.state import Known, Scene
from rules.table import Table, ViewerRights
from rules.widgets import Buttons, Prompt, Rows, Strip, Text, Tray

REFEREE = ViewerRights(referee=True)


def player(*ids):
    return ViewerRights(plays=frozenset(ids))


class Evening:
    def __init__(self, seed=0, **options):
        ids = count(1)
        self.random = Random(seed)
        self.library = {shelf.key: dict(shelf.starters()) for shelf in GAME.shelves}
        self.table = Table(
            {}, Scene(), Options(**options), REFEREE, lambda: f"id{next(ids)}.", 0, self.library
        )

    def do(self, command, faces=(), *, by=REFEREE, private=False, **args):
        """Give a command with exactly these dice, or with `faces=None` any that it wants."""
        move = GAME.moves_by_name[command]
        self.dice = Dice(self.random, faces)
        table = replace(self.table, viewer=by, private=private)
        outcome = move(table, move.args.model_validate(args), self.dice)
        self.dice.refuse_leftovers()
        self.table = replace(outcome.table, viewer=REFEREE, private=False)
        self.lines = outcome.lines
        return outcome.answer

    def chance(self, command, **args):
        move = GAME.moves_by_name[command]
        return move.chance(self.table, move.args.model_validate(args))

    @property
    def story(self):
        return " ".join(line.text for line in self.lines)

    @property
    def public_story(self):
        return " ".join(line.text for line in self.lines if not line.secret)

    def house_rule(self, **options):
        self.table = replace(self.table, options=replace(self.table.options, **options))

    def hero(self, name="Brannoc", traits=(3, 3, 2, 3), *, hit=None, armor=None, **more):
        """By default three hit dice. With `hit`, in a fight and showing those faces."""
        who = self.do("create_character", traits, name=name, **more)["character"]
        if armor:
            self.do("add_armor", character=who, name="Mail", dice=armor[0], pips=armor[1])
        if hit:
            self.do("start_fight", hit, characters=[who])
        return who

    def foe(self, name="Ogre", hit=(6, 5, 3), **more):
        """One foe with 3 in every trait, in the fight and showing those faces."""
        (who,) = self.do("improvise_foes", None, name=name, hit_dice=len(hit), **more)["foes"]
        self.edit(who, hit_dice=replace(self.sheet(who).hit_dice, faces=tuple(hit)))
        return who

    def give(self, who, ability):
        known = Known(f"t:{ability.name}", ability)
        self.edit(who, abilities=(*self.sheet(who).abilities, known))

    def edit(self, who, **fields):
        self.table = self.table.with_sheet(who, replace(self.sheet(who), **fields))

    def sheet(self, who):
        return self.table.creatures[who].sheet

    def status(self, who):
        return self.table.creatures[who].status

    def facts(self, who):
        return GAME.facts(self.table, self.table.creatures[who])

    def faces(self, who):
        return self.facts(who)["hit_faces"]

    def abilities(self, who):
        return [ability["name"] for ability in self.facts(who)["abilities"]]

    def seen_by(self, viewer):
        creatures = {i: c for i, c in self.table.creatures.items() if viewer.sees(c)}
        return replace(self.table, creatures=creatures, viewer=viewer)

    def layout(self, who, viewer=None):
        return GAME.layout(self.seen_by(viewer or player(who)), self.table.creatures[who])

    def board(self, viewer=REFEREE):
        return GAME.board(self.seen_by(viewer))

    def prompts(self, who):
        return [widget for widget in self.layout(who).vitals if isinstance(widget, Prompt)]

    def screens(self, viewer, only=None):
        """The board, and every tile and sheet or only one creature's, as one viewer gets them."""
        table = self.seen_by(viewer)
        creatures = [c for c in table.creatures.values() if only in (None, c.id)]
        return (
            GAME.board(table),
            {c.id: GAME.tile(table, c) for c in creatures if c.in_play},
            {c.id: GAME.layout(table, c) for c in creatures if viewer.referee or not c.foe},
        )

    def press(self, controls, *labels, faces=(), by=REFEREE, **typed):
        """Tap through controls by their labels: one label a tap."""
        control = next(c for c in controls if c.label == labels[0])
        if isinstance(control, Form):
            (label,) = labels[1:]
            pressed = next(tap for tap in control.taps if tap.label == label)
            args = posted(pressed, control.inputs, typed)
        else:
            assert len(labels) == 1
            pressed, args = control, posted(control, (), {})
        return self.do(pressed.command, faces, by=by, **args)


def posted(tap, inputs, typed):
    """The arguments that a page would send for a tap."""
    fields = GAME.moves_by_name[tap.command].args.model_fields
    flat = {}
    for field in inputs:
        start = {"many": list(field.ticked), "tick": bool(field.value)}.get(field.kind, field.value)
        value = typed.get(field.name, start)
        if field.name.split(".")[0] in fields and (
            value != "" or field.kind not in ("number", "one")
        ):
            flat[field.name] = value
    for name in dict(tap.args):
        given = [value for key, value in tap.args if key == name]
        flat[name] = given if get_origin(fields[name].annotation) is tuple else given[-1]
    args = {}
    for name, value in flat.items():
        outer, _, inner = name.partition(".")
        if inner:
            args.setdefault(outer, {})[inner] = value
        else:
            args[name] = value
    return args


def control_lists(widgets):
    """Every list of controls that stand together in these widgets."""
    for widget in widgets:
        match widget:
            case Strip():
                yield [cell.control for cell in widget.cells if cell.control]
            case Tray():
                yield from ([part.control] for part in (widget, *widget.dice) if part.control)
            case Rows():
                yield from (part.controls for part in (widget, *widget.rows))
            case Prompt() | Buttons():
                yield widget.controls
            case Text() if widget.form:
                yield [widget.form]
