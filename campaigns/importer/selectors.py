"""The preview of an import, the CSV exports, and the campaigns that can be copied from."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.adventures.files import reading
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from campaigns.importer import kinds, merge
from campaigns.library.selectors import random_tables
from campaigns.library.selectors.random_tables import TableView
from campaigns.models import Member
from rules.controls import Choice
from rules.refusal import Refusal
from rules.words import counted, listed
from sheets.imports import csv_export, monsters
from sheets.imports.monsters import field_columns
from sheets.imports.numbers import format_number
from sheets.imports.result import ColumnMapping

_MAX_SHOWN = 50
_MAX_TABLES = 10


@dataclass(frozen=True)
class ThingPreview:
    name: str
    facts: str
    text: str
    secret: str = ""


@dataclass(frozen=True)
class Preview:
    # "3 items", or empty if nothing would be added.
    adds: str
    blockers: tuple[str, ...]
    notes: tuple[str, ...]
    more_problems: int
    columns: tuple[ColumnMapping, ...]
    roles: tuple[tuple[str, str], ...]
    things: tuple[ThingPreview, ...]
    tables: tuple[TableView, ...]
    more: int


def as_spreadsheet(viewer: Viewer, kind: kinds.Kind) -> bytes:
    viewer.hide_from_players()
    if kind == "tables":
        return csv_export.as_csv(csv_export.table_rows(random_tables.all_tables(viewer).values()))
    if kind == "monsters":
        shelf = monsters.monster_shelf(viewer.game)
        things = viewer.table.shelf(shelf).values()
        return csv_export.as_csv(csv_export.monster_rows(shelf.codec, things))
    cards = merge.as_rows(viewer.state, kinds.singular(kind))
    return csv_export.as_csv(csv_export.card_rows(viewer.game.cards.design, cards))


def refereed_elsewhere(member: Member) -> QuerySet[Member]:
    """This person's memberships of the other campaigns that they referee."""
    return Member.objects.filter(
        account=member.account_id, referee=True, removed=False, campaign__removed_at=None
    ).exclude(campaign=member.campaign_id)


def sources(viewer: Viewer) -> tuple[Choice, ...]:
    viewer.hide_from_players()
    others = refereed_elsewhere(viewer.member).filter(campaign__solo=False)
    named = others.order_by("-campaign__played_at").values_list("campaign", "campaign__name")
    return tuple(Choice(key, name) for key, name in named)


def preview(
    viewer: Viewer, kind: kinds.Importable, data: bytes, columns: Mapping[str, str], name: str
) -> Preview:
    viewer.hide_from_players()
    if kind == "adventure":
        return _adventure_preview(viewer, data, name)
    parsed = kinds.read_file(viewer, kind, data, columns, name)
    problems = parsed.sorted_problems
    blockers = [str(problem) for problem in problems[:_MAX_SHOWN] if problem.blocks]
    notes = [str(problem) for problem in problems[:_MAX_SHOWN] if not problem.blocks]
    things = parsed.things
    try:
        things = _to_add(viewer, kind, things, notes)
    except Refusal as refusal:
        blockers.append(refusal.sentence)
    most = _MAX_TABLES if kind == "tables" else _MAX_SHOWN
    shown, tabled = things[:most], kind == "tables"
    return Preview(
        adds=counted(len(things), kinds.singular(kind)) if things else "",
        blockers=tuple(blockers),
        notes=tuple(notes),
        more_problems=max(0, len(problems) - _MAX_SHOWN),
        columns=tuple(parsed.columns.values())[:200],
        roles=tuple(kinds.column_roles(viewer.game, kind).choices()),
        things=() if tabled else tuple(_thing_preview(viewer, kind, thing) for thing in shown),
        tables=tuple(random_tables.table_view(viewer, t, _MAX_SHOWN) for t in shown if tabled),
        more=len(things) - len(shown),
    )


def _adventure_preview(viewer: Viewer, data: bytes, name: str) -> Preview:
    reading.check_size(len(data))
    file = run_in_subprocess(reading.read_words, data, account=viewer.member.account_id)
    manifest, notes = file.manifest, file.problems
    places = [part for part in file.outline.parts if part.is_place]
    counts: dict[str, int] = {
        "place": len(places),
        "map": len(manifest.maps),
        "page": len(manifest.pages),
        "card": len(manifest.cards),
        **Counter(str(thing.sort) for thing in manifest.things),
        "table": len(manifest.tables),
        "tracker": len(manifest.trackers),
    }
    if manifest.game not in ("", viewer.game.key):
        notes.append("It was written for another game, so its words stay and its numbers go.")
    title = file.outline.title or manifest.name or name or "Untitled adventure"
    whole = ThingPreview(title, listed(counted(n, what) for what, n in counts.items() if n), "")
    shown = [
        ThingPreview(part.name, part.key and f"Key {part.key}", "") for part in places[:_MAX_SHOWN]
    ]
    more = len(places) - len(shown)
    return Preview("1 adventure", (), tuple(notes), 0, (), (), (whole, *shown), (), more)


def _to_add(viewer: Viewer, kind: kinds.Kind, parsed: list[Any], notes: list[str]) -> list[Any]:
    """What would be added, with a note for whatever the campaign has already."""
    if kind in kinds.CARD_KINDS:
        held = {card.name for card in viewer.state.cards.values()}
        if twice := [card.name for card in parsed if card.name in held]:
            more = f" and {len(twice) - 1:,} more" if twice[1:] else ""
            notes.append(f"The deck already has {twice[0]}{more}: there will be two of each.")
        return parsed
    fresh = merge.new_things(viewer.state, kind, parsed)
    if same := len(parsed) - len(fresh):
        notes.append(f"Left out, as already here unchanged: {counted(same, kinds.singular(kind))}.")
    names = {thing.name for thing in parsed}
    if renamed := [thing.name for thing in fresh if thing.name not in names]:
        notes.append(f"Names that are taken get a number, as in {renamed[0]}.")
    if kind == "tables":
        notes += random_tables.missing_tables(viewer, fresh)[:_MAX_TABLES]
    return fresh


def _thing_preview(viewer: Viewer, kind: kinds.Kind, thing: Any) -> ThingPreview:
    if kind != "monsters":
        facts = [f"{thing.gold:,} gold"] * bool(thing.gold)
        facts += [f"{format_number(thing.weight)} lb"] * bool(thing.weight)
        if thing.design and thing.design.properties:
            facts.append(counted(len(thing.design.properties), "property", "properties"))
        return ThingPreview(thing.name, " · ".join(facts), thing.text[:400], thing.secret[:400])
    codec = monsters.monster_shelf(viewer.game).codec
    values = codec.dump(thing)
    facts = [
        f"{column.ask.label} {len(value) if isinstance(value, list) and many else cell}"
        for name, column in field_columns(codec).items()
        for value, many in [(values[name], column.shape == "json")]
        if name not in ("name", "text") and value and (cell := column.write(value))
    ]
    return ThingPreview(thing.name, " · ".join(facts), str(values.get("text", ""))[:400])
