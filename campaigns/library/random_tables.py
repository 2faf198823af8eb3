"""A campaign's stored random tables, and parsing the text of their editor."""

import json
from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.engine.db.stamps import stamp_of
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.state import State
from campaigns.library.hooks import TABLE_SOURCES, OtherTable
from campaigns.models import Campaign, Shelved
from rules.cache import cached
from rules.random_tables.links import refuse_loops, with_links_renamed
from rules.random_tables.table import CODEC, SHELF, RandomTable, name_key, total_weights
from rules.refusal import NotFound, Refusal, version_of
from sheets.imports.ranges import DIE, find_dice
from sheets.imports.result import ImportResult
from sheets.imports.tables import read_editor_text

MAX_TABLES = 500
# Longer text is parsed in a worker process. The parser's worst case is about 9 s a megabyte, which
# would hold up the server's other requests.
_MAX_LENGTH_IN_PROCESS = 30_000


def rows_of(campaign: str) -> QuerySet[Shelved]:
    return Shelved.objects.filter(campaign=campaign, shelf=SHELF, removed=False)


def tables_of(campaign: Campaign) -> Mapping[str, RandomTable]:
    """By id, in the order of their names."""
    return _load_tables(campaign.id, stamp_of(campaign, Shelved).now)


@cached(megabytes=200)
def _load_tables(campaign: str, stamp: str) -> Mapping[str, RandomTable]:
    tables = {key: CODEC.load(data) for key, data in rows_of(campaign).values_list("key", "data")}
    return dict(sorted(tables.items(), key=lambda pair: (name_key(pair[1].name), pair[0])))


def find_table(campaign: Campaign, wanted: str) -> tuple[str, RandomTable]:
    """By its id, or else by its name."""
    tables = tables_of(campaign)
    named = (key for key, table in tables.items() if name_key(table.name) == name_key(wanted))
    key = wanted if wanted in tables else next(named, None)
    if key is None:
        raise NotFound("There is no such table.", field="table")
    return key, tables[key]


def other_tables(state: State) -> list[OtherTable]:
    return [table for source in TABLE_SOURCES for table in source.tables(state)]


def find_rollable(state: State, wanted: str) -> tuple[str, RandomTable]:
    """As `find_table`, and failing that among those outside the library."""
    try:
        return find_table(state.campaign, wanted)
    except NotFound:
        for other in other_tables(state):
            if other.id == wanted or name_key(other.name) == name_key(wanted):
                return other.id, other.load()
        raise


def table_version(table: RandomTable) -> str:
    return version_of(json.dumps(CODEC.dump(table), sort_keys=True))


def parse_editor_text(
    lines: str, *, dice: str, account: str, name: str = "", notes: str = ""
) -> ImportResult[RandomTable]:
    if len(lines) > _MAX_LENGTH_IN_PROCESS:
        return run_in_subprocess(_parse, name, lines, dice, notes, account=account, models=True)
    return _parse(name, lines, dice, notes)


def _parse(name: str, lines: str, dice: str, notes: str) -> ImportResult[RandomTable]:
    if dice:
        dice = find_dice(dice) if DIE.fullmatch(dice) and dice not in ("1d66", "1d666") else dice
        try:
            total_weights(RandomTable(name, dice, ()))
        except Refusal as refusal:
            raise Refusal(refusal.sentence, field="dice") from refusal
    return read_editor_text(lines, name=name, dice=dice, notes=notes)


def with_table(
    tables: Mapping[str, RandomTable], key: str, table: RandomTable
) -> dict[str, RandomTable]:
    """All the tables once this one is saved. Those that roll it follow it to a new name."""
    others = {other: stored for other, stored in tables.items() if other != key}
    if any(name_key(other.name) == name_key(table.name) for other in others.values()):
        raise Refusal(f"There is already a table called {table.name}.", field="name")
    after = others | {key: table}
    if key in tables and tables[key].name != table.name:
        names = {name_key(tables[key].name): table.name}
        after = {other: with_links_renamed(stored, names) for other, stored in after.items()}
    refuse_loops(after.values())
    return after
