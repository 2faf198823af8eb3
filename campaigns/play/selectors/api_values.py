"""Views for the API, which sends values whole and has no template to leave anything out."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import TypeVar, cast

from pydantic import JsonValue

from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.selectors.log import EntryView, entry_views, readable_by
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors.shelves import visible_data
from campaigns.play.selectors import characters, scene
from campaigns.play.selectors.characters import TileView
from campaigns.play.selectors.sheet import SheetView, whole_sheet
from rules.controls import Control, Form, Tap
from rules.refusal import NotFound
from rules.widgets import Board

T = TypeVar("T")


@dataclass(frozen=True)
class CampaignFacts:
    id: str
    name: str
    game: str
    url: str
    solo: bool
    # The session under way.
    session: str | None
    clock: int
    options: Mapping[str, JsonValue]


@dataclass(frozen=True)
class MemberFacts:
    member: str
    referee: bool
    plays: tuple[str, ...]
    real_dice: bool
    rolls_for: str
    saved_rolls: tuple[str, ...]
    # The target of each saved roll, in the same order.
    saved_targets: tuple[int | None, ...]
    recent_rolls: tuple[str, ...]


@dataclass(frozen=True)
class TableView:
    evening: scene.Evening
    board: Board | None
    characters: tuple[TileView, ...]
    foes: tuple[TileView, ...]
    creation: tuple[Control, ...]


def campaign_facts(viewer: Viewer) -> CampaignFacts:
    campaign = viewer.state.campaign
    return CampaignFacts(
        id=campaign.id,
        name=campaign.name,
        game=campaign.game,
        url=viewer.url("table"),
        solo=campaign.solo,
        session=campaign.session_id,
        clock=viewer.table.clock,
        options=visible_data(viewer, viewer.game.options, viewer.table.options),
    )


def member_facts(viewer: Viewer) -> MemberFacts:
    member = viewer.member
    return MemberFacts(
        member=member.id,
        referee=member.referee,
        plays=tuple(creature.id for creature in own_characters(viewer)),
        real_dice=member.real_dice,
        rolls_for=member.rolls_for,
        saved_rolls=tuple(one.expression for one in member.saved),
        saved_targets=tuple(one.target for one in member.saved),
        recent_rolls=tuple(one.expression for one in member.recent),
    )


def table(viewer: Viewer) -> TableView:
    party = characters.party(viewer)
    return TableView(
        evening=scene.evening(viewer),
        board=scene.board(viewer),
        characters=tuple(t if t.mine else _without_controls(t) for t in party.characters),
        foes=tuple(t if t.mine else _without_controls(t) for t in party.foes),
        creation=characters.creation_controls(viewer),
    )


def sheet(viewer: Viewer, character: str) -> SheetView:
    view = whole_sheet(viewer, character)
    return view if view.mine else _without_controls(view)


def entry(viewer: Viewer, key: str) -> EntryView:
    found = entry_views(viewer, readable_by(viewer.member).filter(id=key)) if key.isalnum() else ()
    if not found:
        raise NotFound("There is no such entry in the log.")
    return found[0]


def _without_controls(view: T) -> T:
    """Forms and odds are only for whoever runs the character."""
    if isinstance(view, Tap | Form):
        return cast(T, None)
    if isinstance(view, tuple):
        kept = (part for part in view if not isinstance(part, Tap | Form))
        return cast(T, tuple(map(_without_controls, kept)))
    if is_dataclass(view) and not isinstance(view, type):
        values = {f.name: _without_controls(getattr(view, f.name)) for f in fields(view)}
        return replace(view, **values)
    return view
