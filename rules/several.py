"""Doing to several creatures at once what a move does to one."""

from collections.abc import Iterable
from typing import Any

from pydantic import create_model

from rules.controls import Form, Input, Tap
from rules.dice.source import Dice
from rules.inputs import choices
from rules.log import LogLine
from rules.moves import Args, Ids, Move, Outcome, Who
from rules.refusal import Refusal
from rules.table import Creature
from rules.view_model import replace


def _name_of(command: str) -> str:
    return f"group_{command}"


def for_several(one: Move[Any, Any]) -> Move[Any, Any]:
    """A referee's move that takes `characters` in place of `character`. It is all or nothing."""
    fields: dict[str, Any] = {
        name: (field.annotation, field)
        for name, field in one.args.model_fields.items()
        if name != "character"
    }

    def run(table: object, args: Any, dice: Dice) -> Outcome[Any]:
        if not args.characters:
            raise Refusal("Pick at least one creature.", field="characters")
        shared = {name: getattr(args, name) for name in fields}
        lines: list[LogLine] = []
        for key in dict.fromkeys(args.characters):
            outcome = one(table, one.args(character=key, **shared), dice)
            table = outcome.table
            lines += outcome.lines
        return Outcome(table, tuple(lines))

    run.__doc__ = f"As `{one.name}`, to each of several creatures, in one entry."
    args = create_model(f"Group{one.args.__name__}", __base__=Args, characters=(Ids, ...), **fields)
    return Move(_name_of(one.name), args, run, Who.REFEREE, False, None)


def form_for_several(one: Form, label: str, creatures: Iterable[Creature[Any]]) -> Form:
    """The form of a move that has been given `for_several`, asking first whom it is for."""
    who = Input("characters", "Who", "many", choices=choices((c.id, c.name) for c in creatures))
    return Form(label, (who, *one.inputs), tuple(map(_for_several, one.taps)))


def _for_several(button: Tap) -> Tap:
    args = tuple(pair for pair in button.args if pair[0] != "character")
    return replace(button, command=_name_of(button.command), args=args)
