"""Making room for monsters and tables among those that a campaign has."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from campaigns.engine.state import State
from campaigns.library.commands.shelves import MAX_ON_A_SHELF
from campaigns.library.random_tables import MAX_TABLES, tables_of
from campaigns.models import Shelved
from rules.random_tables import table as tables
from rules.random_tables.links import refuse_loops, tables_to_add, unique_names
from rules.refusal import Refusal
from sheets.ids import new_id
from sheets.imports import monsters


def new_tables(state: State, arriving: Sequence[tables.RandomTable]) -> list[tables.RandomTable]:
    """Those not there already, with names of their own."""
    held = tables_of(state.campaign).values()
    fresh = tables_to_add(held, list(arriving))
    _refuse_if_full(len(held), len(fresh), MAX_TABLES, "tables")
    refuse_loops([*held, *fresh])
    return fresh


def new_monsters(state: State, arriving: Sequence[Any]) -> list[Any]:
    """Those not there already, with names of their own."""
    held: list[Any] = list(state.library()[monsters.SHELF].values())
    # One that came before may have been given a number.
    known = {*held, *(replace(m, name=re.sub(r" \([0-9]+\)$", "", m.name)) for m in held)}
    fresh = [monster for monster in arriving if monster not in known]
    _refuse_if_full(len(held), len(fresh), MAX_ON_A_SHELF, "monsters")
    names = unique_names((monster.name for monster in held), [monster.name for monster in fresh])
    return [replace(monster, name=name) for monster, name in zip(fresh, names, strict=True)]


def table_rows(state: State, things: Sequence[tables.RandomTable]) -> list[Shelved]:
    return [_row(state, tables.SHELF, tables.CODEC.dump(table)) for table in things]


def monster_rows(state: State, things: Sequence[Any]) -> list[Shelved]:
    codec = monsters.monster_shelf(state.game).codec
    return [_row(state, monsters.SHELF, codec.dump(monster)) for monster in things]


def _row(state: State, shelf: str, data: object) -> Shelved:
    return Shelved(campaign=state.campaign, shelf=shelf, key=new_id(), data=data)


def _refuse_if_full(held: int, arriving: int, most: int, many: str) -> None:
    if arriving and held + arriving > most:
        raise Refusal(
            f"A campaign keeps at most {most} {many}. "
            f"This one has {held}, and these are {arriving:,} more."
        )
