"""The library's things and the random tables as search documents, each with its main action."""

from collections.abc import Iterator

from campaigns.engine.registries import SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors.random_tables import all_tables, roll_taps
from campaigns.library.shelves import shelves_for
from rules.controls import Control
from rules.random_tables.results import display_parts


def searchable_things(viewer: Viewer) -> Iterator[SearchDocument]:
    for shelf in shelves_for(viewer.game, viewer.member):
        for key, thing in viewer.table.shelf(shelf).items():
            summary, text = shelf.summary(thing), getattr(thing, "text", "")
            url = viewer.url("thing", shelf.key, key)
            yield SearchDocument(f"{shelf.key}/{key}", shelf.one, thing.name, url, (summary, text))


def thing_controls(viewer: Viewer, document: str) -> tuple[Control, ...]:
    shelf, _, key = document.partition("/")
    control = viewer.referee and viewer.game.bring_into_play(viewer.table, shelf, key)
    return (control,) if control and not viewer.solo else ()


def searchable_tables(viewer: Viewer) -> Iterator[SearchDocument]:
    for key, table in all_tables(viewer).items() if viewer.referee else ():
        results = ("".join(text for _, text, _ in display_parts(row.text)) for row in table.rows)
        url = viewer.url("random_table", key)
        yield SearchDocument(
            key, "random table", table.name, url, (table.notes, "; ".join(results))
        )


def table_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    return roll_taps(key, to="loot")
