"""An adventure on Run, on its own page, on paper and in the editor's preview."""

from dataclasses import dataclass, replace

from campaigns.adventures.document.outline import START, Part, outline_of
from campaigns.adventures.models import Bookmark
from campaigns.adventures.selectors.adventures import (
    Listed,
    Progress,
    Writing,
    all_adventures,
    find_adventure,
    on_run,
    progress_of,
    writing_of,
)
from campaigns.adventures.selectors.listing import adventure_controls, starter_offer
from campaigns.adventures.selectors.maps import MapView, all_maps, map_of_place, map_view, whole_map
from campaigns.adventures.selectors.parts import PartView, Reader, Use, roll_in_secret
from campaigns.adventures.selectors.tables import table_id
from campaigns.engine.viewer import Viewer
from rules.controls import Choice, Control, Tap, tap

# A longer adventure is read and previewed about this many characters at a time.
PAGE_LENGTH = 16_000
_MAX_ROLLS = 4
_UNPLAYED = Progress(frozenset(), "", {})


@dataclass(frozen=True)
class ContentsLine:
    id: str
    key: str
    name: str
    is_place: bool
    # "here", "visited" or nothing.
    standing: str
    # It is open on Run, or on this page of the adventure.
    is_open: bool
    # A heading with nothing under it only labels those that follow.
    is_label: bool


@dataclass(frozen=True)
class Stage:
    id: str
    name: str
    # A fight needs the room.
    folded: bool
    contents: tuple[ContentsLine, ...]
    part: PartView
    map: MapView | None
    rolls: tuple[Tap, ...]


@dataclass(frozen=True)
class NoStage:
    """No adventure is on Run."""

    offers: tuple[Tap, ...]


@dataclass(frozen=True)
class Document:
    id: str
    name: str
    contents: tuple[ContentsLine, ...]
    parts: tuple[PartView, ...]
    # The part that begins the next page, if there is one.
    onward: Choice | None
    maps: tuple[Choice, ...]
    controls: tuple[Control, ...]


def _reader(viewer: Viewer, adventure: Listed, use: Use) -> Reader:
    return Reader(
        viewer, adventure, writing_of(viewer, adventure), progress_of(viewer, adventure), use
    )


def _contents(reader: Reader, opened: set[str]) -> tuple[ContentsLine, ...]:
    progress = reader.progress
    return tuple(
        ContentsLine(
            part.id,
            part.key,
            part.name,
            part.is_place,
            "here" if part.id == progress.here else "visited" * (part.id in progress.visited),
            part.id in opened,
            part.is_empty and not part.is_place,
        )
        for part in reader.adventure.parts
        if not (part.id == START and part.is_empty)
    )


def stage(viewer: Viewer, *, folded: bool) -> Stage | NoStage | None:
    viewer.refuse_players()
    if (adventure := on_run(viewer)) is None:
        waiting = list(all_adventures(viewer).values())[-3:]
        offers = [tap(f"Run {one.name}", "run_adventure", adventure=one.id) for one in waiting]
        return None if folded else NoStage(tuple(offers) or starter_offer(viewer))
    reader, parts = _reader(viewer, adventure, Use.RUN), adventure.by_id
    marked = Bookmark.objects.filter(member=viewer.member.id).values_list("part", flat=True).first()
    first = next((part for part in adventure.parts if part.is_place or not part.is_empty), None)
    part = parts.get(marked or "") or parts.get(reader.progress.here) or first or parts[START]
    shown_map = map_of_place(viewer, adventure.id, part.id)
    areas = whole_map(viewer, shown_map).areas if shown_map else ()
    hidden = next((area for area in areas if area.place == part.id and not area.revealed), None)
    peek = [tap("Reveal", "reveal_area", area=hidden.id)] if hidden else []
    rolls = (
        roll_in_secret(f"Roll {name}", table_id(adventure.id, section, number))
        for section in adventure.parts
        for number, name in enumerate(section.tables)
        if not section.is_place
    )
    return Stage(
        adventure.id,
        adventure.name,
        folded,
        _contents(reader, {part.id}),
        reader.view(part, *peek),
        map_view(viewer, shown_map) if shown_map else None,
        tuple(rolls)[:_MAX_ROLLS],
    )


def pages_of(adventure: Listed) -> list[list[Part]]:
    pages = [[adventure.parts[0]]]
    for part in adventure.parts[1:]:
        if part.end - pages[-1][0].start > PAGE_LENGTH:
            pages.append([])
        pages[-1].append(part)
    return pages


def first_on_page_of(viewer: Viewer, key: str, part: str) -> str:
    """The id of the part that begins the page on which another stands."""
    pages = pages_of(find_adventure(viewer, key))
    return next((page[0].id for page in pages if any(one.id == part for one in page)), START)


def document(viewer: Viewer, key: str, at: str) -> Document:
    adventure = find_adventure(viewer, key)
    reader, pages = _reader(viewer, adventure, Use.READ), pages_of(adventure)
    number = next((n for n, page in enumerate(pages) if any(one.id == at for one in page)), 0)
    onward = (Choice(page[0].id, page[0].heading) for page in pages[number + 1 :])
    maps = (row for row in all_maps(viewer).values() if row.adventure_id == key)
    return Document(
        key,
        adventure.name,
        _contents(reader, {part.id for part in pages[number]}),
        tuple(map(reader.view, pages[number])),
        next(onward, None),
        tuple(Choice(viewer.url("map", row.id), row.name) for row in maps),
        adventure_controls(adventure),
    )


def printout(viewer: Viewer, key: str) -> tuple[str, list[MapView], list[PartView]]:
    """Its name, its maps and its parts, as they are before play."""
    adventure = find_adventure(viewer, key)
    reader = replace(_reader(viewer, adventure, Use.PRINT), progress=_UNPLAYED)
    maps = [
        map_view(viewer, row.id) for row in all_maps(viewer).values() if row.adventure_id == key
    ]
    return adventure.name, maps, list(map(reader.view, adventure.parts))


def draft(viewer: Viewer, text: str) -> tuple[str, list[PartView]]:
    """Its title and its parts. A long one's editor sends only what is around the caret."""
    viewer.hide_from_players()
    text = text[: 2 * PAGE_LENGTH]
    outline = outline_of(text)
    parts = tuple(replace(part, id=part.id or f"draft-{part.start}") for part in outline.parts)
    reader = Reader(viewer, Listed("", "", False, parts), Writing(text, {}), _UNPLAYED, Use.DRAFT)
    return outline.title, list(map(reader.view, parts))
