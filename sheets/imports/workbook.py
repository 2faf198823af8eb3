"""The rows of an XLSX workbook, a list for each sheet."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import date
from typing import Any
from xml.etree.ElementTree import iterparse

from rules.refusal import Refusal
from sheets.imports import limits
from sheets.imports.delimited import trim_cells
from sheets.imports.numbers import format_number
from sheets.imports.result import GridRow, Location
from sheets.imports.text import normalize_text

_UNCALCULATED_FORMULA = re.compile(
    rb'<c r="[A-Z]+([0-9]+)"[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> dict[str, list[GridRow]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Refusal:
        raise
    # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each in its own way.
    except Exception as error:
        raise Refusal("That is not an XLSX workbook that can be read. Save it as CSV.") from error


def _sheets(data: bytes) -> dict[str, list[GridRow]]:
    # Slow to import, and most files are not workbooks.
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more of a part than the size that it declares.
        limits.check_size(sum(p.file_size for p in archive.infolist()), "Unpacked, that workbook")
        for part in archive.namelist():
            if "worksheets/" in part and (
                found := _UNCALCULATED_FORMULA.search(archive.read(part))
            ):
                raise Refusal(
                    f"Row {int(found[1])} has a formula that was never worked out. "
                    "Open the workbook in a spreadsheet and save it again."
                )
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    sheets: dict[str, list[GridRow]] = {}
    rows = filled = 0
    for sheet in shown:
        # Some programs declare a wrong size, and rows beyond it would be dropped.
        sheet.reset_dimensions()
        title = normalize_text(sheet.title)
        lines = sheets[title] = []
        hidden_rows, hidden_columns = _hidden(sheet)
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = trim_cells(_texts(values[: limits.MAX_COLUMNS * 2]))
            limits.check_columns(len(cells), number)
            rows, filled = rows + 1, filled + bool(cells)
            limits.check_rows(rows, limits.MAX_LINES)
            limits.check_rows(filled, limits.MAX_FILLED_LINES)
            location = Location(number, title if len(shown) > 1 else "")
            if cells and number in hidden_rows:
                lines.append(
                    GridRow(location, (), warning="It is hidden in the workbook: left out.")
                )
            elif cells or (lines and lines[-1].cells):
                lines.append(GridRow(location, cells, hidden=hidden_columns))
    return sheets


def _hidden(sheet: Any) -> tuple[set[int], frozenset[int]]:
    """Rows counted from 1 and columns from 0. In read-only mode openpyxl tells of neither."""
    rows, columns, row = set(), set[int](), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
            if tag == "row":
                row = int(element.get("r", row + 1))
                rows |= {row} if hidden else set()
                element.clear()
            elif tag == "col" and hidden:
                last = min(int(element.attrib["max"]), limits.MAX_COLUMNS)
                columns.update(range(max(int(element.attrib["min"]) - 1, 0), last))
    return rows, frozenset(columns)


def _texts(values: Iterable[object]) -> Iterable[str]:
    for value in values:
        if isinstance(value, float):
            yield format_number(value)
        elif isinstance(value, date):
            yield f"{value:%Y-%m-%d}"
        else:
            yield "" if value is None else normalize_text(str(value).replace("_x000D_", ""))
