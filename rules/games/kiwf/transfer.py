"""Removing a creature from a table, and resetting a sheet for another campaign."""

from dataclasses import replace

from rules.games.kiwf.engine.foes import detach
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.state import MAX_HIT_DICE, HitDice, KiwfTable, Sheet, Turns


def dismiss(table: KiwfTable, creature_id: str) -> KiwfTable:
    roster = Roster(table)
    if fighter := roster.get(creature_id):
        detach(roster, fighter)
        roster.remove(fighter)
        if all(other.faces is None for other in roster.everyone()):
            roster.turns = Turns()
            roster.scene = replace(roster.scene, lull=False, reserves=(), notes="")
    return roster.result()


def for_transfer(sheet: Sheet) -> Sheet:
    """Wounds travel, but nothing does that depends on the old table's fight, clock or referee."""
    missing = sheet.hit_dice.missing + sheet.hit_dice.lost_in_fight
    return replace(
        sheet,
        hit_dice=HitDice(missing=min(missing, MAX_HIT_DICE)),
        spent_armor=(),
        conditions=tuple(c for c in sheet.conditions if c.lasts in ("rest", "cured")),
        melee=(),
        guarding="",
        lapses=(),
        attacked_in=0,
        rested_at=None,
        repaired_at=None,
        bonus=None,
        calls=(),
        request="",
    )
