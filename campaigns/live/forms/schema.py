"""The schema of a form, read from a dataclass's annotations."""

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
    spec: FieldSpec
    kind: Kind
    optional: bool = False
    # The bounds of a number. For a text, `high` is its greatest length.
    low: int | None = None
    high: int | None = None
    max_items: int = 1
    values: tuple[JsonValue, ...] = ()
    inner: "FormSchema | None" = None

    @property
    def row_schema(self) -> "FormSchema":
        assert self.inner, f"{self.name} holds no dataclass"
        return self.inner

    @property
    def row_name(self) -> str:
        return self.spec.row or re.sub(r"\B([A-Z])", r" \1", self.row_schema.type.__name__).lower()

    def label_of(self, value: JsonValue) -> str:
        key = as_form_value(value)
        plain = key.replace("_", " ")
        labels = {"true": "Yes", "false": "No"} if isinstance(value, bool) else {}
        return (labels | dict(self.spec.labels)).get(key, plain[:1].upper() + plain[1:])

    def names_any(self, shelves: Container[str]) -> bool:
        inner = self.inner.fields if self.inner else ()
        return self.spec.shelf in shelves or any(field.names_any(shelves) for field in inner)

    def rows_in(self, value: JsonValue) -> list[Data]:
        return [row for row in as_list(value) if isinstance(row, dict)]


@dataclass(frozen=True, eq=False)
class FormSchema:
    type: type
    fields: tuple[FormField, ...]
    # The default of each field that has one, asked for or not.
    blank: Data

    def field(self, name: str) -> FormField | None:
        return next((field for field in self.fields if field.name == name), None)

    def applies(self, field: FormField, data: Data) -> bool:
        """Whether its `when` holds, and that of the field which it depends on."""
        if field.spec.when is None:
            return True
        name, wanted = field.spec.when
        sibling = self.field(name)
        held = any(as_form_value(value) in wanted for value in as_list(data.get(name)))
        return held and (sibling is None or self.applies(sibling, data))

    def is_set(self, field: FormField, data: Data) -> bool:
        return data.get(field.name) != self.blank.get(field.name)


def as_form_value(value: JsonValue) -> str:
    """A single value as a form holds it."""
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def as_list(value: JsonValue) -> list[JsonValue]:
    return value if isinstance(value, list) else [] if value is None else [value]


@cache
def schema_of(kind: type, hidden_shelves: frozenset[str] = frozenset()) -> FormSchema:
    """Fields that name something on a hidden shelf are left out, as if they had no spec."""
    form_fields = tuple(
        _form_field(name, spec, hint, hidden_shelves)
        for name, spec, hint in specs_of(kind)
        if spec.shelf not in hidden_shelves
    )
    return FormSchema(kind, form_fields, to_jsonable_python(dict(_defaults(kind))))


@cache
def specs_of(kind: type) -> tuple[tuple[str, FieldSpec, object], ...]:
    """The name, `FieldSpec` and type of each field that has a spec."""
    hints = get_type_hints(kind, include_extras=True)
    found = []
    for name, hint in ((field.name, hints[field.name]) for field in fields(kind)):
        if spec := next((one for one in _unwrap(hint)[1] if isinstance(one, FieldSpec)), None):
            found.append((name, spec, hint))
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
        bare, metadata, optional = _unwrap(args[0])
        for annotation in args[1:]:
            metadata += getattr(annotation, "metadata", [annotation])
        return bare, metadata, optional
    if origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
        bare, metadata, _ = _unwrap(next(arg for arg in args if arg is not NoneType))
        return bare, metadata, True
    return hint, [], False


def _bound(metadata: list[object], name: str, strict: str = "", step: int = 0) -> int | None:
    for annotation in reversed(metadata):
        for attribute, shift in ((name, 0), (strict, step)):
            if isinstance(bound := getattr(annotation, attribute, None), int):
                return bound + shift
    return None


def _form_field(name: str, spec: FieldSpec, hint: object, hidden: frozenset[str]) -> FormField:
    bare, metadata, optional = _unwrap(hint)
    field = FormField(name, spec, "text", optional)
    several, max_length = get_origin(bare) is tuple, _bound(metadata, "max_length")
    if several:
        bare = _unwrap(get_args(bare)[0])[0]
        field = replace(field, max_items=max_length or MAX_IN_A_LIST)

    if isinstance(bare, type) and is_dataclass(bare):
        kind: Kind = "rows" if several else "part"
        return replace(field, kind=kind, inner=schema_of(bare, hidden))
    if get_origin(bare) is Literal:
        return replace(field, kind="many" if several else "one", values=get_args(bare))
    if bare is str and spec.shelf:
        return replace(field, kind="picks" if several else "pick")
    if bare is str:
        return replace(field, kind="words" if several else "text", high=max_length)
    if bare is bool and not several:
        return replace(field, kind="one" if optional else "tick", values=(True, False))
    if bare is int and not several:
        low, high = _bound(metadata, "ge", "gt", 1), _bound(metadata, "le", "lt", -1)
        return replace(field, kind="number", low=low, high=high)
    raise TypeError(f"No form can ask for {name}, which is a {hint}.")
