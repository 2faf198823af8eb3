"""Any file as records: for each named thing, its cells under their roles."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sheets.imports import delimited, json_documents, limits, prose
from sheets.imports.cells import clean, is_heading, is_sum, one_line, secret_of
from sheets.imports.columns import (
    KEEP,
    SECRET,
    SKIP,
    Block,
    ColumnRoles,
    blocks_in,
    is_numeric,
    regularity,
)
from sheets.imports.numbers import decimal_mark
from sheets.imports.result import ImportResult, Line, Place, quoted
from sheets.imports.secret_text import with_comments_unbroken
from sheets.imports.text import decode
from sheets.imports.workbook import is_workbook, read_workbook

# Given the roles so far, fill in what the cells of columns without a known heading suggest.
Guess = Callable[[Block, list[str]], None]

_SERIALS = ("", "#", "no", "no.", "nr", "nr.", "id", "index", "unnamed: 0")
# "Twist: …" says more than its text alone, and "GM notes: …" does not.
_ONLY_SAYS_SECRET = re.compile(r"(?:secret|geheim|hidden|private|referee|[gd]m\b).*", re.IGNORECASE)


@dataclass
class Record:
    place: Place
    # The mark that the file's numbers use for decimals, if they show one.
    mark: str
    cells: dict[str, str] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    # Lines for the thing's text, from columns that have no role of their own.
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


def records_in(
    data: bytes,
    roles: ColumnRoles,
    guess: Guess,
    chosen: Mapping[str, str],
    reading: ImportResult[Any],
) -> list[Record]:
    limits.check_size(len(data))
    grids, gridded = _grids(data, roles)
    found = (blocks_in(grid, roles, reading) if gridded else _whole(grid) for grid in grids)
    blocks = [block for some in found for block in some]
    limits.refuse_rows(sum(len(row.filled) > 1 for block in blocks for row in block.rows))
    known = any(block.header and roles.named_in(block.header) > 1 for block in blocks)
    records: list[Record] = []
    for block in blocks:
        if known and not (block.header and roles.named_in(block.header)):
            guessed = [SKIP] * len(block.headings)
        else:
            guessed = _guessed(block, roles, guess, reading)
        settled = block.settle(guessed, roles, chosen, reading)
        start = (block.header or block.rows[0]).place
        if "name" in settled:
            if block.header is None and len(settled) > 1:
                reading.note(start, "There is no header, so check what each column was taken for.")
            records += _records(block, settled, reading, gridded=gridded)
        elif set(settled) == {SKIP}:
            reading.note(start, "No column of the table that starts here is read.")
        else:
            reading.block(start, "No column holds the names. Choose the one that does.")
    limits.refuse_rows(len(records))
    return records


def _grids(data: bytes, roles: ColumnRoles) -> tuple[list[list[Line]], bool]:
    """The grids, and whether they were written as such, with titles and categories among rows."""
    if is_workbook(data):
        return list(read_workbook(data).values()), True
    text = decode(data)
    if json_documents.is_json(text):
        return [json_documents.as_grid(json_documents.documents_in(text))], False
    lines = delimited.text_lines(text)
    separator = delimited.best_separator(lines, lambda rows: regularity(rows, roles))
    separator = separator or delimited.unspaced_separator(lines)
    if separator in (None, delimited.MARKDOWN):
        lines = delimited.text_lines(with_comments_unbroken(text))
    if separator is None:
        return [prose.as_grid(lines, roles)], False
    return [delimited.split(lines, separator)], True


def _whole(grid: list[Line]) -> list[Block]:
    return [Block([], grid[0], grid[1:])] if len(grid) > 1 else []


def _guessed(
    block: Block, roles: ColumnRoles, guess: Guess, reading: ImportResult[Any]
) -> list[str]:
    guessed = block.guessed(roles)
    for at, heading in enumerate(block.headings):
        values = block.values(at)
        if guessed[at] != KEEP or not values:
            continue
        counts = [[str(n) for n in range(first, first + len(values))] for first in (0, 1)]
        if at == 0 and heading.lower() in _SERIALS and values in counts:
            guessed[at] = SKIP
        elif "name" not in guessed and not all(map(is_numeric, values)):
            guessed[at] = "name"
            if heading and block.header:
                reading.note(block.header.place, f"{quoted(heading)} was taken for the names.")
    guess(block, guessed)
    return guessed


def _records(
    block: Block, settled: list[str], reading: ImportResult[Any], *, gridded: bool
) -> Iterator[Record]:
    wordy = ("name", "text", SECRET, KEEP, SKIP)
    numeric = (at for at, role in enumerate(settled) if role not in wordy)
    mark = decimal_mark(cell for at in numeric for cell in block.values(at))
    width = len(block.header.cells) if block.header else len(settled)
    full = [at for at, row in enumerate(block.rows) if len(row.filled) > 1]
    spilt = sum(len(row.cells) > width for row in block.rows) * 2 < len(full)
    for at, row in enumerate(block.rows):
        if not any(map(clean, row.cells)):
            continue
        if gridded and len(row.filled) == 1:
            if is_heading(row.filled[0]):
                continue
            if full and (cause := _why_no_thing(block, at, full, settled)):
                reading.note(row.place, f"{quoted(row.filled[0])} stands alone, so it {cause}")
                continue
        record = _record(row, block.headings, settled, mark)
        name = record.cells["name"] = one_line(record.cells.get("name", ""))
        if spilt and len(row.cells) > width:
            reading.note(row.place, "It has more cells than the header. The rest are kept secret.")
        if gridded and is_sum(row.filled[0].strip("*")) and at in full[-1:] and at:
            reading.note(row.place, f"{quoted(row.filled[0])} was taken for a sum, and left out.")
        elif not name and record.cells.keys() - {"name", SECRET}:
            reading.block(row.place, f"It has no name, only {quoted(' '.join(row.filled))}.")
        elif not name:
            reading.note(row.place, f"{quoted(' '.join(row.filled))} has no name: left out.")
        else:
            yield record


def _why_no_thing(block: Block, at: int, full: list[int], settled: list[str]) -> str:
    """A row of one cell among fuller ones may be a thing with only a name, or may not."""
    row = block.rows[at]
    text = row.filled[0]
    sentence = len(text) > 60 or (text.endswith((".", "!", "?")) and " " in text)
    apart = at > full[-1] and not block.rows[full[-1] + 1].cells
    if sentence or apart or settled[row.cells.index(text)] != "name":
        return "was taken for a remark, and left out."
    # Among names with descriptions, a bare name is just a thing that needs no describing.
    detailed = any(len(r.filled) > 2 or is_numeric(r.filled[-1]) for r in block.full_rows[:20])
    few = len(full) * 2 >= sum(bool(row.cells) for row in block.rows[:400])
    if at < full[-1] and few and (detailed or text.isupper()):
        return "was taken for a category. Fill in another of its cells to import it."
    return ""


def _record(row: Line, headings: list[str], settled: list[str], mark: str) -> Record:
    record = Record(row.place, mark)
    for cell, heading, role in zip(row.cells, headings, settled, strict=False):
        if role == SKIP or not cell:
            continue
        if secret := secret_of(cell):
            record.add(SECRET, "", secret)
        if not (text := clean(cell)):
            continue
        if role == SECRET or (role == "text" and role in record.cells):
            record.add(role, "" if _ONLY_SAYS_SECRET.fullmatch(heading) else heading, text)
        elif role == KEEP or role in record.cells:
            record.keep(heading, text)
        else:
            record.cells[role], record.headings[role] = text, heading
    return record
