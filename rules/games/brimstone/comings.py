"""Creatures leaving a table, and sheets arriving from another."""

from dataclasses import replace

from rules.games.brimstone.engine.rounds import left_by
from rules.games.brimstone.state import Brimstone, Place, Scene, Sheet, Stance


def dismiss(table: Brimstone, who: str) -> Brimstone:
    fight = table.scene.fight
    return table.without(who).with_scene(Scene(fight and left_by(fight, who)))


def for_transfer(sheet: Sheet) -> Sheet:
    return replace(sheet, stance=Stance(), place=Place(), blows=(), call=None)
