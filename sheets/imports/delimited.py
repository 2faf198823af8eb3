"""Splitting text into rows of cells: CSV with any separator, and Markdown tables."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from sheets.imports import limits
from sheets.imports.markup import html_to_tsv
from sheets.imports.result import GridRow, Location

MARKDOWN = "markdown"
ALIGNED = "  "
SEPARATORS = ("\t", MARKDOWN, "|", ";", ",", ALIGNED)
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_RULE = re.compile(r"(?=.*[|+])(?=.*[-=])[-=:|+ \t]+")
_PIPE = re.compile(r"(?<!\\)\|")
_SAMPLE = 200
_UNCLOSED = "A quotation mark is never closed, so it was read as part of the text."

csv.field_size_limit(limits.MAX_BYTES)


def trim_cells(cells: Iterable[str]) -> tuple[str, ...]:
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


def text_lines(text: str) -> list[str]:
    text = text.rstrip()
    if text.lstrip().startswith("<") and re.search("</td>", text, re.IGNORECASE):
        text = html_to_tsv(text)
    limits.check_rows(text.count("\n"), limits.MAX_LINES)
    return text.split("\n")


def best_separator(
    lines: list[str], score: Callable[[list[GridRow]], float], among: tuple[str, ...] = SEPARATORS
) -> str | None:
    """The separator under which the first rows score highest, if any scores above 0."""
    if declared := _DECLARED.fullmatch(lines[0].strip()):
        return declared[1] if declared[1] != '"' else ","
    start = [line[:20_000] for line in lines[: _SAMPLE * 10]]
    ruled = any(_RULE.fullmatch(line) for line in start)
    scores = {
        separator: score(list(islice((r for r in _rows(start, separator) if r.cells), _SAMPLE)))
        for separator in among
        if ruled or separator != MARKDOWN
    }
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] > 0 else None


def unspaced_separator(lines: list[str]) -> str | None:
    """A separator on every line with no space after it, which prose would have."""
    start = [line for line in lines[:_SAMPLE] if line.strip()]
    marks = (m for m in "|;," if all(re.search(rf"\S[{m}][^\s0-9]", line) for line in start))
    return next(marks, None) if len(start) > 1 else None


def split(lines: list[str], separator: str) -> list[GridRow]:
    rows: list[GridRow] = []
    for row in _rows(lines, separator):
        limits.check_columns(len(row.cells), row.location.row)
        if row.cells or (rows and rows[-1].cells):
            rows.append(row)
            limits.check_rows(len(rows), limits.MAX_FILLED_LINES)
    return rows


def _rows(lines: list[str], separator: str) -> Iterator[GridRow]:
    if separator == MARKDOWN:
        return _markdown_rows(lines)
    if separator == ALIGNED:
        cells = (re.split(r" {2,}", line.strip()) for line in lines)
        return (GridRow(Location(at), trim_cells(row)) for at, row in enumerate(cells, 1))
    return _csv_rows(lines, separator)


def _markdown_rows(lines: list[str]) -> Iterator[GridRow]:
    """Not markdown-it's tables, which drop cells past the header and refuse an uneven rule."""
    rules = {at for at, line in enumerate(lines) if _RULE.fullmatch(line)}
    for at, line in enumerate(lines):
        if at not in rules:
            cells = _split_unquoted(line.strip().removeprefix("> ").removeprefix("|"), "|")
            if "\\" in line:
                cells = [re.sub(r"\\([*_\[\]])", r"\1", cell) for cell in cells]
            is_header = at + 1 in rules and "|" in line and not (at and _PIPE.search(lines[at - 1]))
            yield GridRow(Location(at + 1), trim_cells(cells), is_header)


def _csv_rows(lines: list[str], separator: str) -> Iterator[GridRow]:
    """Rows are numbered as a spreadsheet would show them, where a cell may hold several lines."""
    at = number = 0
    if _DECLARED.fullmatch(lines[0].strip()):
        at = number = 1
    while at < len(lines):
        line, taken, warning = lines[at], 1, ""
        if '"' not in line:
            cells = _split_unquoted(line, separator)
        else:
            rest = (f"{lines[later]}\n" for later in range(at, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                cells = _split_leniently(line, separator)
                warning = _UNCLOSED if line.count('"') % 2 else ""
        at, number = at + taken, number + 1
        yield GridRow(Location(number), trim_cells(cells), warning=warning)


def _split_unquoted(line: str, separator: str) -> list[str]:
    if "\\" not in line:
        return line.split(separator)
    cells = re.split(rf"(?<!\\){re.escape(separator)}", line)
    return [cell.replace(f"\\{separator}", separator) for cell in cells]


def _split_leniently(line: str, separator: str) -> list[str]:
    """Quotation marks count only where they enclose a whole cell."""
    mark = re.escape(separator)
    cell = re.compile(rf' *"((?:[^"]|"")*)" *(?:{mark}|$)|([^{mark}]*)(?:{mark}|$)')
    return [inside.replace('""', '"') or bare for inside, bare in cell.findall(line)]
