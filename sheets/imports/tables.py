"""Reading random tables from whatever they came in."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.random_tables.table import RandomTable
from sheets.imports import delimited, foundry, json_documents, limits
from sheets.imports.cells import clean
from sheets.imports.columns import Block, blocks_in
from sheets.imports.ranges import read_range
from sheets.imports.result import ImportResult, Line
from sheets.imports.secret_text import with_comments_unbroken
from sheets.imports.table_drafts import Draft, finish
from sheets.imports.table_grids import ROLES, drafts_of_block
from sheets.imports.table_lines import drafts_of_lines, numbered
from sheets.imports.text import decode, normalize_text
from sheets.imports.workbook import is_workbook, read_workbook

UNNAMED = "Imported table"

_PAIR = re.compile(r"([0-9]{1,6}),([0-9]{1,6})[ :.]")


def read_tables(
    data: bytes, chosen: Mapping[str, str] | None = None, name: str = ""
) -> ImportResult[RandomTable]:
    """`name` is for a table that the file does not name."""
    limits.check_size(len(data))
    reading = ImportResult[RandomTable]()
    drafts = [draft for draft in _drafts(data, chosen or {}, reading) if draft.entries]
    return _finished((replace(d, name=d.name or name or UNNAMED) for d in drafts), reading)


def read_editor_text(
    lines: str, *, name: str, dice: str = "", notes: str = ""
) -> ImportResult[RandomTable]:
    """One table, from the editor. Lines that are all results are never taken for anything else."""
    limits.check_size(len(lines))
    reading = ImportResult[RandomTable]()
    typed = delimited.text_lines(normalize_text(lines))
    filled = [line for line in typed if line.strip()]
    first = filled[0] if filled else ""
    pasted = json_documents.is_json(first + "".join(filled[1:2])) and first.lstrip()[0] == "{"
    pasted = pasted or (_separator(typed) is not None and ": " not in first and "x " not in first)
    headed = not numbered(first) and sum(bool(numbered(line)) for line in filled) > len(filled) / 2
    if pasted or headed:
        drafts = [d for d in _drafts(normalize_text(lines).encode(), {}, reading) if d.entries]
    else:
        drafts = drafts_of_lines(typed, reading, titles=False)
    if len(drafts) > 1:
        cause = "A second table starts here. Bring several at once on the Import page."
        reading.block(drafts[1].entries[0].place, cause)
    named = (Draft(name or d.name, dice or d.dice, notes or d.notes, d.entries) for d in drafts[:1])
    return _finished(named, reading)


def _finished(
    drafts: Iterable[Draft], reading: ImportResult[RandomTable]
) -> ImportResult[RandomTable]:
    every = list(drafts)
    spans = (len(e.range.spans) if e.range else 1 for draft in every for e in draft.entries)
    limits.refuse_rows(sum(spans))
    for draft in every:
        finish(draft, reading)
    return reading


def _drafts(
    data: bytes, chosen: Mapping[str, str], reading: ImportResult[RandomTable]
) -> Iterator[Draft]:
    if is_workbook(data):
        yield from _of_workbook(data, chosen, reading)
        return
    text = decode(data)
    if json_documents.is_json(text):
        found = json_documents.documents_in(text)
        if any(map(foundry.is_roll_table, found)):
            yield from foundry.drafts_of_documents(found, reading)
        else:
            header, *rows = json_documents.as_grid(found)
            yield from drafts_of_block(Block([], header, rows), chosen, reading) if rows else ()
        return
    lines = delimited.text_lines(text)
    if (separator := _separator(lines)) in (None, delimited.MARKDOWN):
        lines = delimited.text_lines(with_comments_unbroken(text))
    if separator:
        yield from _of_grid(delimited.split(lines, separator), chosen, reading)
    else:
        yield from drafts_of_lines([_unquoted(line) for line in lines], reading)


def _of_workbook(
    data: bytes, chosen: Mapping[str, str], reading: ImportResult[RandomTable]
) -> Iterator[Draft]:
    sheets = read_workbook(data)
    for title, rows in sheets.items():
        filled = [row for row in rows if row.cells]
        tabular = any(ROLES.named_in(row) > 1 or read_range(row.cells[0]) for row in filled[:40])
        if len(sheets) > 1 and filled and not tabular and len(filled) < 4:
            reading.note(filled[0].place, "This sheet holds no table, and is left out.")
            continue
        named = "" if title.lower().startswith(("sheet", "tabelle", "feuil")) else title
        for draft in _of_grid(rows, chosen, reading):
            yield replace(draft, name=draft.name or named)


def _of_grid(
    rows: list[Line], chosen: Mapping[str, str], reading: ImportResult[RandomTable]
) -> Iterator[Draft]:
    if all(len(row.filled) < 2 for row in rows):
        lines = [""] * (rows[-1].place.row if rows else 0)
        for row in rows:
            lines[row.place.row - 1] = " ".join("".join(row.cells).split("\n"))
            if row.trouble:
                reading.note(row.place, row.trouble)
        yield from drafts_of_lines(lines, reading)
        return
    for block in blocks_in(rows, ROLES, reading):
        yield from drafts_of_block(block, chosen, reading)


def _separator(lines: list[str]) -> str | None:
    """A separator counts if it parts more numbers from their results than spaces do."""

    commas = not any(mark in line for line in lines[:200] for mark in "\t|")

    def fitness(rows: list[Line]) -> float:
        wide = [row for row in rows if len(row.filled) > 1]
        parted = sum(any(read_range(clean(cell)) for cell in row.cells) for row in wide)
        spaced = sum(
            bool((found := numbered(row.filled[0])) and found["text"])
            and not read_range(row.filled[0])
            for row in rows
        )
        # The comma in "13,14 Rats" joins two numbers.
        pairs = [found for row in wide if (found := _PAIR.match(",".join(row.cells[:2])))]
        if commas and (spaced or all(int(pair[1]) + 1 == int(pair[2]) for pair in pairs)):
            parted -= len(pairs)
        named = max((ROLES.named_in(row) + row.heads * 2 for row in wide[:40]), default=0)
        if named > 1:
            return 1000 * named + parted
        return parted if parted > spaced and parted * 3 >= len(rows) else 0

    others = (s for s in delimited.SEPARATORS if s != delimited.ALIGNED)
    return delimited.best_separator(lines, fitness, tuple(others))


def _unquoted(line: str) -> str:
    """A list saved from a spreadsheet has quotation marks round each line with a comma in it."""
    bare = line.strip().rstrip(",;")
    whole = len(bare) > 2 and bare[0] == bare[-1] == '"' and '"' not in bare[1:-1].replace('""', "")
    if whole and any(mark in bare[1:-1] for mark in ',;"'):
        return bare[1:-1].replace('""', '"')
    return line if bare else ""
