"""The kinds of thing that can be imported and exported, and how each is read."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from rules.game import AnyGame
from rules.games import all_games
from sheets.imports import cards, limits, monsters, table_grids
from sheets.imports.columns import ColumnRoles
from sheets.imports.result import ImportResult
from sheets.imports.tables import read_tables

Kind = Literal["items", "rituals", "monsters", "tables"]
# An adventure is exported from its own page, and is not copied between campaigns.
Importable = Literal[Kind, "adventure"]
KINDS: tuple[Kind, ...] = get_args(Kind)
CARD_KINDS: tuple[Kind, ...] = ("items", "rituals")


def singular(kind: Kind) -> str:
    return kind.removesuffix("s")


def kinds_of(game: AnyGame) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if kind != "monsters" or monsters.has_monsters(game))


def read_file(
    viewer: Viewer, kind: Kind, data: bytes, columns: Mapping[str, str], name: str
) -> ImportResult[Any]:
    """Parse a file in a worker process, since CPU-bound work would hold up other requests."""
    limits.check_size(len(data))
    job = (viewer.game.key, kind, data, dict(columns), name)
    return run_in_subprocess(_read, *job, account=viewer.member.account_id, models=True)


def _read(
    key: str, kind: Kind, data: bytes, columns: Mapping[str, str], name: str
) -> ImportResult[Any]:
    game = all_games()[key]
    if kind == "tables":
        return read_tables(data, columns, name)
    if kind == "monsters":
        return monsters.read_monsters(data, monsters.monster_shelf(game).codec, columns)
    return cards.read_cards(data, columns, game.cards.design)


def column_roles(game: AnyGame, kind: Kind) -> ColumnRoles:
    if kind == "monsters":
        return monsters.monster_roles(monsters.monster_shelf(game).codec)
    return table_grids.ROLES if kind == "tables" else cards.ROLES
