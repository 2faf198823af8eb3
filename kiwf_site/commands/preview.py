"""`kiwf preview`, which needs no server and no database."""

import json
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from rules.refusal import Refusal
from rules.words import listed
from sheets.imports.limits import MAX_BYTES

if TYPE_CHECKING:
    from rules.game import AnyGame
    from sheets.imports.result import ImportResult

Shown = dict[str, Any]


@click.command()
@click.argument(
    "kind", type=click.Choice(["items", "rituals", "monsters", "table", "tables", "adventure"])
)
@click.argument("file", type=click.File("rb"))
@click.option("--game", metavar="KEY", help="The game that it is for, if not the default one.")
def preview(kind: str, file: BinaryIO, game: str | None) -> None:
    """Print, as JSON, what an import would read from FILE."""
    data = b"" if kind == "adventure" else file.read(MAX_BYTES + 1)
    if kind == "adventure":
        shown = _adventure(file)
    elif kind == "monsters":
        shown = _monsters(data, game)
    else:
        shown = _tables(data) if kind.startswith("table") else _cards(data, game)
    click.echo(json.dumps(shown, ensure_ascii=False, indent=1).encode())


# Each kind imports its own reader, so that `kiwf roll` does not wait for them all.
def _cards(data: bytes, game: str | None) -> Shown:
    from sheets.imports.cards import read_cards

    reading = read_cards(data, designs=_game(game).cards.design)
    rows = [
        {
            "name": card.name,
            "gold": card.gold,
            "weight": int(card.weight) if card.weight == int(card.weight) else card.weight,
            "text": card.text,
            "secret": card.secret,
        }
        for card in reading.things
    ]
    return _shown(rows, reading)


def _monsters(data: bytes, game: str | None) -> Shown:
    from sheets.imports.monsters import monster_shelf, read_monsters

    codec = monster_shelf(_game(game)).codec
    reading = read_monsters(data, codec)
    return _shown([codec.adapter.dump_python(m, mode="json") for m in reading.things], reading)


def _tables(data: bytes) -> Shown:
    from sheets.imports.tables import read_tables

    reading = read_tables(data)
    tables = reading.things
    rows = [
        {"low": row.low, "high": row.high, "text": row.text}
        | ({"table": table.name} if len(tables) > 1 else {})
        for table in tables
        for row in table.rows
    ]
    return _shown(rows, reading) | {"tables": [{"name": t.name, "dice": t.dice} for t in tables]}


def _adventure(file: BinaryIO) -> Shown:
    from campaigns.adventures.files import reading

    found = reading.read_adventure(file.read(reading.MAX_BYTES + 1))
    rows = [{"key": part.key, "name": part.name} for part in found.outline.parts if part.is_place]
    return {
        "name": found.outline.title or found.manifest.name,
        "rows": rows,
        "problems": found.problems,
    }


def _game(key: str | None) -> "AnyGame":
    from rules.games import DEFAULT, all_games

    if (key or DEFAULT) not in all_games():
        raise Refusal(f"The game must be {listed(all_games(), 'or')}.")
    return all_games()[key or DEFAULT]


def _shown(rows: list[Shown], reading: "ImportResult[Any]") -> Shown:
    if not rows and not reading.problems:
        raise Refusal("There is nothing to import in that file.")
    return {"rows": rows, "problems": [str(problem) for problem in reading.sorted_problems]}
