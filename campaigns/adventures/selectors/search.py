"""Adventures, their parts and maps as search documents and as the targets of links."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.adventures.document.links import label_of
from campaigns.adventures.document.marks import Boxed
from campaigns.adventures.document.outline import START
from campaigns.adventures.selectors.adventures import (
    all_adventures,
    all_places,
    find_place,
    writing_of,
)
from campaigns.adventures.selectors.links import marks_of
from campaigns.adventures.selectors.maps import all_maps, readable_pins, whole_map
from campaigns.engine.registries import LinkTarget, Preview, SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import rewrite_links
from campaigns.journal.markdown import escape_markdown, to_plain_text
from campaigns.journal.selectors.previews import PreviewView
from rules.controls import Control, Form, primary, tap


def _url(viewer: Viewer, adventure: str, part: str) -> str:
    return f"{viewer.url('adventure', adventure, at=part)}#{part}"


def searchable_parts(viewer: Viewer) -> Iterator[SearchDocument]:
    for adventure in all_adventures(viewer).values():
        text = writing_of(viewer, adventure).text
        for part in adventure.parts:
            body = rewrite_links(
                text[part.start : part.end], lambda x: escape_markdown(label_of(x))
            )
            words = to_plain_text(body if part.id == START else body.partition("\n")[2])
            url = _url(viewer, adventure.id, part.id)
            if part.id == START:
                yield SearchDocument(adventure.id, "adventure", adventure.name, url, (words,))
            else:
                label = f"{'place' if part.is_place else 'section'} in {adventure.name}"
                yield SearchDocument(part.id, label, part.heading, url, (words,))


def part_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    for adventure in all_adventures(viewer).values():
        if adventure.id == key and not adventure.on_run:
            return (tap("Put on Run", "run_adventure", adventure=key),)
        if part := adventure.by_id.get(key):
            read = [tap("Read on Run", "read_part", part=key)] * adventure.on_run
            return *read, *[tap("Enter", "enter_place", place=key)] * part.is_place
    return ()


def searchable_maps(viewer: Viewer) -> Iterator[SearchDocument]:
    for key, row in all_maps(viewer).items():
        notes = (pin.text for pin in readable_pins(viewer, whole_map(viewer, key)))
        yield SearchDocument(key, "map", row.name, viewer.url("map", key), ("", *notes))


def place_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for adventure, place in all_places(viewer):
        url = _url(viewer, adventure.id, place.id)
        yield LinkTarget(place.id, "place", f"place in {adventure.name}", place.name, url)


def place_preview(viewer: Viewer, key: str) -> Preview:
    boxed = (mark for mark in marks_of(viewer, *find_place(viewer, key)) if isinstance(mark, Boxed))
    return Preview(
        tuple(to_plain_text(mark.text) for mark in boxed)[:1], part_controls(viewer, key)
    )


def check_preview(viewer: Viewer, name: str) -> PreviewView:
    """Whom to ask. A game that cannot call for this check says so in the log."""
    viewer.hide_from_players()
    party, call = viewer.table.party, viewer.game.call_for(viewer.table, name)
    if call:
        each = (replace(call, label=c.name, args=(*call.args, ("characters", c.id))) for c in party)
    else:
        call = tap("Everyone", "note", text=f"The referee calls for a check: {name}.")
        each = (
            tap(c.name, "note", text=f"The referee asks {c.name} for a check: {name}.")
            for c in party
        )
    return PreviewView(name, "check", (), (Form("Ask", (), (primary(call), *each)),), (), ())
