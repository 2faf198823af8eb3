"""Any file as records: for each card or monster, its cells by role."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sheets.imports import delimited, json_documents, limits, prose
from sheets.imports.cells import is_heading, is_total, one_line, public_text, secret_text
from sheets.imports.columns import (
    KEEP,
    SECRET,
    SKIP,
    ColumnRoles,
    Section,
    find_sections,
    grid_score,
    is_numeric,
)
from sheets.imports.markup import flatten_secrets
from sheets.imports.numbers import decimal_mark
from sheets.imports.result import GridRow, ImportResult, Location, quoted
from sheets.imports.text import decode
from sheets.imports.workbook import is_workbook, read_workbook

# Given the roles so far, fill in what the cells of columns without a known heading suggest.
Guess = Callable[[Section, list[str]], None]

_INDEX_HEADINGS = ("", "#", "no", "no.", "nr", "nr.", "id", "index", "unnamed: 0")
# "Twist: …" says more than its text alone, and "GM notes: …" does not.
_ONLY_SAYS_SECRET = re.compile(r"(?:secret|geheim|hidden|private|referee|[gd]m\b).*", re.IGNORECASE)


@dataclass
class Record:
    location: Location
    # The decimal separator of the file's numbers, if they show one.
    mark: str
    cells: dict[str, str] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    # Lines for its text, from columns that have no role of their own.
    kept: list[str] = field(default_factory=list)

    def keep(self, heading: str, text: str) -> None:
        self.kept.append(f"{heading.removesuffix(':')}: {text}" if heading else text)

    def add(self, role: str, heading: str, text: str) -> None:
        line = f"{heading.removesuffix(':')}: {text}" if heading else text
        self.cells[role] = f"{self.cells[role]}\n{line}" if role in self.cells else line

    def demote(self, role: str) -> None:
        """Keep as text a cell that cannot be what its column says."""
        self.keep(self.headings[role], self.cells.pop(role))

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.cells.get("text"), *self.kept]))


def read_records(
    data: bytes,
    roles: ColumnRoles,
    guess: Guess,
    chosen: Mapping[str, str],
    result: ImportResult[Any],
) -> list[Record]:
    limits.check_size(len(data))
    sections, gridded = _sections(data, roles, result)
    limits.check_rows(sum(len(row.filled) > 1 for section in sections for row in section.rows))
    known = any(section.header and roles.count_in(section.header) > 1 for section in sections)
    records: list[Record] = []
    for section in sections:
        if known and not (section.header and roles.count_in(section.header)):
            guessed = [SKIP] * len(section.headings)
        else:
            guessed = _guess_roles(section, roles, guess, result)
        mapped = section.map_columns(guessed, roles, chosen, result)
        start = (section.header or section.rows[0]).location
        if "name" in mapped:
            if section.header is None and len(mapped) > 1:
                result.warn(start, "There is no header, so check what each column was taken for.")
            records += _records(section, mapped, result, gridded=gridded)
        elif set(mapped) == {SKIP}:
            result.warn(start, "No column of the table that starts here is read.")
        else:
            result.block(start, "No column holds the names. Choose the one that does.")
    limits.check_rows(len(records))
    return records


def _sections(
    data: bytes, roles: ColumnRoles, result: ImportResult[Any]
) -> tuple[list[Section], bool]:
    """And whether they were written as a grid, which may have titles and categories among rows."""
    if is_workbook(data):
        sheets = read_workbook(data).values()
        return [section for rows in sheets for section in find_sections(rows, roles, result)], True
    text = decode(data)
    if json_documents.is_json(text):
        return json_documents.as_sections(json_documents.parse_documents(text)), False
    lines = delimited.text_lines(text)
    separator = delimited.best_separator(lines, lambda rows: grid_score(rows, roles))
    separator = separator or delimited.unspaced_separator(lines)
    if separator in (None, delimited.MARKDOWN):
        lines = delimited.text_lines(flatten_secrets(text))
    if separator is None:
        return prose.as_sections(lines, roles), False
    return find_sections(delimited.split(lines, separator), roles, result), True


def _guess_roles(
    section: Section, roles: ColumnRoles, guess: Guess, result: ImportResult[Any]
) -> list[str]:
    guessed = section.guess_roles(roles)
    for at, heading in enumerate(section.headings):
        values = section.values(at)
        if guessed[at] != KEEP or not values:
            continue
        counts = [[str(n) for n in range(first, first + len(values))] for first in (0, 1)]
        if at == 0 and heading.lower() in _INDEX_HEADINGS and values in counts:
            guessed[at] = SKIP
        elif "name" not in guessed and not all(map(is_numeric, values)):
            guessed[at] = "name"
            if heading and section.header:
                result.warn(section.header.location, f"{quoted(heading)} was taken for the names.")
    guess(section, guessed)
    return guessed


def _records(
    section: Section, mapped: list[str], result: ImportResult[Any], *, gridded: bool
) -> Iterator[Record]:
    textual = ("name", "text", SECRET, KEEP, SKIP)
    numeric = (at for at, role in enumerate(mapped) if role not in textual)
    mark = decimal_mark(cell for at in numeric for cell in section.values(at))
    width = len(section.header.cells) if section.header else len(mapped)
    full = [at for at, row in enumerate(section.rows) if len(row.filled) > 1]
    overflow_is_rare = sum(len(row.cells) > width for row in section.rows) * 2 < len(full)
    for at, row in enumerate(section.rows):
        record = _record(row, section.headings, mapped, mark)
        if "name" not in record.cells and not any(map(public_text, row.cells)):
            continue
        if gridded and len(row.filled) == 1:
            if is_heading(row.filled[0]):
                continue
            if full and (message := _skip_reason(section, at, full, mapped)):
                result.warn(row.location, f"{quoted(row.filled[0])} stands alone, so it {message}")
                continue
        name = record.cells["name"] = one_line(record.cells.get("name", ""))
        if overflow_is_rare and len(row.cells) > width:
            result.warn(
                row.location, "It has more cells than the header. The rest are kept secret."
            )
        if gridded and is_total(row.filled[0].strip("*")) and at in full[-1:] and at:
            result.warn(row.location, f"{quoted(row.filled[0])} was taken for a sum, and left out.")
        elif not name and record.cells.keys() - {"name", SECRET}:
            result.block(row.location, f"It has no name, only {quoted(' '.join(row.filled))}.")
        elif not name:
            result.warn(row.location, f"{quoted(' '.join(row.filled))} has no name: left out.")
        else:
            yield record


def _skip_reason(section: Section, at: int, full: list[int], mapped: list[str]) -> str:
    """A lone cell among fuller rows may be a remark, a category, or a record with only a name."""
    row = section.rows[at]
    text = row.filled[0]
    sentence = len(text) > 60 or (text.endswith((".", "!", "?")) and " " in text)
    apart = at > full[-1] and not section.rows[full[-1] + 1].cells
    if sentence or apart or mapped[row.cells.index(text)] != "name":
        return "was taken for a remark, and left out."
    # Among names with descriptions, a bare name is a record that needs no description.
    detailed = any(len(r.filled) > 2 or is_numeric(r.filled[-1]) for r in section.full_rows[:20])
    few = len(full) * 2 >= sum(bool(row.cells) for row in section.rows[:400])
    if at < full[-1] and few and (detailed or text.isupper()):
        return "was taken for a category. Fill in another of its cells to import it."
    return ""


def _record(row: GridRow, headings: list[str], mapped: list[str], mark: str) -> Record:
    record = Record(row.location, mark)
    for cell, heading, role in zip(row.cells, headings, mapped, strict=False):
        if role == SKIP or not cell:
            continue
        if secret := secret_text(cell):
            record.add(SECRET, "", secret)
        if not (text := public_text(cell)):
            continue
        if role == SECRET or (role == "text" and role in record.cells):
            record.add(role, "" if _ONLY_SAYS_SECRET.fullmatch(heading) else heading, text)
        elif role == KEEP or role in record.cells:
            record.keep(heading, text)
        else:
            record.cells[role], record.headings[role] = text, heading
    return record
