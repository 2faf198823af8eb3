"""The list of a campaign's adventures and maps, and an adventure as its editor holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from campaigns.adventures.models import Adventure, Map
from campaigns.adventures.selectors.adventures import (
    Listed,
    all_adventures,
    find_adventure,
    progress_of,
    writing_of,
)
from campaigns.adventures.selectors.links import with_current_names
from campaigns.adventures.selectors.maps import all_maps, whole_map
from campaigns.adventures.starter import STARTER_NAME
from campaigns.engine.history import grace_cutoff
from campaigns.engine.selectors.log import EntryView, entry_views, recent_entry_by
from campaigns.engine.viewer import Viewer
from campaigns.models import Change
from rules.controls import Choice, Control, Form, Tap, tap
from rules.refusal import NotFound, version_of
from rules.widgets import Row
from rules.words import counted

_MAX_VERSIONS = 30


@dataclass(frozen=True)
class ListedView:
    name: str
    url: str
    facts: str
    control: Tap | None = None


@dataclass(frozen=True)
class Listing:
    adventures: tuple[ListedView, ...]
    maps: tuple[ListedView, ...]
    starter: tuple[Tap, ...]
    removed: tuple[Row, ...]


@dataclass(frozen=True)
class Draft:
    name: str = ""
    text: str = ""
    version: str = ""
    # Where to put the caret.
    heading: str = ""
    # The id of each edit that replaced a text, with when it did, newest first.
    earlier: tuple[tuple[str, datetime], ...] = ()


def starter_offer(viewer: Viewer) -> tuple[Tap, ...]:
    has_it = any(one.name == STARTER_NAME for one in all_adventures(viewer).values())
    return () if has_it else (tap("Add the starter adventure", "add_starter_adventure"),)


def _running(adventure: Listed) -> Tap:
    label = "Take off Run" if adventure.on_run else "Put on Run"
    return tap(label, "run_adventure", adventure=adventure.id, on_run=not adventure.on_run)


def adventure_controls(adventure: Listed) -> tuple[Control, ...]:
    remove = tap(f"Remove {adventure.name}", "remove_adventure", adventure=adventure.id)
    hint = "Its maps stay. It can be brought back for 30 days."
    return _running(adventure), Form("Remove", (), (remove,), hint=hint)


def adventure_choices(viewer: Viewer) -> list[Choice]:
    return [Choice(key, one.name) for key, one in all_adventures(viewer).items()]


def listing(viewer: Viewer) -> Listing:
    viewer.hide_from_players()
    adventures, maps = [], []
    for one in all_adventures(viewer).values():
        visited = len(progress_of(viewer, one).visited)
        facts = f"{counted(len(one.places), 'place')}, {visited:,} visited"
        url = viewer.url("adventure", one.id)
        adventures.append(
            ListedView(one.name, url, "On Run · " * one.on_run + facts, _running(one))
        )
    for row in all_maps(viewer).values():
        areas = whole_map(viewer, row.id).areas
        facts = f"{counted(len(areas), 'area')}, {sum(area.revealed for area in areas):,} revealed"
        maps.append(ListedView(row.name, viewer.url("map", row.id), facts))
    removed = (
        *_restorable(Adventure.objects.filter(campaign=viewer.campaign_id, removed=True)),
        *_restorable(Map.objects.filter(campaign=viewer.campaign_id, removed=True)),
    )
    return Listing(tuple(adventures), tuple(maps), starter_offer(viewer), removed)


def _restorable(rows: QuerySet[Adventure] | QuerySet[Map]) -> Iterator[Row]:
    """Each is brought back by undoing whatever removed it."""
    names = dict(rows.order_by("name", "id").values_list("id", "name"))
    removals = Change.objects.filter(
        row__in=names,
        field="removed",
        entry__made_at__gt=grace_cutoff(),
        entry__undoable=True,
        entry__undone=False,
    )
    entries = dict(removals.order_by("id").values_list("row", "entry"))
    for key in (key for key in names if key in entries):
        yield Row(key, names[key], controls=(tap("Bring it back", "undo", entry=entries[key]),))


def last_change(viewer: Viewer) -> EntryView | None:
    """The viewer's newest entry, for the pages that have no log."""
    entry = recent_entry_by(viewer.member)
    is_ours = entry and entry.changes.filter(model__startswith="adventures.").exists()
    return entry_views(viewer, [entry])[0] if entry and is_ours else None


def draft_of(viewer: Viewer, key: str, *, at: str = "", before: str = "") -> Draft:
    """With `before`, its text is the one that this edit replaced."""
    adventure = find_adventure(viewer, key)
    writing, edits = writing_of(viewer, adventure), Change.objects.filter(row=key, field="text")
    text = writing.text
    if before:
        if (images := edits.filter(entry=before).values_list("images", flat=True).first()) is None:
            raise NotFound("This adventure has no such version.")
        text = images[0]
    part = adventure.by_id.get(at)
    return Draft(
        adventure.name,
        with_current_names(viewer, adventure, text, writing.links),
        version_of(writing.text),
        writing.text[part.start : part.end].partition("\n")[0] if part else "",
        tuple(edits.order_by("-id").values_list("entry", "entry__made_at")[:_MAX_VERSIONS]),
    )
