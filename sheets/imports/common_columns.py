"""The columns that every kind of named thing has, under their usual headings."""

from typing import Any

from sheets.imports.columns import SECRET, Role
from sheets.imports.records import Record
from sheets.imports.result import ImportResult, quoted

LONGEST_NAME = 80
LONGEST_TEXT = 20_000

# Whatever may be meant for the referee alone must not fall through to the card's face.
SECRET_ROLE = Role(
    SECRET,
    "Secret",
    ("secret", "gm only", "gm notes", "dm only", "dm notes", "geheimnis", "geheim"),
    r"\b(?:secrets?|secreto|hidden|private|spoilers?|cursed?|curses|referee|true|truth)\b"
    r"|(?<!\()\b(?:[gd]m|game ?master|dungeon ?master)(?:['’]?s)?\b",
    repeats=True,
)


def name_role(*more: str) -> Role:
    named = (f"{word} name" for word in more)
    return Role("name", "Name", ("name", *named, *more, "title", "nom", "nombre", "bezeichnung"))


def text_role(*more: str) -> Role:
    usual = ("text", "description", "desc", "notes", "note", "details", "comments", "comment")
    return Role("text", "Text", (*usual, *more, "beschreibung", "descripción"), r"\bdescription\b")


def refuse_long_text(record: Record, reading: ImportResult[Any]) -> None:
    name = record.cells["name"]
    if len(name) > LONGEST_NAME:
        reading.block(record.place, f"The name {quoted(name)} is over {LONGEST_NAME} characters.")
    for what, text in (("text", record.text), ("secret", record.cells.get("secret", ""))):
        if len(text) > LONGEST_TEXT:
            reading.block(record.place, f"Its {what} is over {LONGEST_TEXT:,} characters.")
