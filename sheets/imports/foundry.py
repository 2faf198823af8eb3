"""Foundry's RollTable documents, old and new. Their ranges are trusted over their weights."""

from collections.abc import Iterator

from pydantic import JsonValue

from rules.random_tables.table import RandomTable, ways
from rules.refusal import Refusal
from sheets.imports import limits
from sheets.imports.cells import public_text, secret_text
from sheets.imports.json_documents import Document, as_text
from sheets.imports.ranges import find_dice, read_range
from sheets.imports.result import ImportResult, Location, quoted
from sheets.imports.table_drafts import Entry, TableDraft


def is_roll_table(document: Document) -> bool:
    return isinstance(document.get("results"), list)


def drafts_from_documents(
    documents: list[Document], result: ImportResult[RandomTable]
) -> Iterator[TableDraft]:
    for document in documents:
        name, results = public_text(as_text(document.get("name"))), document.get("results")
        if not isinstance(results, list):
            result.warn(Location(), f"{quoted(name)} is not a table, and is left out.")
            continue
        limits.check_rows(len(results))
        sheet = name if len(documents) > 1 else ""
        entries = [_entry(Location(at, sheet), result) for at, result in enumerate(results, 1)]
        dice = _dice(as_text(document.get("formula")), result)
        about = as_text(document.get("description"))
        yield TableDraft(name, dice, f"{public_text(about)}\n{secret_text(about)}".strip(), entries)


def _dice(formula: str, result: ImportResult[RandomTable]) -> str:
    if formula.lower().removeprefix("1") in ("", find_dice(formula)):
        return find_dice(formula)
    try:
        ways(RandomTable("", formula, ()))
    except Refusal:
        result.warn(Location(), f"The formula {quoted(formula)} is not used: it cannot be rolled.")
        return ""
    return formula


def _entry(location: Location, result: JsonValue) -> Entry:
    if not isinstance(result, dict):
        return Entry(location, "").extended(as_text(result))
    texts = [as_text(result.get(key)) for key in ("name", "text", "description")]
    first, *rest = list(dict.fromkeys(filter(None, map(public_text, texts)))) or [""]
    secret = "\n".join(dict.fromkeys(filter(None, map(secret_text, texts))))
    keys = ("documentCollection", "collection", "documentUuid")
    collection = " ".join(as_text(result.get(key)) for key in keys).lower()
    if first and "table" in collection:
        first = f"[table: {first}]"
    elif first and "item" in collection and len(first) <= 80:
        first = f"[card: {first}]"
    ends, weight = result.get("range"), as_text(result.get("weight"))
    numbers = " to ".join(map(as_text, ends)) if isinstance(ends, list) else as_text(ends)
    weighs = weight.isascii() and weight.isdigit() and len(weight) < 7
    text = ": ".join([first, *rest])
    return Entry(location, text, read_range(numbers), int(weight) if weighs else None, secret)
