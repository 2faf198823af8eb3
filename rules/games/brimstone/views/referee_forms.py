"""The referee's forms: foes, their attacks, calls for rolls, and the start of a fight."""

import re
from dataclasses import replace
from typing import get_args

from rules.controls import Form, Input, Tap, primary, tap
from rules.games.brimstone.content import MAX_VIGOUR, Attribute
from rules.games.brimstone.library import FOES
from rules.games.brimstone.moves.foes import to_defend
from rules.games.brimstone.state import DIFFICULTIES, NORMAL, Figure, GameTable, Threat
from rules.games.brimstone.views.corrections import threat_fields
from rules.games.brimstone.views.inputs import any_of, attribute_field, by_id, die_field
from rules.inputs import number, one_of

_HIDDEN = Input("hidden", "Hidden from the players", "tick")


def _everyone(table: GameTable, label: str) -> tuple[Input, ...]:
    return any_of("characters", label, by_id(table.party), (who.id for who in table.party))


def sight_taps(foe: Figure) -> tuple[Tap, ...]:
    sight = ("Reveal", "reveal_foe") if foe.hidden else ("Hide", "foe_vanishes")
    remove = tap("Take off the table", "foe_vanishes", character=foe.id, for_good=True)
    return tap(*sight, character=foe.id), remove


def foe_attack_form(table: GameTable, foe: Figure) -> Form:
    fields = (
        number("number", "Another number to defend", None, 1, 99, folded=True),
        die_field("die", "Damage die", foe.sheet.threat.damage, folded=True),
        number("amount", "Set damage, in place of the die", None, 1, MAX_VIGOUR, folded=True),
    )
    hint = f"{foe.sheet.threat.damage} damage, {to_defend(table.options, foe.sheet)} to defend."
    hint += " Attacking reveals it." if foe.hidden else ""
    return Form("Attack", fields, tuple(_victims(table, foe=foe.id)), f"{foe.name} attacks", hint)


def start_form(table: GameTable) -> Form:
    taps = (
        primary(tap("Roll for everyone", "start_fight")),
        tap("Players roll their own", "start_fight", players_roll=True),
    )
    return Form("Start a fight", _everyone(table, "Who is in it"), taps, primary=True)


def bestiary_forms(table: GameTable) -> tuple[Form, ...]:
    bestiary = sorted(table.shelf(FOES).items(), key=lambda pair: pair[1].level)
    if not bestiary:
        return ()
    kinds = ((key, f"{enemy.name}, level {enemy.level}") for key, enemy in bestiary)
    many = number("count", "How many", None, 1, 20, "Left empty, the usual number.")
    fields = (one_of("foe", "From the bestiary", kinds), many, _HIDDEN)
    return (Form("Add foes", fields, (primary(tap("Add", "add_foes")),)),)


def improvise_form() -> Form:
    fields = (
        Input("name", "Name", required=True),
        number("count", "How many", 1, 1, 20),
        *threat_fields(1, Threat(), folded=True),
        number("vigour", "Vigour", None, 1, MAX_VIGOUR, "Left empty, 5 a level."),
        Input("note", "A note for yourself", hint="Flees at half vigour"),
        _HIDDEN,
    )
    return Form("Improvise a foe", fields, (primary(tap("Add", "improvise_foes")),))


def bring_into_play(table: GameTable, shelf: str, key: str) -> Tap | None:
    if shelf != FOES.key:
        return None
    return tap(f"Add {table.shelf(FOES)[key].appearing}", "add_foes", foe=key)


def _victims(table: GameTable, **attacker: str) -> list[Tap]:
    taps = [
        replace(
            tap(who.name, "send_attack", characters=who.id, **attacker),
            hint="all-in: no defense" if who.sheet.stance.exposed else str(who.sheet.vigour),
        )
        for who in table.party
    ]
    if len(taps) > 1:
        party = tuple(who.id for who in table.party)
        taps.append(tap("Everyone", "send_attack", characters=party, **attacker))
    return taps


def trap_form(table: GameTable) -> Form:
    fields = (
        Input("source", "The trap or hazard", value="A trap"),
        number("number", "Number to defend against it", NORMAL, 1, 99),
        die_field("die", "Its damage die", "d6"),
    )
    taps = (replace(button, group="Tap whom it catches") for button in _victims(table))
    return Form("Spring a trap", fields, tuple(taps))


def call_form(table: GameTable) -> Form:
    fields = (*_everyone(table, "Who rolls"), attribute_field(None))
    checks = (
        replace(tap(word.title(), "call_check", difficulty=needs), hint=f"reach {needs}")
        for word, needs in DIFFICULTIES.items()
    )
    return Form("Call for a check", fields, tuple(checks))


def call_for(table: GameTable, name: str) -> Tap | None:
    """As in "Finesse" or "hard Finesse"."""
    words = re.findall(r"\w+", name.casefold())
    attribute = next((word for word in words if word in get_args(Attribute)), None)
    named = (needs for word, needs in DIFFICULTIES.items() if word in words)
    needs = [*named, *(int(word) for word in words if word.isdecimal()), NORMAL][0]
    return (
        tap("Everyone", "call_check", attribute=attribute, difficulty=needs) if attribute else None
    )
