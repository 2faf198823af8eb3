"""JSON files: Foundry's documents, and plain lists of objects."""

import json
import re
from collections.abc import Iterator

from pydantic import JsonValue

from rules.refusal import Refusal
from sheets.imports import limits
from sheets.imports.columns import Section, sections_of
from sheets.imports.numbers import format_number
from sheets.imports.text import normalize_text

Document = dict[str, JsonValue]

_STARTS_AS_JSON = re.compile(r'\s*(?:\{\s*["}\']|\[\s*(?:[{"\]]|\[\s*(?:"|[0-9]+,)))')
_COMMENT = re.compile(r"^[ \t]*(?://|#|/\*).*", re.MULTILINE)
_SPACE = re.compile(r"\s*")
# Of the hundreds of values in a Foundry item or actor, these mean something at any table.
_FOUNDRY_VALUES = ("price", "cost", "weight", "description", "biography", "level")


def is_json(text: str) -> bool:
    return bool(_STARTS_AS_JSON.match(_COMMENT.sub("", text[:5000])))


def parse_documents(text: str) -> list[Document]:
    """One document, a list of them, a list inside a wrapper, or one to a line."""
    values: list[JsonValue] = []
    decoder, at, text = json.JSONDecoder(strict=False), 0, _COMMENT.sub("", text).rstrip()
    try:
        while at < len(text):
            space = _SPACE.match(text, at)
            value, at = decoder.raw_decode(text, space.end() if space else at)
            values += value if isinstance(value, list) else [value]
            limits.check_rows(len(values))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That JSON breaks at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from error
    except (RecursionError, ValueError) as error:
        raise Refusal("That JSON is too deeply nested, or has too long a number.") from error
    if len(values) == 1 and isinstance(values[0], dict) and "results" not in values[0]:
        lists = [v for v in values[0].values() if isinstance(v, list) and v]
        wraps = "name" not in map(str.lower, values[0]) or "entries" in values[0]
        values = lists[0] if wraps and len(lists) == 1 else values
    limits.check_rows(len(values))
    rows = [value for value in values if isinstance(value, list)]
    if rows and len(rows) == len(values):
        headed = all(isinstance(cell, str) and cell[:1].isalpha() for cell in rows[0])
        keys = list(map(str, rows.pop(0))) if headed else [" " * n for n in range(len(rows[0]))]
        return [dict(zip(keys, row, strict=False)) for row in rows]
    return [value if isinstance(value, dict) else {"name": value} for value in values]


def as_sections(documents: list[Document]) -> list[Section]:
    records = {at: dict(_cells(document)) for at, document in enumerate(documents, 1)}
    limits.check_columns(len({key for record in records.values() for key in record}), 1)
    return sections_of(records)


def as_text(value: JsonValue) -> str:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(map(str, value))
    if isinstance(value, dict | list):
        return normalize_text(json.dumps(value, ensure_ascii=False))
    if isinstance(value, float) and abs(value) < 1e30:
        return format_number(value)
    return "" if value is None else normalize_text(str(value)).strip()


def _cells(document: Document) -> Iterator[tuple[str, str]]:
    system = document.get("system", document.get("data"))
    if not isinstance(system, dict):
        yield from ((key, as_text(value)) for key, value in document.items())
        return
    cells = {"name": as_text(document.get("name"))}
    for key in _FOUNDRY_VALUES:
        value, unit = system.get(key), ""
        if isinstance(value, dict):
            cells[f"secret {key}"] = as_text(value.get("gm"))
            unit = as_text(value.get("denomination") or value.get("units"))
            value = value.get("value")
        cells[key] = f"{as_text(value)} {unit}".strip() if as_text(value) else ""
    if (disguise := _unidentified(system)) is not None:
        for key in ("name", "description", "price"):
            cells[f"True {key}"] = cells[key]
            apparent = disguise.get(key)
            cells[key] = as_text(apparent.get("value") if isinstance(apparent, dict) else apparent)
        cells["name"] = cells["name"] or "Unidentified item"
    yield from ((key, text) for key, text in cells.items() if text)


def _unidentified(system: Document) -> Document | None:
    """What players see of an item that they have not identified, in D&D 5e or Pathfinder 2e."""
    if isinstance(nested := system.get("identification"), dict):
        system = nested
    if system.get("identified") is not False and system.get("status") != "unidentified":
        return None
    if not isinstance(disguise := system.get("unidentified"), dict):
        return {}
    return disguise | more if isinstance(more := disguise.get("data"), dict) else disguise
