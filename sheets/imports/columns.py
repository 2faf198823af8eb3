"""Header detection, and the mapping of columns to roles."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sheets.imports.cells import one_line, public_text
from sheets.imports.result import ColumnMapping, GridRow, ImportResult, Location, quoted
from sheets.imports.text import normalize_text

KEEP = "keep"
SKIP = "skip"
SECRET = "secret"
_NUMERIC = re.compile(r"['$€£]?[-+−]?[0-9][-–—0-9.,/ ]*(?:[a-zA-Z]{1,4}\.?|[%+$€£])?")
_UNIT = re.compile(r"[(\[].*|[ /](?:in )?(?:gp|lbs?|kg)\b")
_FIRST_ROWS = 40


@dataclass(frozen=True)
class ColumnRole:
    """Something that a column can hold."""

    key: str
    label: str
    # Its usual headings, the likeliest first.
    names: tuple[str, ...] = ()
    # A regex that matches its other headings.
    pattern: str = ""
    # Several columns may hold it.
    repeats: bool = False
    # Among rows that start with numbers, one that starts with its heading is a new header.
    starts_section: bool = False


def heading_key(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter in "#%")


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


@dataclass(frozen=True)
class ColumnRoles:
    all: tuple[ColumnRole, ...]

    @cached_property
    def _by_name(self) -> Mapping[str, tuple[int, ColumnRole]]:
        names = [(rank, n, role) for role in self.all for rank, n in enumerate(role.names)]
        names.sort(key=lambda named: -named[0])
        return {heading_key(name): (rank, role) for rank, name, role in names}

    def match(self, heading: str) -> tuple[int, ColumnRole] | None:
        """The rank of the match (lower is better), and the role that the heading names."""
        if not heading or len(heading) > 60:
            return None
        heading = public_text(heading)
        if found := self._by_name.get(heading_key(heading)):
            return found
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading).lower()
        for role in self.all:
            if role.pattern and len(words.split()) < 5 and re.search(role.pattern, words):
                return 50, role
        return self._by_name.get(heading_key(_UNIT.sub("", words)))

    def count_in(self, row: GridRow) -> int:
        """How many roles a row names, if it could be a header at all."""
        if not row.is_header and any(is_numeric(cell) for cell in row.cells):
            return 0
        return len({found[1].key for cell in row.cells if (found := self.match(cell))})

    def assign(self, headings: Sequence[str]) -> list[str]:
        roles = [KEEP] * len(headings)
        matches = [(found, at) for at, text in enumerate(headings) if (found := self.match(text))]
        for (_, role), at in sorted(matches, key=lambda match: match[0][0]):
            if role.repeats or role.key not in roles:
                roles[at] = role.key
        return roles

    def choices(self) -> list[tuple[str, str]]:
        own = [(role.key, role.label) for role in self.all]
        return [*own, (KEEP, "Keep in the text"), (SKIP, "Leave out")]


@dataclass
class Section:
    """One table of a file: what stands above it, its header if it has one, and its rows."""

    above: list[GridRow]
    header: GridRow | None
    rows: list[GridRow] = field(default_factory=list)

    @cached_property
    def full_rows(self) -> list[GridRow]:
        return [row for row in self.rows if len(row.filled) > 1] or self.rows

    @cached_property
    def headings(self) -> list[str]:
        named = [one_line(public_text(cell)) for cell in self.header.cells] if self.header else []
        width = max((len(row.cells) for row in self.rows), default=0)
        return named + [""] * (width - len(named))

    def guess_roles(self, roles: ColumnRoles) -> list[str]:
        """What the headings say, except that a hidden column is secret."""
        hidden = self.full_rows[0].hidden if SECRET in dict(roles.choices()) else frozenset()
        named = roles.assign(["" if at in hidden else h for at, h in enumerate(self.headings)])
        return [SECRET if at in hidden else role for at, role in enumerate(named)]

    def values(self, at: int) -> list[str]:
        """What the first rows have in one column."""
        return [text for row in self.full_rows[:200] if (text := public_text(row.cell(at)))]

    def map_columns(
        self,
        guessed: list[str],
        roles: ColumnRoles,
        chosen: Mapping[str, str],
        result: ImportResult[Any],
    ) -> list[str]:
        """Let the referee's choices overrule the guesses, and list the columns for the preview."""
        allowed = dict(roles.choices())
        checksum = zlib.crc32(repr((self.headings, guessed, list(allowed))).encode())
        mapped = []
        for at, (heading, guess) in enumerate(zip(self.headings, guessed, strict=True)):
            key = f"{checksum:x}-{at + 1}"
            mapped.append(chosen[key] if chosen.get(key) in allowed else guess)
            if key not in result.columns and ((values := self.values(at)) or heading):
                sample = one_line(values[0])[:60] if values else ""
                label = heading[:60] or f"Column {at + 1}"
                result.columns[key] = ColumnMapping(key, label, sample, mapped[-1])
        return mapped


