"""Adventures and maps as plain values, for the API and for a campaign's reading copies."""

from dataclasses import dataclass

from campaigns.adventures.document import marks
from campaigns.adventures.document.outline import Part
from campaigns.adventures.maps.shapes import Point
from campaigns.adventures.selectors.adventures import Listed, progress_of, writing_of
from campaigns.adventures.selectors.links import marks_of, with_current_names
from campaigns.adventures.selectors.maps import AreaFacts, PinFacts, readable_pins, whole_map
from campaigns.engine.viewer import Viewer
from rules.refusal import version_of


@dataclass(frozen=True)
class PlaceFacts:
    id: str
    key: str
    name: str
    text: str
    visited: bool
    here: bool


@dataclass(frozen=True)
class AdventureFacts:
    id: str
    name: str
    on_run: bool
    text: str
    version: str
    places: tuple[PlaceFacts, ...]


@dataclass(frozen=True)
class BlockFacts:
    id: str
    text: str
    is_picture: bool


@dataclass(frozen=True)
class MapFacts:
    id: str
    name: str
    width: int
    height: int
    marker: Point | None
    pins: tuple[PinFacts, ...]
    # A player gets neither of these.
    adventure: str | None
    areas: tuple[AreaFacts, ...]


def adventure_facts(viewer: Viewer, adventure: Listed) -> AdventureFacts:
    writing, progress = writing_of(viewer, adventure), progress_of(viewer, adventure)

    def current(text: str) -> str:
        return with_current_names(viewer, adventure, text, writing.links)

    def place(part: Part) -> PlaceFacts:
        text = current(writing.text[part.start : part.end].partition("\n")[2].strip())
        visited, here = part.id in progress.visited, part.id == progress.here
        return PlaceFacts(part.id, part.key, part.name, text, visited, here)

    text, version = current(writing.text), version_of(writing.text)
    places = tuple(map(place, adventure.places))
    return AdventureFacts(adventure.id, adventure.name, adventure.on_run, text, version, places)


def blocks_in(viewer: Viewer, adventure: Listed, part: Part) -> list[BlockFacts]:
    """What can be shown."""
    found = []
    for mark in marks_of(viewer, adventure, part):
        if isinstance(mark, marks.Boxed):
            found.append(BlockFacts(marks.block_id(part.id, mark), mark.text, is_picture=False))
        elif isinstance(mark, marks.Picture) and mark.id:
            found.append(BlockFacts(marks.block_id(part.id, mark), mark.caption, is_picture=True))
    return found


def map_facts(viewer: Viewer, key: str) -> MapFacts:
    whole, referee = whole_map(viewer, key), viewer.referee
    row = whole.row
    return MapFacts(
        id=key,
        name=row.name,
        width=row.width,
        height=row.height,
        marker=tuple(row.marker) or None,
        pins=tuple(readable_pins(viewer, whole)),
        adventure=row.adventure_id if referee else None,
        areas=whole.areas if referee else (),
    )
