"""The columns that cards, monsters and tables share, under their usual headings."""

from typing import Any

from sheets.imports.columns import SECRET, ColumnRole
from sheets.imports.records import Record
from sheets.imports.result import ImportResult, quoted

MAX_NAME = 80
MAX_TEXT = 20_000

# Whatever may be meant for the referee alone must not fall through to the card's face.
SECRET_ROLE = ColumnRole(
    SECRET,
    "Secret",
    ("secret", "gm only", "gm notes", "dm only", "dm notes", "geheimnis", "geheim"),
    r"\b(?:secrets?|secreto|hidden|private|spoilers?|cursed?|curses|referee|true|truth)\b"
    r"|(?<!\()\b(?:[gd]m|game ?master|dungeon ?master)(?:['’]?s)?\b",
    repeats=True,
)


def name_role(*more: str) -> ColumnRole:
    named = (f"{word} name" for word in more)
    headings = ("name", *named, *more, "title", "nom", "nombre", "bezeichnung")
    return ColumnRole("name", "Name", headings)


def text_role(*more: str) -> ColumnRole:
    usual = ("text", "description", "desc", "notes", "note", "details", "comments", "comment")
    headings = (*usual, *more, "beschreibung", "descripción")
    return ColumnRole("text", "Text", headings, r"\bdescription\b")


def check_lengths(record: Record, result: ImportResult[Any]) -> None:
    name = record.cells["name"]
    if len(name) > MAX_NAME:
        result.block(record.location, f"The name {quoted(name)} is over {MAX_NAME} characters.")
    for what, text in (("text", record.text), ("secret", record.cells.get("secret", ""))):
        if len(text) > MAX_TEXT:
            result.block(record.location, f"Its {what} is over {MAX_TEXT:,} characters.")
