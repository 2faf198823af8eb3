"""Creatures leaving a table, and sheets arriving from another."""

from dataclasses import replace

from rules.games.kiwf.engine.foes import forget
from rules.games.kiwf.engine.play import Cast
from rules.games.kiwf.state import MOST_HIT_DICE, HitDice, KiwfTable, Sheet, Turns


def dismiss(table: KiwfTable, creature_id: str) -> KiwfTable:
    cast = Cast(table)
    if fighter := cast.get(creature_id):
        forget(cast, fighter)
        cast.remove(fighter)
        if all(other.faces is None for other in cast.everyone()):
            cast.turns = Turns()
            cast.scene = replace(cast.scene, lull=False, reserves=())
    return cast.result()


def for_transfer(sheet: Sheet) -> Sheet:
    """Wounds travel, but nothing does that hangs on the old table's fight, clock or referee."""
    missing = sheet.hit_dice.missing + sheet.hit_dice.lost_in_fight
    return replace(
        sheet,
        hit_dice=HitDice(missing=min(missing, MOST_HIT_DICE)),
        spent_armor=(),
        conditions=tuple(c for c in sheet.conditions if c.lasts in ("rest", "cured")),
        melee=(),
        guarding="",
        lapses=(),
        rested_at=None,
        repaired_at=None,
        bonus=None,
        calls=(),
        request="",
    )
