"""The tables that are written in adventures, for whatever rolls a random table."""

from collections.abc import Iterator
from functools import partial

from campaigns.adventures.document.marks import Table
from campaigns.adventures.document.outline import Part
from campaigns.adventures.selectors.adventures import Listed, listed_in
from campaigns.adventures.selectors.links import marks_of
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.library.hooks import OtherTable
from rules.random_tables.table import RandomTable
from rules.refusal import Refusal
from sheets.imports.tables import read_editor_text


def table_id(adventure: str, part: Part, number: int) -> str:
    return f"{adventure}-{part.id}-{part.table_ids[number]}"


def written_tables(state: State) -> Iterator[OtherTable]:
    """Those of the adventure on Run come first, for whoever asks by a name."""
    for adventure in sorted(listed_in(state).values(), key=lambda one: not one.on_run):
        for part in adventure.parts:
            for number, name in enumerate(part.tables):
                load = partial(_load, state, adventure, part, number)
                yield OtherTable(table_id(adventure.id, part, number), name, load)


def _load(state: State, adventure: Listed, part: Part, number: int) -> RandomTable:
    """As a referee reads it, though a player's rest may be what rolls it."""
    referee = Viewer(state, next(member for member in state.members.values() if member.founder))
    tables = [mark for mark in marks_of(referee, adventure, part) if isinstance(mark, Table)]
    name = part.tables[number]
    if number >= len(tables):
        raise Refusal(f"The table {name} has too many cells to roll. Make it a random table.")
    read = read_editor_text(tables[number].lines, name=name, dice=tables[number].dice)
    if read.blocker or not read.things:
        raise Refusal(f"The table {name} cannot be rolled. {read.blocker or 'It has no rows.'}")
    return read.things[0]
