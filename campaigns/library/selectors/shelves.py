"""The library and the options. A player gets the open shelves, and their own proposals."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q

from campaigns.engine.selectors.log import EntryView, entry_views, recent_entry_by
from campaigns.engine.viewer import Viewer
from campaigns.library import shelves as shelves_library
from campaigns.library.shelves import (
    as_it_was,
    find_row,
    find_shelf,
    proposals_waiting,
    rows_for,
    shelves_for,
)
from campaigns.live.forms.descriptions import ListItem, Passage, describer_for
from campaigns.live.forms.references import users_of
from campaigns.live.forms.schema import Data
from campaigns.live.forms.validation import data_of
from campaigns.models import Shelved
from rules.controls import Control, Form, Input, primary, tap
from rules.refusal import NotFound
from rules.shelves import Shelf

# For so long, one's last change stands on the library's pages with its Undo.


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
class Proposal:
    thing: ListItem
    one: str
    by: str
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class LibraryView:
    url: str
    shelves: tuple[ShelfView, ...]
    # The shelf that is open, if one is.
    shelf: ShelfView | None
    proposals: tuple[Proposal, ...]
    referee: bool


@dataclass(frozen=True)
class ThingView:
    url: str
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
class Source:
    """What a form starts from. Only the fields of the viewer's `Shape` may be drawn from it."""

    data: Data
    version: str
    proposal: bool


@dataclass(frozen=True)
class Setting:
    label: str
    hint: str
    group: str
    # What it is set to, unless it is a tick box.
    value: str
    on: bool
    # It differs from how a campaign starts.
    changed: bool


@dataclass(frozen=True)
class OptionsView:
    settings: tuple[Setting, ...]
    referee: bool


def library(viewer: Viewer, key: str = "") -> LibraryView:
    opened = find_shelf(viewer.game, viewer.member, key) if key else None
    shelves = {shelf.key: shelf for shelf in shelves_for(viewer.game, viewer.member)}
    views = {name: shelf_view(viewer, shelf) for name, shelf in shelves.items()}
    waiting = rows_for(viewer.member).exclude(proposed_by=None)
    rows = waiting.filter(shelf__in=[key] if opened else shelves).order_by("id")
    return LibraryView(
        url=viewer.url("library"),
        shelves=tuple(views.values()),
        shelf=views.get(key),
        proposals=tuple(_proposal(viewer, shelves[row.shelf], row) for row in rows),
        referee=viewer.referee,
    )


def shelf_view(viewer: Viewer, shelf: Shelf[Any]) -> ShelfView:
    listed, things = describer_for(viewer).listed, viewer.table.shelf(shelf)
    return ShelfView(
        key=shelf.key,
        label=shelf.label,
        one=shelf.one,
        url=viewer.url("shelf", shelf.key),
        secret=shelf.secret,
        verb="Add" if viewer.referee else "Propose" if shelf.proposals else "",
        things=tuple(listed(shelf, key, found) for key, found in things.items()),
    )


def thing(viewer: Viewer, shelf_key: str, key: str) -> ThingView:
    shelf, read = find_shelf(viewer.game, viewer.member, shelf_key), describer_for(viewer)
    gone = ThingView(viewer.url("library"), replace(shelf_view(viewer, shelf), things=()), None)
    row = _row(viewer, shelf, key)
    if row is None:
        return gone
    found = shelf.codec.load(row.data)
    view = replace(
        gone,
        thing=read.listed(shelf, key, found),
        passages=read.passages(read.schema(shelf.codec.type), data_of(shelf.codec, found)),
        used_by=tuple(read.named(*user) for user in users_of(read.library, shelf.key, key)),
    )
    if row.proposed_by_id:
        proposal = _proposal(viewer, shelf, row)
        return replace(view, proposed_by=proposal.by, may_edit=True, controls=proposal.controls)
    if viewer.referee:
        remove = tap("Remove", "remove_from_library", shelf=shelf.key, id=key)
        return replace(view, may_edit=True, controls=(remove,))
    return view


