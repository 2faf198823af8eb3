"""What is written on a sheet, and how it reads under today's design.

A change of design never touches a sheet. Writing is filed under a field's id, and is put into the
field's present kind only as it is read.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.games.fkr.design import RANGES, Design, SheetField
from rules.games.fkr.formulas import fixed, read
from rules.games.fkr.handles import mentions
from rules.refusal import Refusal


@dataclass(frozen=True)
class Writing:
    """Words and a number are both kept, since neither can always be turned into the other."""

    latest: Literal["words", "number"] = "words"
    words: str = ""
    number: int | None = None
    # The length of a track.
    most: int | None = None

    @property
    def hides_words(self) -> bool:
        return bool(self.words) and whole_number(self.words) is None


@dataclass(frozen=True)
class Sheet:
    written: Mapping[str, Writing] = field(default_factory=dict)

    def at(self, part: SheetField) -> Writing:
        return self.written.get(part.id, Writing())

    def text(self, part: SheetField) -> str:
        held = self.at(part)
        return held.words if held.latest != "number" or held.hides_words else str(held.number)

    def tags(self, part: SheetField) -> tuple[str, ...]:
        return split(self.text(part))

    def number(self, part: SheetField) -> int | None:
        held = self.at(part)
        number = None if held.latest == "number" else whole_number(held.words)
        return held.number if number is None else number

    def with_text(self, part: SheetField, text: str) -> "Sheet":
        return self._with(part, replace(self.at(part), latest="words", words=text))

    def with_tags(self, part: SheetField, tags: tuple[str, ...]) -> "Sheet":
        return self.with_text(part, ", ".join(tags))

    def with_number(self, part: SheetField, number: int, most: int | None = None) -> "Sheet":
        held = self.at(part)
        most = most if part.kind == "track" else held.most
        return self._with(part, replace(held, latest="number", number=number, most=most))

    def _with(self, part: SheetField, writing: Writing) -> "Sheet":
        return Sheet({**self.written, part.id: writing})


def split(text: str) -> tuple[str, ...]:
    tags = (" ".join(tag.split()) for tag in re.split("[,\n]", text))
    return tuple({tag.casefold(): tag for tag in tags if tag}.values())


def whole_number(text: str) -> int | None:
    text = text.replace("−", "-")
    return int(text) if re.fullmatch("[-+]?[0-9]{1,9}", text) else None


def within(part: SheetField, number: int) -> int:
    low, high = RANGES[part.kind]
    return max(low, min(high, number))


def counted_fields(design: Design) -> list[SheetField]:
    """In the order that they are worked out: those that start from other fields come last."""
    counted = (part for part in design.fields if part.counts)
    return sorted(counted, key=lambda part: bool(mentions(part.start)))


def values_of(design: Design, sheet: Sheet) -> dict[str, int]:
    """By handle. A field that was added later has its start, unless that waits to be rolled."""
    values: dict[str, int] = {}
    for part in counted_fields(design):
        number = sheet.number(part)
        if number is None:
            number = _unrolled_start(part, values)
        if number is not None:
            most = max(number, sheet.at(part).most or 0)
            values.update(zip(part.handles, (number, most), strict=False))
    return values


def _unrolled_start(part: SheetField, values: Mapping[str, int]) -> int | None:
    try:
        number = fixed(read(part.start or "0", values))
    except Refusal:
        return None
    return None if number is None else within(part, number)


def spelled(design: Design, sheet: Sheet, part: SheetField) -> str:
    if not part.counts:
        return sheet.text(part)
    values = values_of(design, sheet)
    return " of ".join(str(values[name]) for name in part.handles if name in values)
