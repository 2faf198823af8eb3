"""The foes in a line for each group, small enough to stand on a sheet."""

from dataclasses import dataclass

from campaigns.engine.viewer import Viewer
from campaigns.play.selectors.characters import TileView, tile_of
from rules.foe_groups import like_foes, name_of
from rules.log import Die
from rules.widgets import Strip, Tray
from sheets.portraits import PortraitView


@dataclass(frozen=True)
class FoeLine:
    portrait: PortraitView
    # "Goblins ×8"
    title: str
    # Each member's hit dice, in a game that shows them.
    dice: tuple[tuple[Die, ...], ...]
    # The numbers on its tile. Of a group, those that all share.
    numbers: str
    current: bool


def foes_in_view(viewer: Viewer) -> tuple[FoeLine, ...]:
    standing = (c for c in viewer.table.creatures.values() if c.in_play and not c.hidden)
    lines = []
    for group in like_foes(standing):
        tiles = [tile_of(viewer, foe) for foe in group]
        first, *others = map(_numbers, tiles)
        shared = (one for one in first if all(one in theirs for theirs in others))
        title = name_of(group) + f" ×{len(group)}" * bool(others)
        dice = tuple(filter(None, map(_hit_dice, tiles)))
        current = any(view.tile.current for view in tiles)
        lines.append(FoeLine(tiles[0].portrait, title, dice, " · ".join(shared), current))
    return tuple(lines)


def _numbers(view: TileView) -> list[str]:
    strips = (widget for widget in view.tile.widgets if isinstance(widget, Strip))
    return [f"{cell.label} {cell.value}" for strip in strips for cell in strip.cells]


def _hit_dice(view: TileView) -> tuple[Die, ...]:
    trays = (w for w in view.tile.widgets if isinstance(w, Tray) and w.look == "hit")
    return tuple(held.die for tray in trays for held in tray.dice if held.die.mark != "lost")