def sections_of(records: Mapping[int, Mapping[str, str]]) -> list[Section]:
    """Records by row number as one section whose headings are their keys, or as none."""
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    header = GridRow(Location(), tuple(map(normalize_text, keys)), is_header=True)
    rows = [GridRow(Location(at), tuple(r.get(k, "") for k in keys)) for at, r in records.items()]
    return [Section([], header, rows)] if rows else []


def find_sections(
    rows: list[GridRow], roles: ColumnRoles, result: ImportResult[Any]
) -> list[Section]:
    for row in rows:
        if row.warning:
            result.warn(row.location, row.warning)
    first = _first_header(rows, roles)
    sections = [Section([], None)]
    for at, row in enumerate(rows):
        if at == first or (at > (first or 0) and _starts_section(row, rows[at - 1], roles)):
            before = sections[-1]
            above: list[GridRow] = []
            while before.rows and _is_title(before.rows, above, every=at == first):
                above.insert(0, before.rows.pop())
            sections.append(Section([title for title in above if title.cells], row))
        else:
            sections[-1].rows.append(row)
    for section in sections:
        for row in section.above:
            if len(row.filled) > 2 and any(map(is_numeric, row.cells)):
                result.warn(row.location, f"{quoted(row.filled[0])} is above the header: left out.")
    return [section for section in sections if any(row.cells for row in section.rows)]


def _is_title(rows: list[GridRow], above: list[GridRow], *, every: bool) -> bool:
    """Whether the last of `rows` belongs to the header below it rather than the table above."""
    if every and sum(len(row.filled) > 1 for row in rows) < 6:
        return True
    return len(rows[-1].filled) < 2 and len(above) < _FIRST_ROWS


def _first_header(rows: list[GridRow], roles: ColumnRoles) -> int | None:
    start = [(at, row) for at, row in enumerate(rows[:_FIRST_ROWS]) if row.cells]
    if not start:
        return None
    for at, row in start:
        if row.is_header or (roles.count_in(row) > 1 and not _outranked(rows, at, roles)):
            return at
    widths = Counter(len(row.filled) for _, row in start)
    usual = max(widths, key=lambda width: (width > 1, widths[width], width))
    at, row = next((at, row) for at, row in start if len(row.filled) >= usual)
    below = [other for later, other in start if later > at and len(other.filled) > 1]
    numbers = any(
        row.cell(column) and below and all(is_numeric(other.cell(column)) for other in below)
        for column in range(len(row.cells))
    )
    textual = not any(re.match(r"[0-9]", cell) for cell in row.cells)
    return at if roles.count_in(row) or (numbers and textual) else None


def _outranked(rows: list[GridRow], at: int, roles: ColumnRoles) -> bool:
    """A row of settings may name two roles by chance, just above the header that names more."""
    below = next((row for row in rows[at + 1 : at + 4] if row.cells), None)
    return below is not None and roles.count_in(below) > roles.count_in(rows[at])


def _starts_section(row: GridRow, above: GridRow, roles: ColumnRoles) -> bool:
    if row.is_header or len(row.filled) < 2:
        return row.is_header
    named = roles.count_in(row)
    apart = len(above.filled) < 2
    first = roles.match(row.cells[0]) if named else None
    if first and first[1].starts_section and (apart or is_numeric(above.cells[0])):
        return True
    return named > 1 and (named == len(row.filled) or (apart and named * 2 >= len(row.filled)))


def grid_score(rows: list[GridRow], roles: ColumnRoles) -> float:
    """How much some rows look like a grid with these roles, for choosing a separator."""
    wide = [row for row in rows if len(row.cells) > 1]
    if not wide:
        return 0
    named = max(roles.count_in(row) for row in wide[:_FIRST_ROWS])
    share = len(wide) / len(rows)
    ruled = any(row.is_header for row in wide)
    if named > 1 or ruled:
        return 2 + named + share + ruled + (roles.count_in(rows[0]) == named)
    numeric = sum(any(map(is_numeric, row.cells)) for row in wide) / len(rows)
    # Commas in a list of sentences make rows wide too, but no cell of those is a number.
    cut_words = any(cell.count("(") != cell.count(")") for row in wide for cell in row.cells)
    return share + numeric if (numeric >= 0.5 or named) and not cut_words else 0
