"""Importing random tables from any supported format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sheets.imports import delimited, foundry, json_documents, limits
from sheets.imports.cells import public_text
from sheets.imports.columns import find_sections
from sheets.imports.markup import flatten_secrets
from sheets.imports.ranges import read_range
from sheets.imports.result import GridRow
from sheets.imports.table_drafts import TableDraft, TablesResult, build_table
from sheets.imports.table_grids import ROLES, drafts_from_section
from sheets.imports.table_lines import drafts_from_lines, numbered
from sheets.imports.text import decode, normalize_text
from sheets.imports.workbook import is_workbook, read_workbook

UNNAMED = "Imported table"

_PAIR = re.compile(r"([0-9]{1,6}),([0-9]{1,6})[ :.]")


def read_tables(
    data: bytes, chosen: Mapping[str, str] | None = None, name: str = ""
) -> TablesResult:
    """`name` is for a table that the file does not name."""
    limits.check_size(len(data))
    result = TablesResult()
    drafts = [draft for draft in _drafts(data, chosen or {}, result) if draft.entries]
    return _build_tables([replace(d, name=d.name or name or UNNAMED) for d in drafts], result)


def read_editor_text(lines: str, *, name: str, dice: str = "", notes: str = "") -> TablesResult:
    """One table, from the editor. Lines that are all results are never taken for anything else."""
    limits.check_size(len(lines))
    result = TablesResult()
    typed = delimited.text_lines(normalize_text(lines))
    filled = [line for line in typed if line.strip()]
    first = filled[0] if filled else ""
    pasted = json_documents.is_json(first + "".join(filled[1:2])) and first.lstrip()[0] == "{"
    pasted = pasted or (_separator(typed) is not None and ": " not in first and "x " not in first)
    headed = not numbered(first) and sum(bool(numbered(line)) for line in filled) > len(filled) / 2
    if pasted or headed:
        drafts = [d for d in _drafts(normalize_text(lines).encode(), {}, result) if d.entries]
    else:
        drafts = drafts_from_lines(typed, result, titles=False)
    if len(drafts) > 1:
        message = "A second table starts here. Bring several at once on the Import page."
        result.block(drafts[1].entries[0].location, message)
    own = [TableDraft(name or d.name, dice or d.dice, notes or d.notes, d.entries) for d in drafts]
    return _build_tables(own[:1], result)


def _build_tables(drafts: list[TableDraft], result: TablesResult) -> TablesResult:
    spans = (len(e.range.spans) if e.range else 1 for draft in drafts for e in draft.entries)
    limits.check_rows(sum(spans))
    for draft in drafts:
        build_table(draft, result)
    return result


def _drafts(data: bytes, chosen: Mapping[str, str], result: TablesResult) -> Iterator[TableDraft]:
    if is_workbook(data):
        yield from _workbook_drafts(data, chosen, result)
        return
    text = decode(data)
    if json_documents.is_json(text):
        found = json_documents.parse_documents(text)
        if any(map(foundry.is_roll_table, found)):
            yield from foundry.drafts_from_documents(found, result)
        else:
            for section in json_documents.as_sections(found):
                yield from drafts_from_section(section, chosen, result)
        return
    lines = delimited.text_lines(text)
    if (separator := _separator(lines)) in (None, delimited.MARKDOWN):
        lines = delimited.text_lines(flatten_secrets(text))
    if separator:
        yield from _grid_drafts(delimited.split(lines, separator), chosen, result)
    else:
        yield from drafts_from_lines([_unquoted(line) for line in lines], result)


def _workbook_drafts(
    data: bytes, chosen: Mapping[str, str], result: TablesResult
) -> Iterator[TableDraft]:
    sheets = read_workbook(data)
    for title, rows in sheets.items():
        filled = [row for row in rows if row.cells]
        tabular = any(ROLES.count_in(row) > 1 or read_range(row.cells[0]) for row in filled[:40])
        if len(sheets) > 1 and filled and not tabular and len(filled) < 4:
            result.warn(filled[0].location, "This sheet holds no table, and is left out.")
            continue
        named = "" if title.lower().startswith(("sheet", "tabelle", "feuil")) else title
        for draft in _grid_drafts(rows, chosen, result):
            yield replace(draft, name=draft.name or named)


def _grid_drafts(
    rows: list[GridRow], chosen: Mapping[str, str], result: TablesResult
) -> Iterator[TableDraft]:
    if all(len(row.filled) < 2 for row in rows):
        lines = [""] * (rows[-1].location.row if rows else 0)
        for row in rows:
            lines[row.location.row - 1] = " ".join("".join(row.cells).split("\n"))
            if row.warning:
                result.warn(row.location, row.warning)
        yield from drafts_from_lines(lines, result)
        return
    for section in find_sections(rows, ROLES, result):
        yield from drafts_from_section(section, chosen, result)


def _separator(lines: list[str]) -> str | None:
    """A separator counts if it separates more numbers from their results than spaces do."""
    commas = not any(mark in line for line in lines[:200] for mark in "\t|")

    def score(rows: list[GridRow]) -> float:
        wide = [row for row in rows if len(row.filled) > 1]
        parted = sum(any(read_range(public_text(cell)) for cell in row.cells) for row in wide)
        spaced = sum(
            bool((found := numbered(row.filled[0])) and found["text"])
            and not read_range(row.filled[0])
            for row in rows
        )
        # The comma in "13,14 Rats" joins two numbers.
        pairs = [found for row in wide if (found := _PAIR.match(",".join(row.cells[:2])))]
        if commas and (spaced or all(int(pair[1]) + 1 == int(pair[2]) for pair in pairs)):
            parted -= len(pairs)
        named = max((ROLES.count_in(row) + row.is_header * 2 for row in wide[:40]), default=0)
        if named > 1:
            return 1000 * named + parted
        return parted if parted > spaced and parted * 3 >= len(rows) else 0

    others = (s for s in delimited.SEPARATORS if s != delimited.ALIGNED)
    return delimited.best_separator(lines, score, tuple(others))


def _unquoted(line: str) -> str:
    """A list saved from a spreadsheet has quotation marks round each line with a comma in it."""
    bare = line.strip().rstrip(",;")
    whole = len(bare) > 2 and bare[0] == bare[-1] == '"' and '"' not in bare[1:-1].replace('""', "")
    if whole and any(mark in bare[1:-1] for mark in ',;"'):
        return bare[1:-1].replace('""', '"')
    return line if bare else ""
