"""Portraits. A creature's is known to whoever knows its name."""

from collections.abc import Mapping
from typing import Any

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer, once_per_viewer
from rules.cache import size_of
from rules.foe_groups import kind_of
from rules.refusal import NotFound
from rules.table import Creature
from sheets.models import Picture
from sheets.portraits import PortraitView, emblem


def portrait_of(viewer: Viewer, creature: Creature[Any]) -> PortraitView:
    if picture := picture_id(viewer, creature.id):
        return PortraitView(viewer.url("portrait", creature.id, v=picture))
    if creature.foe:
        # Its sheet is a secret, so only its name may shape its emblem.
        return emblem(kind_of(creature), creature.name)
    return emblem(creature.name, viewer.game.calling(creature.sheet))


def picture_id(viewer: Viewer, character: str) -> str:
    found = viewer.state.portraits.get(character)
    return found.picture_id if found and character in viewer.table.creatures else ""


def portrait_file(viewer: Viewer, character: str) -> bytes:
    """A WebP file."""
    if not (picture := picture_id(viewer, character)):
        raise NotFound("There is no such picture.")
    return bytes(Picture.objects.values_list("webp", flat=True).get(id=picture))


@once_per_viewer
def log_portraits(viewer: Viewer) -> Mapping[str, PortraitView]:
    """By character. Foes have no emblems here, or every fight would redraw the log."""

    def find() -> Mapping[str, PortraitView]:
        shown = (
            c for c in viewer.table.creatures.values() if not c.foe or picture_id(viewer, c.id)
        )
        return {creature.id: portrait_of(viewer, creature) for creature in shown}

    # The public has no right to these addresses. A TV's tiles have their own.
    is_seated = viewer.member.account_id is not None
    return inputs.keep_for(viewer, PortraitView, (), find, size_of) if is_seated else {}
