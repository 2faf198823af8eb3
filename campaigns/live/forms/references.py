"""References from one thing in a library to another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass

from campaigns.live.forms.schema import specs_of

Shelves = Mapping[str, Mapping[str, object]]


@dataclass(frozen=True)
class Reference:
    # The dotted path to the field that holds it.
    path: str
    shelf: str
    id: str


def name_of(thing: object) -> str:
    return str(vars(thing)["name"])


def nested_dataclasses(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Every dataclass within `value`, itself included, with the dotted path to it."""
    if isinstance(value, tuple):
        for at, item in enumerate(value):
            yield from nested_dataclasses(item, f"{path}.{at}")
    elif is_dataclass(value):
        yield path, value
        for field in fields(value):
            held = getattr(value, field.name)
            if not isinstance(held, str | int):
                yield from nested_dataclasses(held, f"{path}.{field.name}")


def references(value: object) -> Iterator[Reference]:
    """Every id in a `FieldSpec(shelf=…)` field, however deep in `value`."""
    for path, instance in nested_dataclasses(value):
        kind: type = type(instance)
        for name, spec, _ in specs_of(kind):
            if spec.shelf:
                held = getattr(instance, name)
                ids = held if isinstance(held, tuple) else (held,)
                yield from (Reference(f"{path}.{name}", spec.shelf, key) for key in ids if key)


def missing_picks(value: object) -> Iterator[str]:
    """The dotted path to every required field that names nothing."""
    for path, instance in nested_dataclasses(value):
        kind: type = type(instance)
        for name, spec, _ in specs_of(kind):
            if spec.required and not getattr(instance, name):
                yield f"{path}.{name}"


def refers_to(value: object, shelf: str, key: str) -> bool:
    return any((found.shelf, found.id) == (shelf, key) for found in references(value))


def users_of(library: Shelves, shelf: str, key: str) -> list[tuple[str, str]]:
    """The shelf and id of every other thing that names this one."""
    return [
        (other_shelf, other)
        for other_shelf in sorted(library)
        for other, thing in library[other_shelf].items()
        if (other_shelf, other) != (shelf, key) and refers_to(thing, shelf, key)
    ]
