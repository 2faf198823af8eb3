"""What a dataclass asks for, read from its annotations."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from rules.shelves import FieldSpec

Data = Mapping[str, JsonValue]
Kind = Literal["tick", "number", "text", "one", "pick", "words", "many", "picks", "part", "rows"]
# For a list whose dataclass sets no limit of its own.
MAX_IN_A_LIST = 200


@dataclass(frozen=True, eq=False)
class FormField:
    """One field that a form asks for. `pick` and `picks` hold the ids of things on a shelf."""

    name: str
    ask: FieldSpec
    kind: Kind
    optional: bool = False
    # The bounds of a number. For a text, `high` is its greatest length.
    low: int | None = None
    high: int | None = None
    most: int = MAX_IN_A_LIST
    values: tuple[JsonValue, ...] = ()
    inner: "FormSchema | None" = None

    @property
    def shape(self) -> "FormSchema":
        assert self.inner, f"{self.name} holds no dataclass"
        return self.inner

    @property
    def row_name(self) -> str:
        return self.ask.row or re.sub(r"\B([A-Z])", r" \1", self.shape.type.__name__).lower()

    def label_of(self, value: JsonValue) -> str:
        plain = as_form_value(value).replace("_", " ")
        labels = {"true": "Yes", "false": "No"} if isinstance(value, bool) else {}
        return (labels | dict(self.ask.labels)).get(
            as_form_value(value), plain[:1].upper() + plain[1:]
        )

    def names_any(self, shelves: Container[str]) -> bool:
        inner = self.inner.slots if self.inner else ()
        return self.ask.shelf in shelves or any(slot.names_any(shelves) for slot in inner)

    def rows_in(self, value: JsonValue) -> list[Data]:
        return [row for row in as_list(value) if isinstance(row, dict)]


@dataclass(frozen=True, eq=False)
class FormSchema:
    type: type
    slots: tuple[FormField, ...]
    # The default of each field that has one, asked for or not.
    blank: Data

    def slot(self, name: str) -> FormField | None:
        return next((slot for slot in self.slots if slot.name == name), None)

    def applies(self, slot: FormField, data: Data) -> bool:
        """Whether its `when` holds, and that of the field which it depends on."""
        if slot.ask.when is None:
            return True
        name, wanted = slot.ask.when
        sibling = self.slot(name)
        held = any(as_form_value(value) in wanted for value in as_list(data.get(name)))
        return held and (sibling is None or self.applies(sibling, data))

    def is_set(self, slot: FormField, data: Data) -> bool:
        return data.get(slot.name) != self.blank.get(slot.name)


def as_form_value(value: JsonValue) -> str:
    """A single value as a form holds it."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def as_list(value: JsonValue) -> list[JsonValue]:
    return value if isinstance(value, list) else [] if value is None else [value]


@cache
def schema_of(kind: type, unseen: frozenset[str] = frozenset()) -> FormSchema:
    """Fields that name something on an `unseen` shelf are left out, as if they had no spec."""
    slots = tuple(
        _form_field(name, ask, hint, unseen)
        for name, ask, hint in specs_of(kind)
        if ask and ask.shelf not in unseen
    )
    return FormSchema(kind, slots, to_jsonable_python(dict(_defaults(kind))))


@cache
def specs_of(kind: type) -> tuple[tuple[str, FieldSpec | None, object], ...]:
    """Each field's name, its `FieldSpec` if it has one, and its type."""
    hints = get_type_hints(kind, include_extras=True)
    found = []
    for field in fields(kind):
        notes = _unwrap(hints[field.name])[1]
        ask = next((note for note in notes if isinstance(note, FieldSpec)), None)
        found.append((field.name, ask, hints[field.name]))
    return tuple(found)


def _defaults(kind: type) -> Iterator[tuple[str, object]]:
    for field in fields(kind):
        if field.default is not MISSING:
            yield field.name, field.default
        elif field.default_factory is not MISSING:
            yield field.name, field.default_factory()


def _unwrap(hint: object) -> tuple[Any, list[object], bool]:
    """The bare type, whatever annotates it, and whether it may be None."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        bare, notes, optional = _unwrap(args[0])
        for note in args[1:]:
            notes += getattr(note, "metadata", [note])
        return bare, notes, optional
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        bare, notes, _ = _unwrap(next(arg for arg in args if arg is not NoneType))
        return bare, notes, True
    return hint, [], False


def _bound(notes: list[object], name: str, strict: str = "", step: int = 0) -> int | None:
    for note in reversed(notes):
        for attribute, shift in ((name, 0), (strict, step)):
            if isinstance(bound := getattr(note, attribute, None), int):
                return bound + shift
    return None


def _form_field(name: str, ask: FieldSpec, hint: object, unseen: frozenset[str]) -> FormField:
    bare, notes, optional = _unwrap(hint)
    slot = FormField(name, ask, "text", optional)
    several = get_origin(bare) is tuple
    if several:
        bare = _unwrap(get_args(bare)[0])[0]
        slot = replace(slot, most=_bound(notes, "max_length") or MAX_IN_A_LIST)

    if isinstance(bare, type) and is_dataclass(bare):
        kind: Kind = "rows" if several else "part"
        return replace(
            slot, kind=kind, most=slot.most if several else 1, inner=schema_of(bare, unseen)
        )
    if get_origin(bare) is Literal:
        return replace(slot, kind="many" if several else "one", values=get_args(bare))
    if bare is str and ask.shelf:
        return replace(slot, kind="picks" if several else "pick")
    if bare is str:
        return replace(slot, kind="words" if several else "text", high=_bound(notes, "max_length"))
    if bare is bool and not several:
        return replace(slot, kind="one" if optional else "tick", values=(True, False))
    if bare is int and not several:
        low, high = _bound(notes, "ge", "gt", 1), _bound(notes, "le", "lt", -1)
        return replace(slot, kind="number", low=low, high=high)
    raise TypeError(f"No form can ask for {name}, which is a {hint}.")
