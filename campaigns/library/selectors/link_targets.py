"""Monsters, prepared fights and random tables as the targets of a referee's links."""

from collections.abc import Iterator
from typing import Any

from campaigns.engine.registries import LinkTarget, Preview
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors.random_tables import all_tables, roll_taps
from campaigns.library.selectors.search import thing_controls
from rules.random_tables.results import display_parts
from rules.random_tables.table import SHELF, format_range
from rules.shelves import Shelf

_MAX_RESULTS = 12


def target_id(shelf: str, key: str) -> str:
    return f"{shelf}-{key}"


def shelf_and_key(target: str) -> tuple[str, str]:
    shelf, _, key = target.partition("-")
    return shelf, key


def _shelves(viewer: Viewer, *, monsters: bool) -> list[Shelf[Any]]:
    """Of the secret ones, the bestiary or else the rest, which hold prepared fights."""
    bestiary = viewer.game.bestiary and viewer.game.bestiary[0]
    secret = (shelf for shelf in viewer.game.shelves if shelf.secret and viewer.referee)
    return [shelf for shelf in secret if (shelf is bestiary) == monsters]


def _targets(viewer: Viewer, sort: str) -> Iterator[LinkTarget]:
    for shelf in _shelves(viewer, monsters=sort == "monster"):
        for key, thing in viewer.table.shelf(shelf).items():
            url = viewer.url("thing", shelf.key, key)
            yield LinkTarget(target_id(shelf.key, key), sort, shelf.one, thing.name, url)


def monster_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    return _targets(viewer, "monster")


def fight_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    return _targets(viewer, "fight")


def thing_preview(viewer: Viewer, target: str) -> Preview:
    place, key = shelf_and_key(target)
    shelf = next(shelf for shelf in viewer.game.shelves if shelf.key == place)
    thing, forecaster = viewer.table.shelf(shelf)[key], viewer.game.forecaster
    summary, text = shelf.summary(thing), getattr(thing, "text", "")
    is_fight = shelf in _shelves(viewer, monsters=False)
    return Preview(
        (summary.removesuffix(text.partition("\n")[0]), text),
        thing_controls(viewer, f"{place}/{key}"),
        (("Forecast", viewer.url("forecast", fight=key)),) if forecaster and is_fight else (),
    )


def table_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for key, table in all_tables(viewer).items() if viewer.referee else ():
        url = viewer.url("random_table", key)
        yield LinkTarget(target_id(SHELF, key), "table", "random table", table.name, url)


def table_preview(viewer: Viewer, target: str) -> Preview:
    _, key = shelf_and_key(target)
    table = all_tables(viewer)[key]
    lines = [
        f"{format_range(row.low, row.high)}  {''.join(part[1] for part in display_parts(row.text))}"
        for row in table.rows[:_MAX_RESULTS]
    ]
    lines += ["…"] * (len(table.rows) > _MAX_RESULTS)
    return Preview((table.notes, "\n".join(lines)), roll_taps(key, to="loot")[::-1])
