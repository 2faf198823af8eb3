"""The referee's Run and a player's Table: the party, the foes, and the buttons for those picked."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.adventures.selectors import reading
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import pins
from campaigns.play.selectors.characters import TileView, tile_of
from campaigns.play.selectors.scene import board
from rules.controls import Control, Form
from rules.foe_groups import kind_of, like_foes, name_of
from rules.table import Creature
from rules.widgets import Board, GroupActions, Prompt


@dataclass(frozen=True)
class FoeGroup:
    key: str
    # "Goblins ×8". A lone foe has none.
    title: str
    # What every member's tile would say alike.
    note: str
    members: tuple[TileView, ...]
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class CreatureActions:
    id: str
    name: str
    url: str
    current: bool
    controls: tuple[Control, ...]


@dataclass(frozen=True)
class Selection:
    """The page shows the buttons of whoever is picked, or else of whoever has the turn."""

    creatures: tuple[CreatureActions, ...]
    for_picked: tuple[Form, ...]


def _at_a_glance(viewer: Viewer, creature: Creature[Any]) -> TileView:
    """Alike for all players, who act from their sheets. Only a referee can pick it."""
    view = tile_of(viewer, creature)
    return replace(view, mine=viewer.referee, tile=replace(view.tile, actions=()))


def _aiming(view: TileView, target: str | None) -> TileView:
    if target is None:
        return view
    rest = (tag for tag in view.tile.tags if not tag.endswith(f" {target}"))
    return replace(view, tile=replace(view.tile, tags=(*rest, f"Aims at {target}")))


def party(viewer: Viewer) -> tuple[TileView, ...]:
    return tuple(_at_a_glance(viewer, one) for one in viewer.table.party)


def foes(viewer: Viewer) -> tuple[FoeGroup, ...]:
    """The fallen keep their places until they leave the table, so that nothing moves."""
    scene = board(viewer)
    actions = {group.members: group for group in scene.groups} if scene else {}
    groups = []
    for like in like_foes(viewer.table.creatures.values()):
        tiles = [_at_a_glance(viewer, foe) for foe in like]
        notes = {view.tile.note for view in tiles}
        title, note = "", ""
        if like[1:]:
            title = f"{name_of(like)} ×{sum(foe.in_play for foe in like)}"
            note = "" if len(notes) > 1 else notes.pop()
        if note:
            tiles = [replace(view, tile=replace(view.tile, note="")) for view in tiles]
        together = actions.get(tuple(foe.id for foe in like), GroupActions((), ()))
        tiles = [_aiming(view, dict(together.aims).get(view.id)) for view in tiles]
        key = f"{kind_of(like[0])} {like[0].hidden}"
        groups.append(FoeGroup(key, title, note, tuple(tiles), together.controls))
    return tuple(groups)


def scene_head(viewer: Viewer) -> Board | None:
    """The board without what stands elsewhere on the page."""
    if (scene := board(viewer)) is None:
        return None
    rest = tuple(widget for widget in scene.widgets if not isinstance(widget, Prompt))
    return replace(scene, widgets=rest, groups=(), for_picked=())


def prompts(viewer: Viewer) -> tuple[Prompt, ...]:
    scene = board(viewer)
    return tuple(w for w in scene.widgets if isinstance(w, Prompt)) if scene else ()


def is_fighting(viewer: Viewer) -> bool:
    scene = board(viewer)
    return scene is not None and scene.urgent


def round_status(viewer: Viewer) -> str:
    scene = board(viewer)
    return f"{scene.title}: {scene.status}" if scene and scene.urgent else ""


def stage(viewer: Viewer) -> pins.Stage:
    return pins.stage(viewer, folded=is_fighting(viewer))


def adventure(viewer: Viewer) -> reading.Stage | reading.NoStage | None:
    return reading.stage(viewer, folded=is_fighting(viewer))


def selection(viewer: Viewer) -> Selection:
    here = (c for c in viewer.table.creatures.values() if c.in_play or c.foe)
    tiles = (tile_of(viewer, creature) for creature in here if viewer.runs(creature.id))
    scene = board(viewer)
    return Selection(
        tuple(CreatureActions(t.id, t.name, t.url, t.tile.current, t.tile.actions) for t in tiles),
        scene.for_picked if scene else (),
    )
