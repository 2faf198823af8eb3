"""A form's fields, read from the `FieldSpec` on each argument of a move."""

from collections.abc import Iterator
from typing import Literal

from rules.controls import Choice, Input
from rules.moves import Args
from rules.shelves import FieldSpec

_CACHE: dict[type[Args], tuple[Input, ...]] = {}


def inputs_of(args: type[Args]) -> tuple[Input, ...]:
    """An argument without a `FieldSpec` has no field. One whose spec has a group is folded away."""
    if args not in _CACHE:
        _CACHE[args] = tuple(_inputs(args))
    return _CACHE[args]


def _inputs(args: type[Args]) -> Iterator[Input]:
    schemas = args.model_json_schema()["properties"]
    for name, info in args.model_fields.items():
        ask = next((note for note in info.metadata if isinstance(note, FieldSpec)), None)
        if ask is None:
            continue
        schema = schemas[name].get("anyOf", [schemas[name]])[0]
        default = None if info.is_required() else info.default
        yield Input(
            name,
            ask.label,
            _kind(ask, schema["type"]),
            "" if default is None else str(default),
            tuple(Choice(*pair) for pair in ask.labels),
            low=schema.get("minimum"),
            high=schema.get("maximum"),
            hint=ask.hint,
            required=info.is_required(),
            folded=bool(ask.group),
        )


def _kind(ask: FieldSpec, of: str) -> Literal["one", "tick", "number", "lines", "text"]:
    if ask.labels:
        return "one"
    if of == "string":
        return "lines" if ask.lines else "text"
    return "tick" if of == "boolean" else "number"
