"""Random tables, which referees alone may see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaigns.engine.viewer import Viewer
from campaigns.library.random_tables import table_version, tables_of
from campaigns.models import Audience
from rules.controls import Choice, Input, Tap, primary, tap
from rules.random_tables.coverage import chances, coverage_warnings
from rules.random_tables.links import linked_tables
from rules.random_tables.results import display_parts
from rules.random_tables.table import RandomTable, die_of, format_range, name_key
from rules.refusal import NotFound
from sheets.imports.table_lines import as_editor_text

LOOT = "loot"


@dataclass(frozen=True)
class TableSummary:
    id: str
    name: str
    dice: str
    results: int
    notes: str
    roll: Tap
    peek: Tap


@dataclass(frozen=True)
class ResultPart:
    """Part of a result's text. `kind` is empty for plain words."""

    kind: str
    text: str
    url: str = ""


@dataclass(frozen=True)
class ResultView:
    span: str
    pieces: tuple[ResultPart, ...]
    chance: Fraction | None


@dataclass(frozen=True)
class TableView:
    name: str
    dice: str
    notes: str
    results: tuple[ResultView, ...]
    # How many results there are past those shown.
    more: int


@dataclass(frozen=True)
class TableDraft:
    """A table as its editor holds it."""

    name: str = ""
    lines: str = ""
    dice: str = ""
    notes: str = ""
    version: str = ""


def all_tables(viewer: Viewer) -> Mapping[str, RandomTable]:
    viewer.hide_from_players()
    return tables_of(viewer.state.campaign)


def one_table(viewer: Viewer, key: str) -> RandomTable:
    if key not in all_tables(viewer):
        raise NotFound("There is no such table.")
    return all_tables(viewer)[key]


def listed_tables(viewer: Viewer) -> tuple[TableSummary, ...]:
    return tuple(
        TableSummary(
            key,
            table.name,
            table.dice,
            len(table.rows),
            table.notes.partition("\n")[0][:140],
            tap("Roll", "roll_table", table=key),
            tap("Peek", "roll_table", table=key, audience=Audience.SECRET.value, to=""),
        )
        for key, table in all_tables(viewer).items()
    )


def takers(viewer: Viewer) -> Input:
    party = (Choice(creature.id, creature.name) for creature in viewer.table.party)
    choices = (Choice(LOOT, "The loot pile"), *party, Choice("", "Nobody yet"))
    return Input("to", "Gold and cards go to", "one", LOOT, choices)


def roll_taps(key: str) -> tuple[Tap, ...]:
    return (
        primary(tap("Roll", "roll_table", table=key)),
        tap("Roll in secret", "roll_table", table=key, audience=Audience.SECRET.value),
    )


def table_view(viewer: Viewer, table: RandomTable, most: int) -> TableView:
    urls = {
        name_key(t.name): viewer.url("random_table", key) for key, t in all_tables(viewer).items()
    }
    results = (
        ResultView(
            format_range(row.low, row.high),
            tuple(
                ResultPart(kind, text, urls.get(name_key(named), "") if kind == "table" else "")
                for kind, text, named in display_parts(row.text)
            ),
            chance,
        )
        for row, chance in zip(table.rows[:most], chances(table), strict=False)
    )
    more = max(0, len(table.rows) - most)
    return TableView(table.name, table.dice, table.notes, tuple(results), more)


def missing_tables(viewer: Viewer, tables: Iterable[RandomTable]) -> list[str]:
    """A sentence for each table that these roll, and that is neither among them nor stored."""
    tables = list(tables)
    known = {name_key(table.name) for table in (*all_tables(viewer).values(), *tables)}
    wanted = {key: name for table in tables for key, name in linked_tables(table).items()}
    return [f"There is no table “{name}” yet." for key, name in wanted.items() if key not in known]


def warnings(viewer: Viewer, table: RandomTable) -> list[str]:
    return [*missing_tables(viewer, [table]), *(flaw.sentence for flaw in coverage_warnings(table))]


def table_draft(viewer: Viewer, key: str) -> TableDraft:
    table = one_table(viewer, key)
    # A die that the last number gives anyway is left out, so that it grows with the table.
    low, high = min(row.low for row in table.rows), max(row.high for row in table.rows)
    obvious = table.weighted or (low == 1 and table.dice == die_of(high))
    dice = "" if obvious else table.dice
    return TableDraft(table.name, as_editor_text(table), dice, table.notes, table_version(table))
