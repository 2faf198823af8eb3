"""Encumbrance: what a character carries and how it slows them, the rule's form, and hirelings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from campaigns.engine.selectors.characters import sample_character
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.treasure.settings import EncumbranceRule, Hireling, settings_of
from rules.controls import Choice, Form, Input, primary, tap, version_input
from rules.game import AnyTable
from rules.table import Creature
from rules.widgets import Row
from rules.words import listed


@dataclass(frozen=True)
class Load:
    """In pounds, but for `slowed`, which is in feet."""

    cards: float
    gear: float
    gold: float
    by_hirelings: float
    carried: float
    # None on a sheet that lacks the trait by which it is measured.
    free: int | None
    slowed: int


def weigh(state: State, table: AnyTable, character: str) -> Load | None:
    """None for a foe, and for everyone while the option is off."""
    rule, creature = settings_of(state).carrying, table.creatures[character]
    if not (rule and rule.on) or creature.foe:
        return None
    # To the tenth of a pound, as the sheet shows it, so that nobody is slowed by what reads as 0.
    parts = (
        round(sum(card.weight for card in state.cards.in_play() if card.holder_id == character), 1),
        round(creature.gear.weight, 1),
        round(creature.gold / rule.coins, 1) if rule.coins else 0,
    )
    by_hirelings = min(sum(parts), rule.hireling_pounds * len(hirelings_of(state, character)))
    carried = round(sum(parts) - by_hirelings, 1)
    # As its player believes it to be, or the load would give away a curse on that trait.
    hand = tuple(replace(held, true=held.believed) for held in table.hands.get(character, ()))
    believed = replace(table, hands={character: hand}, slowed={})
    points = state.game.values(believed, creature).get(rule.trait) if rule.trait else 1
    free = None if points is None else rule.pounds * max(1, points)
    steps = 0 if free is None else max(0, ceil((carried - free) / rule.step))
    return Load(*parts, by_hirelings, carried, free, steps * rule.feet)


def apply_encumbrance(state: State, table: AnyTable) -> AnyTable:
    loads = ((creature.id, weigh(state, table, creature.id)) for creature in table.party)
    slowed = {key: load.slowed for key, load in loads if load}
    return replace(table, slowed=slowed) if slowed else table


def hirelings_of(state: State, character: str) -> list[Hireling]:
    return [one for one in settings_of(state).hirelings if one.employer == character]


def pounds(weight: float) -> str:
    return f"{weight:,.1f}".removesuffix(".0") + " lb"


def sheet_values(viewer: Viewer) -> dict[str, int]:
    """The values on a sheet of this game by which a load could be measured."""
    return dict(viewer.game.values(*sample_character(viewer)))


def encumbrance_rule(viewer: Viewer) -> EncumbranceRule:
    """Until the referee first chooses, the numbers to start from depend on the game's sheet."""
    if rule := settings_of(viewer.state).carrying:
        return rule
    by_prowess = "prowess" in sheet_values(viewer)
    return EncumbranceRule(pounds=50, trait="prowess") if by_prowess else EncumbranceRule()


def rule_in_words(rule: EncumbranceRule) -> str:
    if not rule.on:
        return "Nobody counts what things weigh."
    each = f" for each point of {_trait_label(rule.trait)}" if rule.trait else ""
    sentences = [f"A character freely carries {rule.pounds:,} lb{each}."]
    if rule.feet:
        sentences.append(
            f"Each further {rule.step:,} lb, or part of it, costs {rule.feet:,} feet of speed."
        )
    sentences.append(f"{rule.coins:,} gold weigh a pound." if rule.coins else "Gold is weightless.")
    if rule.hireling_pounds:
        wage = f"{rule.hireling_wage:,} gold a day" if rule.hireling_wage else "no wage"
        sentences.append(f"A hireling carries {rule.hireling_pounds:,} lb for {wage}.")
    return " ".join(sentences)


def encumbrance_form(viewer: Viewer, rule: EncumbranceRule) -> Form:
    def number(name: str, label: str, hint: str = "", low: int = 0) -> Input:
        return Input(name, label, "number", str(getattr(rule, name)), low=low, hint=hint)

    keys = dict.fromkeys(filter(None, (*sheet_values(viewer), rule.trait)))
    choices = (Choice(key, _trait_label(key)) for key in keys)
    traits = (Choice("none", "Nothing: the same for all"), *choices)
    inputs = (
        number("pounds", "Pounds carried freely"),
        Input("trait", "For each point of", "one", rule.trait or "none", traits),
        number("step", "Then each further (pounds)", low=1),
        number("feet", "Costs speed (feet)"),
        number("coins", "Gold to the pound", "0 if it weighs nothing."),
        number("hireling_pounds", "A hireling carries (pounds)", "0 for no hirelings."),
        number("hireling_wage", "A day’s wage (gold)"),
        version_input(rule_in_words(rule)),
    )
    taps = [primary(tap("Save" if rule.on else "Turn it on", "set_encumbrance"))]
    if rule.on:
        taps.append(tap("Turn it off", "set_encumbrance", on=False))
    return Form("Change", inputs, tuple(taps), title="Encumbrance and hirelings")


def load_rows(viewer: Viewer, creature: Creature[Any]) -> Iterator[Row]:
    """Only for whoever runs the character, since it weighs the cards in their hands."""
    load = weigh(viewer.state, viewer.table, creature.id)
    if load is None or not viewer.runs(creature.id):
        return
    rule = encumbrance_rule(viewer)
    parts = {"cards": load.cards, "gear": load.gear, "gold": load.gold}
    text = listed(f"{pounds(weight)} of {part}" for part, weight in parts.items() if weight)
    if load.by_hirelings:
        text += f", less {pounds(load.by_hirelings)} that hirelings carry"
    hire = Form(
        "Hire",
        (Input("name", "The hireling’s name", required=True),),
        (primary(tap("Hire", "hire_hireling", character=creature.id)),),
        title="Hire someone to carry",
        hint=f"They carry {rule.hireling_pounds:,} lb for {rule.hireling_wage:,} gold a day. "
        "The first day is paid now.",
    )
    yield Row(
        "load",
        f"Load: {pounds(load.carried)}" + ("" if load.free is None else f" of {load.free:,}"),
        f"{text}." if text else "Gear counts once it has a weight, as in “Rope, 10 lb”.",
        (f"Slowed by {load.slowed:,} feet",) if load.slowed else (),
        controls=(hire,) if rule.hireling_pounds and creature.in_play else (),
        current=bool(load.slowed),
    )
    for one in hirelings_of(viewer.state, creature.id):
        ids = {"character": creature.id, "hireling": one.id}
        pay = Form(
            "Pay",
            (Input("days", "For how many days", "number", "1", low=1),),
            (primary(tap("Pay", "pay_hireling", **ids)),),
            title=f"Pay {one.name}",
            hint=f"{rule.hireling_wage:,} gold a day.",
        )
        dismiss = tap("Dismiss", "dismiss_hireling", **ids)
        controls = (pay, dismiss) if rule.hireling_wage and rule.hireling_pounds else (dismiss,)
        text = f"Carries up to {rule.hireling_pounds:,} lb."
        yield Row(one.id, one.name, text, ("Hireling",), controls=controls)


def _trait_label(key: str) -> str:
    return key.replace("_", " ").capitalize()
