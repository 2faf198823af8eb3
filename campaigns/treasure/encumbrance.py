"""What a character carries, and how much it slows them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import ceil

from campaigns.engine.state import State
from campaigns.treasure.settings import EncumbranceRule, Hireling, settings_of
from rules.game import AnyTable

# A weight written in the list of gear, as in "Rope, 10 lb" or "Anvil (1,200 lbs)".
_WEIGHT = re.compile(
    r"(?<![\w.])(\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,3})?|\.\d{1,3}) ?lbs?\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Load:
    """In pounds, but for `slowed`, which is in feet."""

    cards: float
    gear: float
    gold: float
    # The part of it that hirelings carry.
    lifted: float
    carried: float
    # None on a sheet that lacks the trait by which it is measured.
    free: int | None
    slowed: int


def default_rule(values: Mapping[str, int]) -> EncumbranceRule:
    """The numbers to start from, given the values that a sheet of the game has."""
    return EncumbranceRule(pounds=50, trait="prowess") if "prowess" in values else EncumbranceRule()


def hirelings_of(state: State, character: str) -> list[Hireling]:
    return [one for one in settings_of(state).hirelings if one.employer == character]


def weigh(state: State, table: AnyTable, character: str) -> Load | None:
    """None for a foe, and for everyone while the option is off."""
    rule, creature = settings_of(state).carrying, table.creatures[character]
    if not (rule and rule.on) or creature.foe:
        return None
    gear = (float(found.replace(",", "")) for found in _WEIGHT.findall(creature.gear))
    # To the tenth of a pound, as the sheet shows it, so that nobody is slowed by what reads as 0.
    parts = (
        round(sum(card.weight for card in state.cards.in_play() if card.holder_id == character), 1),
        round(sum(gear), 1),
        round(creature.gold / rule.coins, 1) if rule.coins else 0,
    )
    lifted = min(sum(parts), rule.hireling_pounds * len(hirelings_of(state, character)))
    carried = round(sum(parts) - lifted, 1)
    # As its player believes it to be, or the load would give away a curse on that trait.
    hand = tuple(replace(held, true=held.believed) for held in table.hands.get(character, ()))
    believed = replace(table, hands={character: hand}, slowed={})
    points = state.game.values(believed, creature).get(rule.trait) if rule.trait else 1
    free = None if points is None else rule.pounds * max(1, points)
    steps = 0 if free is None else max(0, ceil((carried - free) / rule.step))
    return Load(*parts, lifted, carried, free, steps * rule.feet)


def pounds(weight: float) -> str:
    return f"{weight:,.1f}".removesuffix(".0") + " lb"


def apply_encumbrance(state: State, table: AnyTable) -> AnyTable:
    loads = ((creature.id, weigh(state, table, creature.id)) for creature in table.party)
    slowed = {key: load.slowed for key, load in loads if load}
    return replace(table, slowed=slowed) if slowed else table
