"""Foundry's RollTable documents, old and new. Their ranges are trusted over their weights."""

from collections.abc import Iterator

from pydantic import JsonValue

from rules.random_tables.table import RandomTable, total_weights
from rules.refusal import Refusal
from sheets.imports import limits
from sheets.imports.cells import public_text, secret_text
from sheets.imports.json_documents import Document, as_text
from sheets.imports.ranges import find_dice, read_range
from sheets.imports.result import Location, quoted
from sheets.imports.table_drafts import Entry, TableDraft, TablesResult


def is_roll_table(document: Document) -> bool:
    return isinstance(document.get("results"), list)


def drafts_from_documents(documents: list[Document], result: TablesResult) -> Iterator[TableDraft]:
    for document in documents:
        name, rows = public_text(as_text(document.get("name"))), document.get("results")
        if not isinstance(rows, list):
            result.warn(Location(), f"{quoted(name)} is not a table, and is left out.")
            continue
        limits.check_rows(len(rows))
        sheet = name if len(documents) > 1 else ""
        entries = [_entry(Location(at, sheet), row) for at, row in enumerate(rows, 1)]
        dice = _dice(as_text(document.get("formula")), result)
        about = as_text(document.get("description"))
        yield TableDraft(name, dice, f"{public_text(about)}\n{secret_text(about)}".strip(), entries)


def _dice(formula: str, result: TablesResult) -> str:
    if formula.lower().removeprefix("1") in ("", find_dice(formula)):
        return find_dice(formula)
    try:
        total_weights(RandomTable("", formula, ()))
    except Refusal:
        result.warn(Location(), f"The formula {quoted(formula)} is not used: it cannot be rolled.")
        return ""
    return formula


def _entry(location: Location, row: JsonValue) -> Entry:
    if not isinstance(row, dict):
        return Entry(location, "").add_text(as_text(row))
    texts = [as_text(row.get(key)) for key in ("name", "text", "description")]
    first, *rest = list(dict.fromkeys(filter(None, map(public_text, texts)))) or [""]
    secret = "\n".join(dict.fromkeys(filter(None, map(secret_text, texts))))
    keys = ("documentCollection", "collection", "documentUuid")
    collection = " ".join(as_text(row.get(key)) for key in keys).lower()
    if first and "table" in collection:
        first = f"[table: {first}]"
    elif first and "item" in collection and len(first) <= 80:
        first = f"[card: {first}]"
    ends, weight = row.get("range"), as_text(row.get("weight"))
    numbers = " to ".join(map(as_text, ends)) if isinstance(ends, list) else as_text(ends)
    has_weight = weight.isascii() and weight.isdigit() and len(weight) < 7
    text = ": ".join([first, *rest])
    return Entry(location, text, read_range(numbers), int(weight) if has_weight else None, secret)
