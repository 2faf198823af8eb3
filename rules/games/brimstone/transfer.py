"""Removing a creature from a table, and resetting a sheet for another campaign."""

from dataclasses import replace

from rules.games.brimstone.engine.rounds import fight_without
from rules.games.brimstone.state import GameTable, Place, Scene, Sheet, Stance


def dismiss(table: GameTable, who: str) -> GameTable:
    fight = table.scene.fight
    return table.without(who).with_scene(Scene(fight and fight_without(fight, who)))


def for_transfer(sheet: Sheet) -> Sheet:
    return replace(sheet, stance=Stance(), place=Place(), blows=(), call=None)