def source(viewer: Viewer, shelf: Shelf[Any], key: str, version: str = "") -> Source | None:
    """A thing as it is, or as it was at `version` where that is still known."""
    row = _row(viewer, shelf, key)
    if row is None:
        return None
    found = as_it_was(shelf, row, version) if version else None
    found = found or shelf.codec.load(row.data)
    return Source(
        data_of(shelf.codec, found),
        shelves_library.version(shelf, found),
        row.proposed_by_id is not None,
    )


def option_values(viewer: Viewer) -> Data:
    """By name, as `set_options` takes them. Only the referee is given them in this form."""
    if not viewer.referee:
        return {}
    data = data_of(viewer.game.options, viewer.table.options)
    return {
        slot.name: data[slot.name]
        for slot in describer_for(viewer).schema(viewer.game.options.type).fields
    }


def options(viewer: Viewer) -> OptionsView:
    read, data = describer_for(viewer), data_of(viewer.game.options, viewer.table.options)
    shape = read.schema(viewer.game.options.type)
    settings = (
        Setting(
            label=slot.spec.label,
            hint=slot.spec.hint,
            group=slot.spec.group,
            value="" if slot.kind == "tick" else read.words(slot, data[slot.name]),
            on=slot.kind != "tick" or bool(data[slot.name]),
            changed=shape.is_set(slot, data),
        )
        for slot in shape.fields
        if shape.applies(slot, data) and data[slot.name] not in (None, "", [])
    )
    return OptionsView(tuple(settings), viewer.referee)


def last_change(viewer: Viewer, shelf: str = "", key: str = "") -> EntryView | None:
    """The viewer's newest entry, if it has just changed the library, this shelf or this thing."""
    rows = Shelved.objects.filter(campaign=viewer.campaign_id)
    if shelf:
        rows = rows.filter(shelf=shelf)
    if key:
        rows = rows.filter(key=key) if key.isprintable() else rows.none()
    return _lately(viewer, Q(row__in=rows.values("id")))


def last_option_change(viewer: Viewer) -> EntryView | None:
    return _lately(viewer, Q(row=viewer.campaign_id, field__startswith="options"))


def _lately(viewer: Viewer, changed: Q) -> EntryView | None:
    if (entry := recent_entry_by(viewer.member)) is None:
        return None
    return entry_views(viewer, [entry])[0] if entry.changes.filter(changed).exists() else None


def _row(viewer: Viewer, shelf: Shelf[Any], key: str) -> Shelved | None:
    try:
        return find_row(viewer.member, shelf, key) if key and key.isprintable() else None
    except NotFound:
        return None


def _proposal(viewer: Viewer, shelf: Shelf[Any], row: Shelved) -> Proposal:
    found = shelf.codec.load(row.data)
    listed, which = (
        describer_for(viewer).listed(shelf, row.key, found),
        {"shelf": shelf.key, "id": row.key},
    )
    controls: tuple[Control, ...] = (tap("Withdraw", "withdraw_proposal", **which),)
    if viewer.referee:
        accept = tap(
            "Accept", "accept_proposal", version=shelves_library.version(shelf, found), **which
        )
        reason = Input("reason", "Why, if you like", hint="Only its player reads this.")
        decline = primary(tap("Decline it", "decline_proposal", **which))
        controls = (
            primary(accept),
            Form("Decline", (reason,), (decline,), f"Decline {listed.name}"),
        )
    return Proposal(
        listed, shelf.one, viewer.state.members[row.proposed_by_id or ""].name, controls
    )


def proposals_to_answer(viewer: Viewer) -> int:
    if not viewer.referee or not any(shelf.proposals for shelf in viewer.game.shelves):
        return 0
    return proposals_waiting(viewer.state.campaign)
