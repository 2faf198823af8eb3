"""The kinds of thing that can be imported and exported, and how each is read."""

from collections.abc import Mapping
from typing import Any, Literal

from rules.game import AnyGame
from sheets.imports import cards, monsters, table_grids
from sheets.imports.columns import Roles
from sheets.imports.reading import Reading
from sheets.imports.tables import read_tables

Kind = Literal["items", "rituals", "monsters", "tables"]
KINDS: tuple[Kind, ...] = ("items", "rituals", "monsters", "tables")


def one(kind: Kind) -> str:
    return kind.removesuffix("s")


def kinds_of(game: AnyGame) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if kind != "monsters" or monsters.has_monsters(game))


def read(
    game: AnyGame, kind: Kind, data: bytes, columns: Mapping[str, str], name: str
) -> Reading[Any]:
    if kind == "tables":
        return read_tables(data, columns, name)
    if kind == "monsters":
        return monsters.read_monsters(data, monsters.monster_shelf(game).codec, columns)
    return cards.read_cards(data, columns, game.cards.design)


def roles(game: AnyGame, kind: Kind) -> Roles:
    if kind == "monsters":
        return monsters.monster_roles(monsters.monster_shelf(game).codec)
    return table_grids.ROLES if kind == "tables" else cards.ROLES
