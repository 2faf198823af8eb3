"""From what was typed in the editor to a table that the campaign can keep."""

from collections.abc import Mapping

from campaigns.engine.jobs import run_in_subprocess
from rules.random_tables.links import refuse_loops, with_links_renamed
from rules.random_tables.table import RandomTable, name_key, total_weights
from rules.refusal import Refusal
from sheets.imports.ranges import DIE, find_dice
from sheets.imports.result import ImportResult
from sheets.imports.tables import read_editor_text

# A worker process takes longer to start than this much takes to read.
_MAX_LENGTH_IN_PROCESS = 500_000


def read(
    *, name: str, lines: str, dice: str, notes: str, account: str
) -> ImportResult[RandomTable]:
    if len(lines) > _MAX_LENGTH_IN_PROCESS:
        return run_in_subprocess(_read, name, lines, dice, notes, account=account, models=True)
    return _read(name, lines, dice, notes)


def _read(name: str, lines: str, dice: str, notes: str) -> ImportResult[RandomTable]:
    if dice:
        dice = find_dice(dice) if DIE.fullmatch(dice) and dice not in ("1d66", "1d666") else dice
        try:
            total_weights(RandomTable(name, dice, ()))
        except Refusal as refusal:
            raise Refusal(refusal.sentence, field="dice") from refusal
    return read_editor_text(lines, name=name, dice=dice, notes=notes)


def the_table(reading: ImportResult[RandomTable]) -> RandomTable:
    if reading.blocker:
        raise Refusal(str(reading.blocker), field="lines")
    if not reading.things:
        raise Refusal("Write at least one result, each on a line of its own.", field="lines")
    if not reading.things[0].name:
        raise Refusal("Give the table a name.", field="name")
    return reading.things[0]


def with_table(
    tables: Mapping[str, RandomTable], key: str, table: RandomTable
) -> dict[str, RandomTable]:
    """All the tables once this one is saved. Those that roll it follow it to a new name."""
    others = {other: kept for other, kept in tables.items() if other != key}
    if any(name_key(other.name) == name_key(table.name) for other in others.values()):
        raise Refusal(f"There is already a table called {table.name}.", field="name")
    after = others | {key: table}
    if key in tables and tables[key].name != table.name:
        names = {name_key(tables[key].name): table.name}
        after = {other: with_links_renamed(kept, names) for other, kept in after.items()}
    refuse_loops(after.values())
    return after
