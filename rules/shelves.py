"""`FieldSpec`, which says how a form asks for a field, and `Shelf`, one section of the library."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Generic, Protocol, TypeVar

from rules.codec import Codec

T = TypeVar("T")


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


@dataclass(frozen=True)
class FieldSpec:
    """How a form asks for a dataclass field: `Annotated[int, FieldSpec("Speed"), Field(ge=0)]`.

    The field's type picks the control: `bool`, `int`, `str`, a `Literal` (each may be optional),
    a tuple of `str` or of a `Literal`, another dataclass, or a tuple of dataclasses, which becomes
    rows that can be added and removed. A field without one is kept as it is and never shown.
    """

    label: str
    hint: str = ""
    # Words for a Literal's values, as (value, label).
    labels: tuple[tuple[str, str], ...] = ()
    # The value is the id of something on the shelf with this key.
    shelf: str = ""
    # It is not saved until something from that shelf is picked.
    required: bool = False
    lines: bool = False
    # Fields with the same group stand together under that heading, folded until one is set.
    group: str = ""
    # Shown only while a sibling field has one of some values: ("kind", ("heal", "damage")).
    when: tuple[str, tuple[str, ...]] | None = None
    # What one of its rows is called, where the name of the rows' dataclass will not do.
    row: str = ""
    # In a game's design: it holds the name of a row of this list, such as "rolls".
    names: str = ""


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """One kind of thing in a campaign's library. Each thing is a dataclass with a `name`."""

    key: str
    label: str
    one: str
    codec: Codec[T]
    # One line about a thing, for lists.
    summary: Callable[[T], str]
    # What a new campaign starts with, by id. An id is unique within the shelf, is made of letters,
    # digits, "-" and "_", and is not "new".
    starters: Callable[[], Mapping[str, T]] = dict
    # Players can neither read a secret shelf nor learn what is on it.
    secret: bool = False
    # Players may propose things for this shelf, which count once the referee accepts them.
    proposals: bool = False
    # What the form for a new thing starts with, by field, in place of the dataclass's defaults.
    initial: tuple[tuple[str, str | int | bool], ...] = ()


def stocked_shelf(
    package: str,
    key: str,
    label: str,
    one: str,
    kind: type[T],
    summary: Callable[[T], str] = str,
    *,
    secret: bool = False,
    proposals: bool = False,
) -> Shelf[T]:
    """A shelf whose starters are in the package's `starter/<key>.toml`."""
    codec = Codec(kind)

    @cache
    def starters() -> Mapping[str, T]:
        things = read_toml(package, f"starter/{key}.toml")
        return {name: codec.load(thing) for name, thing in things.items()}

    return Shelf(key, label, one, codec, summary, starters, secret, proposals)


def read_toml(package: str, path: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(path).read_text(encoding="utf-8"))
