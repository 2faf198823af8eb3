"""The library's shelves and things. A player gets the open shelves, and their own proposals."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q
from pydantic import JsonValue

from campaigns.engine.selectors.log import EntryView, entry_views, recent_entry_by
from campaigns.engine.viewer import Viewer
from campaigns.library.shelves import (
    find_shelf,
    rows_for,
    shelves_for,
    starter_foes,
    thing_at_version,
    thing_version,
)
from campaigns.live.forms.descriptions import ListItem, Passage, describer_for
from campaigns.live.forms.references import users_of
from campaigns.live.forms.schema import Data, FormField, FormSchema
from campaigns.live.forms.validation import data_of
from campaigns.models import Shelved
from rules.codec import Codec
from rules.controls import Control, Form, Input, primary, tap
from rules.shelves import Shelf


@dataclass(frozen=True)
class ShelfView:
    key: str
    label: str
    one: str
    url: str
    secret: bool
    # "Add" or "Propose", or nothing for a viewer who may do neither.
    verb: str
    things: tuple[ListItem, ...]


@dataclass(frozen=True)
class PreparedThing:
    thing: ListItem
    control: Control | None
    forecast_url: str


@dataclass(frozen=True)
class Bestiary:
    shelves: tuple[tuple[ShelfView, tuple[PreparedThing, ...]], ...]
    add_starters: Control | None


@dataclass(frozen=True)
class Proposal:
    thing: ListItem
    one: str
    by: str
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class LibraryView:
    shelves: tuple[ShelfView, ...]
    # The shelf that is open, if one is.
    shelf: ShelfView | None
    proposals: tuple[Proposal, ...]
    referee: bool


@dataclass(frozen=True)
class ThingView:
    shelf: ShelfView
    # None once it has left the library.
    thing: ListItem | None
    passages: tuple[Passage, ...] = ()
    used_by: tuple[ListItem, ...] = ()
    proposed_by: str = ""
    may_edit: bool = False
    controls: tuple[Control, ...] = ()

    @property
    def gist(self) -> str:
        """The summary, less any of the thing's own prose that it ends with: that follows whole."""
        gist = self.thing.summary if self.thing else ""
        for fact in (fact for passage in self.passages for fact in passage.facts):
            if fact.look == "prose":
                gist = gist.removesuffix(fact.text.partition("\n")[0])
        return gist.strip()


@dataclass(frozen=True)
class ThingData:
    """What a form starts from. Only the fields of the viewer's `FormSchema` may be shown."""

    data: Data
    version: str
    proposal: bool


def library(viewer: Viewer, key: str = "") -> LibraryView:
    """The shelves that players may read too."""
    shelves = {shelf.key: shelf for shelf in viewer.game.shelves if not shelf.secret}
    views = {name: shelf_view(viewer, shelf) for name, shelf in shelves.items()}
    waiting = rows_for(viewer.member).exclude(proposed_by=None)
    rows = waiting.filter(shelf__in=[key] if key in shelves else shelves).order_by("id")
    return LibraryView(
        shelves=tuple(views.values()),
        shelf=views.get(key),
        proposals=tuple(_proposal(viewer, shelves[row.shelf], row) for row in rows),
        referee=viewer.referee,
    )


def secret_shelves(viewer: Viewer) -> Bestiary:
    """The monsters and fights, each with what brings it into play."""
    viewer.hide_from_players()
    game, table = viewer.game, viewer.table
    fights = game.forecaster.fights(table) if game.forecaster else {}

    def prepared(shelf: Shelf[Any], one: ListItem) -> PreparedThing:
        is_fight = one.id in fights and not (game.bestiary and shelf is game.bestiary[0])
        forecast = viewer.url("forecast", fight=one.id) if is_fight else ""
        control = None if viewer.solo else game.bring_into_play(table, shelf.key, one.id)
        return PreparedThing(one, control, forecast)

    views = ((shelf, shelf_view(viewer, shelf)) for shelf in game.shelves if shelf.secret)
    shelves = tuple(
        (replace(view, things=()), tuple(prepared(shelf, one) for one in view.things))
        for shelf, view in views
    )
    # A referee who has removed only some of them is not asked to take those back.
    kept = any(s.starters().keys() & table.shelf(s).keys() for s in game.shelves if s.secret)
    add = tap("Add the starter monsters", "add_starter_monsters")
    return Bestiary(shelves, add if not kept and starter_foes(table, game) else None)


def shelf_url(viewer: Viewer, shelf: Shelf[Any]) -> str:
    if shelf.secret:
        return f"{viewer.url('monsters')}#shelf-{shelf.key}"
    return viewer.url("shelf", shelf.key)


def shelf_view(viewer: Viewer, shelf: Shelf[Any]) -> ShelfView:
    listed, things = describer_for(viewer).listed, viewer.table.shelf(shelf)
    return ShelfView(
        key=shelf.key,
        label=shelf.label,
        one=shelf.one,
        url=shelf_url(viewer, shelf),
        secret=shelf.secret,
        verb="Add" if viewer.referee else "Propose" if shelf.proposals else "",
        things=tuple(listed(shelf, key, found) for key, found in things.items()),
    )


