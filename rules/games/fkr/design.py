"""What a referee designs: a world, the fields of a sheet, and named rolls.

Any design loads, however unfinished, so that none can lock a table out. `validation.py` says
what a save must refuse.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from rules.games.fkr.handles import handle
from rules.shelves import FieldSpec
from rules.words import counted

MAX_FIELDS, MAX_ROLLS, MAX_BANDS, MAX_TAGS = 24, 12, 7, 20
# Fields that one campaign may have had, on the sheet or off it. None is ever forgotten.
MAX_KNOWN = 240
_MAX_FORMER_NAMES = 240
_MAX_STEM_LENGTH = 40

Kind = Literal["text", "number", "pips", "track", "tags"]
# The least and the most that a field can hold.
RANGES = {"number": (-9999, 9999), "pips": (0, 5), "track": (0, 60)}
Label = Annotated[str, Field(max_length=60)]
Formula = Annotated[str, Field(max_length=200)]
Key = Annotated[str, Field(max_length=64)]


@dataclass(frozen=True)
class SheetField:
    name: Annotated[Label, FieldSpec("Field name")] = ""
    kind: Annotated[
        Kind,
        FieldSpec(
            "Kind",
            labels=(
                ("text", "Text: a line or a paragraph"),
                ("number", "Number"),
                ("pips", "Pips: a score from 0 to 5"),
                ("track", "Track: boxes that empty"),
                ("tags", "Tags: a list of short words"),
            ),
        ),
    ] = "number"
    start: Annotated[
        Formula,
        FieldSpec(
            "Starts at",
            "A number, dice such as 3d6, or a sum such as @might + 2. A track starts full.",
            when=("kind", tuple(RANGES)),
        ),
    ] = ""
    ideas: Annotated[
        str,
        Field(max_length=1200),
        FieldSpec(
            "Suggestions",
            "One on each line. What a new character leaves empty is picked from these.",
            lines=True,
            when=("kind", ("text", "tags")),
        ),
    ] = ""
    picks: Annotated[
        int,
        Field(ge=0, le=MAX_TAGS),
        FieldSpec(
            "How many to start with", "The rest can be added in a tap.", when=("kind", ("tags",))
        ),
    ] = 0
    at_hand: Annotated[
        bool,
        FieldSpec(
            "Show it to the whole table",
            "It shows beside the name, and players see such tags on a foe. Right for harm.",
        ),
    ] = False
    # The key of its value on a sheet. It is stable across changes of name, kind or position.
    id: Key = ""

    @property
    def counts(self) -> bool:
        return self.kind in RANGES

    @property
    def handles(self) -> tuple[str, ...]:
        """What dice may call it. A track also has a name for its length."""
        own = handle(self.name)
        return (own, f"max_{own}")[: self.counts + (self.kind == "track")]

    @property
    def suggestions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(str.strip, self.ideas.splitlines()))))

    @property
    def summary(self) -> str:
        if self.counts:
            return f"{self.kind.capitalize()}, from {self.start or 0} · @{handle(self.name)}"
        ideas = f", {counted(len(self.suggestions), 'idea')}" if self.suggestions else ""
        return f"{self.kind.capitalize()}{ideas}"


@dataclass(frozen=True)
class Band:
    name: Annotated[Label, FieldSpec("Outcome")] = ""
    low: Annotated[
        int | None, Field(ge=-9999, le=9999), FieldSpec("From", "Leave the lowest empty.")
    ] = None
    words: Annotated[str, Field(max_length=300), FieldSpec("What it means")] = ""
    passes: Annotated[bool, FieldSpec("Counts as a success")] = False

    @property
    def summary(self) -> str:
        start = "The lowest" if self.low is None else f"From {self.low}".replace("-", "−")
        return f"{start}, a success" if self.passes else start


@dataclass(frozen=True)
class NamedRoll:
    name: Annotated[Label, FieldSpec("Roll name")] = ""
    dice: Annotated[
        Formula,
        FieldSpec("Dice", "Such as 2d6 + @might, or (@might)d6>=5 to count fives and sixes."),
    ] = "2d6"
    reading: Annotated[
        Literal["bands", "reach", "under", "opposed"],
        FieldSpec(
            "How it is read",
            labels=(
                ("bands", "By outcomes"),
                ("reach", "Target or more"),
                ("under", "Target or less"),
                ("opposed", "Against an opponent"),
            ),
        ),
    ] = "reach"
    target: Annotated[
        Formula,
        FieldSpec(
            "Target", "A number, or a sum such as @might.", when=("reading", ("reach", "under"))
        ),
    ] = "7"
    against: Annotated[
        Formula,
        FieldSpec(
            "The opponent’s dice",
            "Fields here are read from the opponent’s sheet.",
            when=("reading", ("opposed",)),
        ),
    ] = "2d6"
    bands: Annotated[
        tuple[Band, ...],
        Field(max_length=MAX_BANDS),
        FieldSpec(
            "Outcomes",
            "Each runs up to the next. Against an opponent they are optional, and read your lead.",
            when=("reading", ("bands", "opposed")),
            row="outcome",
        ),
    ] = ()
    id: Key = ""

    @property
    def summary(self) -> str:
        return {
            "bands": f"{self.dice}, {counted(len(self.bands), 'outcome')}",
            "reach": f"{self.dice}, needing {self.target} or more",
            "under": f"{self.dice}, needing {self.target} or less",
            "opposed": f"{self.dice} against {self.against}",
        }[self.reading]


@dataclass(frozen=True)
class Design:
    name: Annotated[Label, FieldSpec("The game’s name")] = ""
    world: Annotated[
        str,
        Field(max_length=5000),
        FieldSpec("The world", "What everyone knows about it. Players read this.", lines=True),
    ] = ""
    fields: Annotated[
        tuple[SheetField, ...], Field(max_length=MAX_FIELDS), FieldSpec("The sheet", row="field")
    ] = ()
    rolls: Annotated[
        tuple[NamedRoll, ...],
        Field(max_length=MAX_ROLLS),
        FieldSpec("The rolls", "The first stays under each player’s thumb.", row="roll"),
    ] = ()
    # Each field that the sheet has or has had, so that a removed one can come back.
    known: tuple[SheetField, ...] = ()
    # The id of a renamed field, with the handle that it had.
    former_names: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        fields = _with_ids(self.fields, self.known)
        names = {field.id: field.name for field in fields}
        known = (*fields, *(field for field in self.known if field.id not in names))
        renamed = (old for old in self.known if names.get(old.id, old.name) != old.name)
        former = dict.fromkeys((*((f.id, handle(f.name)) for f in renamed), *self.former_names))
        object.__setattr__(self, "fields", fields)
        object.__setattr__(self, "rolls", _with_ids(self.rolls, ()))
        object.__setattr__(self, "known", known)
        object.__setattr__(self, "former_names", tuple(former)[:_MAX_FORMER_NAMES])

    def once_called(self, key: str, name: str) -> bool:
        """Whether the field with this id had that name. An id is made from the first name."""
        return key == handle(name) or (key, handle(name)) in self.former_names


Part = TypeVar("Part", SheetField, NamedRoll)


def _with_ids(parts: tuple[Part, ...], known: Iterable[Part]) -> tuple[Part, ...]:
    """A part without an id reuses that of a removed part of the same name, or gets a new one."""
    names = {part.id: handle(part.name) for part in known}
    claimed = {part.id for part in parts}
    found: dict[str, Part] = {}
    for part in parts:
        key = part.id
        if not key or key in found or key != handle(key):
            name = handle(part.name)
            stem = name[:_MAX_STEM_LENGTH] or "unnamed"
            namesakes = (old for old in names if names[old] == name)
            unused = chain([stem], (f"{stem}_{number}" for number in count(2)))
            keys = chain(namesakes, (new for new in unused if new not in names))
            key = next(key for key in keys if key not in claimed)
            claimed.add(key)
        found[key] = replace(part, id=key)
    return tuple(found.values())
