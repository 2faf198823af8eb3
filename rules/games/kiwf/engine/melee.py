"""Who is in melee with whom. A hidden foe never is, so no bonus die can reveal one."""

from dataclasses import replace

from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.state import Lapse, OutOfTurn


def engage(one: Fighter, other: Fighter) -> None:
    if other.id in one.melee or one is other:
        return
    if all(f.in_play and not f.hidden and not f.trap for f in (one, other)):
        one.melee.append(other.id)
        other.melee.append(one.id)


def part(one: Fighter, other: Fighter) -> None:
    one.melee = [i for i in one.melee if i != other.id]
    other.melee = [i for i in other.melee if i != one.id]


def disengage(roster: Roster, fighter: Fighter) -> None:
    for other in roster.among(fighter.melee):
        part(fighter, other)
    fighter.melee = []


def guard_of(roster: Roster, fallen: Fighter) -> Fighter | None:
    if fallen.hit_dice and not fallen.helpless:
        return None
    guards = (f for f in roster.in_play() if f.guarding == fallen.id)
    return next((guard for guard in guards if not guard.helpless and not guard.hidden), None)


def expose(roster: Roster, fighter: Fighter, kind: OutOfTurn, but: str = "") -> None:
    """Give those in melee with someone the chance to strike out of turn."""
    open_to = tuple(i for i in fighter.melee if i != but)
    if not open_to or roster.table.private or (kind == "opening" and not roster.turns.round):
        return
    now = roster.turns.count
    others = (lapse for lapse in fighter.sheet.lapses if lapse.turn == now and lapse.kind != kind)
    fighter.sheet = replace(fighter.sheet, lapses=(*others, Lapse(kind, now, open_to)))


def close_lapse(target: Fighter, striker: Fighter, kind: OutOfTurn) -> None:
    lapses = tuple(
        replace(lapse, open_to=tuple(i for i in lapse.open_to if i != striker.id))
        if lapse.kind == kind
        else lapse
        for lapse in target.sheet.lapses
    )
    target.sheet = replace(target.sheet, lapses=lapses)


def chances_to_strike(roster: Roster, striker: Fighter) -> list[tuple[Fighter, OutOfTurn]]:
    turns = roster.turns
    if striker.helpless or not striker.in_play:
        return []
    has_turn = not roster.has_acted(striker) and striker.id != turns.current
    return [
        (roster.of(creature), lapse.kind)
        for creature in roster.table.creatures.values()
        if creature.in_play
        for lapse in creature.sheet.lapses
        if lapse.turn == turns.count
        and striker.id in lapse.open_to
        and (lapse.kind == "parting" or (has_turn and creature.id in striker.melee))
    ]