def thing(viewer: Viewer, shelf_key: str, key: str) -> ThingView:
    shelf, describer = find_shelf(viewer.game, viewer.member, shelf_key), describer_for(viewer)
    gone = ThingView(replace(shelf_view(viewer, shelf), things=()), None)
    row = _row(viewer, shelf, key)
    if row is None:
        return gone
    found = shelf.codec.load(row.data)
    users = users_of(describer.library, shelf.key, key)
    view = replace(
        gone,
        thing=describer.listed(shelf, key, found),
        passages=describer.passages(
            describer.schema(shelf.codec.type), data_of(shelf.codec, found)
        ),
        used_by=tuple(describer.named(*user) for user in users),
    )
    if row.proposed_by_id:
        proposal = _proposal(viewer, shelf, row)
        return replace(view, proposed_by=proposal.by, may_edit=True, controls=proposal.controls)
    if viewer.referee:
        remove = tap("Remove", "remove_from_library", shelf=shelf.key, id=key)
        return replace(view, may_edit=True, controls=(remove,))
    return view


def thing_data(viewer: Viewer, shelf: Shelf[Any], key: str, version: str = "") -> ThingData | None:
    """A thing as it is, or as it was at `version` where that is still known."""
    row = _row(viewer, shelf, key)
    if row is None:
        return None
    found = thing_at_version(shelf, row, version) if version else None
    found = found or shelf.codec.load(row.data)
    proposed = row.proposed_by_id is not None
    return ThingData(data_of(shelf.codec, found), thing_version(shelf, found), proposed)


def last_change(viewer: Viewer, shelf: str = "", key: str = "") -> EntryView | None:
    """The viewer's newest entry, if it has just changed this thing or shelf, or a secret shelf."""
    shelves = [shelf] if shelf else [one.key for one in viewer.game.shelves if one.secret]
    rows = Shelved.objects.filter(campaign=viewer.campaign_id, shelf__in=shelves)
    if key:
        rows = rows.filter(key=key) if key.isprintable() else rows.none()
    return recent_change(viewer, Q(row__in=rows.values("id")))


def recent_change(viewer: Viewer, changed: Q) -> EntryView | None:
    if (entry := recent_entry_by(viewer.member)) is None:
        return None
    return entry_views(viewer, [entry])[0] if entry.changes.filter(changed).exists() else None


def _row(viewer: Viewer, shelf: Shelf[Any], key: str) -> Shelved | None:
    rows = rows_for(viewer.member).filter(shelf=shelf.key)
    return rows.filter(key=key).first() if key and key.isprintable() else None


def _proposal(viewer: Viewer, shelf: Shelf[Any], row: Shelved) -> Proposal:
    found = shelf.codec.load(row.data)
    listed = describer_for(viewer).listed(shelf, row.key, found)
    which = {"shelf": shelf.key, "id": row.key}
    controls: tuple[Control, ...] = (tap("Withdraw", "withdraw_proposal", **which),)
    if viewer.referee:
        accept = tap("Accept", "accept_proposal", version=thing_version(shelf, found), **which)
        reason = Input("reason", "Why, if you like", hint="Only its player reads this.")
        decline = primary(tap("Decline it", "decline_proposal", **which))
        form = Form("Decline", (reason,), (decline,), f"Decline {listed.name}")
        controls = (primary(accept), form)
    proposer = viewer.state.members[row.proposed_by_id or ""]
    return Proposal(listed, shelf.one, proposer.name, controls)


def proposals_to_answer(viewer: Viewer) -> int:
    if not viewer.referee or not any(shelf.proposals for shelf in viewer.game.shelves):
        return 0
    state = viewer.state
    return state.keep(
        "proposals", state.stamp(Shelved), lambda: _count_proposals(viewer.campaign_id)
    )


def proposals(viewer: Viewer) -> Iterator[tuple[Shelf[Any], str, object, str | None]]:
    """Oldest first: each one's shelf and id, the thing itself, and who proposed it."""
    readable = {shelf.key: shelf for shelf in shelves_for(viewer.game, viewer.member)}
    rows = rows_for(viewer.member).exclude(proposed_by=None).filter(shelf__in=readable)
    for row in rows.order_by("created_at", "id"):
        shelf = readable[row.shelf]
        yield shelf, row.key, shelf.codec.load(row.data), row.proposed_by_id


def visible_data(viewer: Viewer, codec: Codec[Any], thing: object) -> Data:
    """A thing or the options as plain data, holding only the fields that the viewer's pages do."""
    return _visible_fields(describer_for(viewer).schema(codec.type), data_of(codec, thing))


def _visible_fields(schema: FormSchema, data: Data) -> dict[str, JsonValue]:
    return {field.name: _visible_value(field, data[field.name]) for field in schema.fields}


def _visible_value(field: FormField, value: JsonValue) -> JsonValue:
    if field.inner and isinstance(value, dict):
        return _visible_fields(field.inner, value)
    if field.inner and isinstance(value, list):
        return [_visible_value(field, row) for row in value]
    return value


def _count_proposals(campaign: str) -> int:
    rows = Shelved.objects.filter(campaign=campaign, removed=False)
    return rows.exclude(proposed_by=None).count()
