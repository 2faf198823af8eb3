"""The hooks by which a game gives cards numbers. Without them, cards are only text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic

from rules.cards.design import Design, Requirement
from rules.cards.lore import HeldCard
from rules.codec import Codec
from rules.controls import Control
from rules.dice.source import Dice
from rules.moves import Outcome, TableT


@dataclass(frozen=True)
class Checks(Generic[TableT]):
    """Each function is given a creature's id, a trait's name, and what the check is about."""

    # The trait on which an item is studied. It is the same for all, cursed or not.
    study: str
    # Its answer has `passed`.
    roll: Callable[[TableT, str, str, str, Dice], Outcome[TableT]]
    chance: Callable[[TableT, str, str, str], Fraction]


@dataclass(frozen=True)
class Performance:
    """A ritual once its checks are rolled."""

    ritual: HeldCard
    design: Design
    performer: str
    target: str
    passed: bool


@dataclass(frozen=True)
class CardRules(Generic[TableT]):
    """Live pages count on `meets` and a check's chance reading one sheet, and no scene."""

    design: Codec[Any] = field(default_factory=lambda: Codec(Design))
    # A summary of a property's game mechanics.
    numbers: Callable[[Any], str] = lambda one: ""
    # Whether a creature has a trait, an ability, a morality, a race or a class. None: it cannot
    # be told from the sheet.
    meets: Callable[[TableT, str, Requirement], bool | None] = lambda table, who, need: None
    # Refuses a design whose numbers mean nothing at this table, as it is saved.
    check: Callable[[TableT, Design], None] = lambda table, design: None
    checks: Checks[TableT] | None = None
    # The ways in which a creature can use a card in its hands. None where its use is only words.
    uses: Callable[[TableT, str, HeldCard], tuple[Control, ...] | None] = lambda table, who, held: (
        None
    )
    perform: Callable[[TableT, Performance, Dice], Outcome[TableT]] = lambda table, rite, dice: (
        Outcome(table, ())
    )
    # What follows from the cards in hand having changed, given the table before and after.
    settle: Callable[[TableT, TableT, Dice], Outcome[TableT]] | None = None
