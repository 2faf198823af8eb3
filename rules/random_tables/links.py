"""Links between random tables: finding loops, and keeping links through renames and imports."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from rules.random_tables.results import tables_named, with_tables_renamed
from rules.random_tables.table import RandomTable, by_name, name_key
from rules.refusal import Refusal


def linked_tables(table: RandomTable) -> dict[str, str]:
    """The names of the tables that this one rolls, by `name_key`."""
    return {name_key(name): name for row in table.rows for name in tables_named(row.text)}


def refuse_loops(tables: Iterable[RandomTable]) -> None:
    named = by_name(tables)
    try:
        TopologicalSorter({key: linked_tables(table) for key, table in named.items()}).prepare()
    except CycleError as error:
        raise loop_refusal([named[key].name for key in reversed(error.args[1])]) from error


def loop_refusal(names: list[str]) -> Refusal:
    """`names` ends with the one that it begins with."""
    chain = "itself" if len(names) == 2 else ", which rolls ".join(names[1:])
    return Refusal(f"That is a loop: {names[0]} rolls {chain}.", field="lines")


def with_links_renamed(table: RandomTable, names: Mapping[str, str]) -> RandomTable:
    """The table, with its results following other tables to their new names."""
    rows = (replace(row, text=with_tables_renamed(row.text, names)) for row in table.rows)
    return replace(table, rows=tuple(rows))


def tables_to_add(held: Iterable[RandomTable], arriving: list[RandomTable]) -> list[RandomTable]:
    """The arriving tables that are not there already, numbered where their names are taken.

    Their links still point at one another, and not at held tables of the same names.
    """
    named = by_name(held)
    fresh = {name_key(table.name) for table in arriving if named.get(name_key(table.name)) != table}
    onward = {name_key(table.name): linked_tables(table).keys() for table in arriving}
    while more := {key for key, rolls in onward.items() if rolls & fresh} - fresh:
        fresh |= more
    arriving = [table for table in arriving if name_key(table.name) in fresh]
    names = unique_names((table.name for table in named.values()), [t.name for t in arriving])
    # Where arriving tables share a name, links to it mean the first.
    first = {name_key(t.name): name for t, name in zip(arriving[::-1], names[::-1], strict=True)}
    changed = {old: new for old, new in first.items() if name_key(new) != old}
    settled = [replace(table, name=name) for table, name in zip(arriving, names, strict=True)]
    return [with_links_renamed(table, changed) for table in settled] if changed else settled


def unique_names(held: Iterable[str], wanted: list[str]) -> list[str]:
    taken, asked = set(map(name_key, held)), set(map(name_key, wanted))
    numbers: dict[str, int] = {}
    names = []
    for first in wanted:
        name, key = first, name_key(first)
        while name_key(name) in taken or (name != first and name_key(name) in asked):
            numbers[key] = numbers.get(key, 1) + 1
            name = f"{first[:72].strip()} ({numbers[key]})"
        taken.add(name_key(name))
        names.append(name)
    return names
