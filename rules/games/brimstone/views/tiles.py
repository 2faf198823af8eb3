"""Each creature at a glance. A tile offers the two things most likely to be wanted next."""

from dataclasses import replace

from rules.controls import Control
from rules.games.brimstone.moves.foes import to_defend, to_hit
from rules.games.brimstone.state import Fight, Figure, GameTable
from rules.games.brimstone.views.prompts import call_tap, end_turn_tap, initiative_tap
from rules.games.brimstone.views.referee_forms import foe_attack_form, sight_taps
from rules.games.brimstone.views.rolls import attack_form, defense_taps, harm_form
from rules.games.brimstone.views.sheet import state_tags, subtitle
from rules.table import Status
from rules.widgets import Number, Strip, Tile
from rules.words import minus


def _vigour(who: Figure) -> Number:
    return Number("Vigour", f"{minus(who.sheet.vigour.now)}/{who.sheet.vigour.most}")


def _foe_tile(table: GameTable, foe: Figure) -> Tile:
    sheet, fight, tags = foe.sheet, table.scene.fight, state_tags(table, foe)
    current = fight is not None and fight.phase == "enemies"
    if not table.viewer.referee:
        hurt = ("Wounded",) if sheet.vigour.now < sheet.vigour.most else ()
        return Tile(subtitle(foe), (), tags=(*hurt, *tags), current=current)
    numbers = (
        _vigour(foe),
        Number("To hit", str(to_hit(table.options, sheet))),
        Number("Defend", str(to_defend(table.options, sheet))),
    )
    harm = harm_form(table, foe)
    sight = (replace(button, group="Or") for button in sight_taps(foe))
    other = sight_taps(foe)[0] if foe.hidden else replace(harm, taps=(*harm.taps, *sight))
    return Tile(
        f"Level {sheet.level}, {sheet.threat.damage}",
        (Strip("Numbers", numbers),),
        (foe_attack_form(table, foe), other) if foe.in_play else (),
        ("Hidden", *tags) if foe.hidden else tags,
        current and not foe.hidden,
    )


def _turn_tags(fight: Fight, who: str) -> list[str]:
    if not fight.holds(who):
        return ["No initiative"]
    turn = fight.turn_of(who)
    marks = {
        "Acting": turn is not None,
        "Acted": who in fight.acted,
        "Extra action": who in fight.extra,
        "Moves only": turn.movement_only if turn else who in fight.winded,
    }
    return [word for word, holds in marks.items() if holds]


def _actions(table: GameTable, who: Figure) -> tuple[Control, ...]:
    sheet, fight = who.sheet, table.scene.fight
    if not who.in_play or not table.viewer.runs(who.id):
        return ()
    if sheet.blows:
        return tuple(replace(t, hint="") for t in defense_taps(table, who, sheet.blows[0]))
    if sheet.call:
        return call_tap(table, who, sheet.call), harm_form(table, who)
    if fight and not fight.holds(who.id):
        return initiative_tap(table, who), harm_form(table, who)
    if fight and fight.is_due(who.id):
        return attack_form(table, who), end_turn_tap(fight, who)
    return attack_form(table, who), harm_form(table, who)


def tile(table: GameTable, who: Figure) -> Tile:
    if who.foe:
        return _foe_tile(table, who)
    sheet, fight = who.sheet, table.scene.fight
    numbers = [_vigour(who), Number("Armor", str(sheet.armor))]
    if sheet.spells:
        numbers.append(Number("Magic", f"{sheet.magic.unlocked}/{sheet.magic.dice}"))
    tags = _turn_tags(fight, who.id) if fight and who.in_play else []
    if sheet.blows:
        more = f" and {len(sheet.blows) - 1} more" if sheet.blows[1:] else ""
        tags.append(f"Attacked by {sheet.blows[0].source}{more}")
    if sheet.call:
        tags.append(f"To check {sheet.call.attribute.title()}")
    if who.status is Status.DYING:
        tags.append("Final Stand" if sheet.vigour.stand == "declared" else "Bleeding out")
    return Tile(
        subtitle(who),
        (Strip("Numbers", tuple(numbers)),),
        _actions(table, who),
        (*tags, *state_tags(table, who)),
        fight is not None and who.in_play and fight.is_due(who.id),
    )
