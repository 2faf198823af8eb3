"""The sheet that all the toolkit's games share. Each uses only some of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field, JsonValue

from rules.log import LogLine
from rules.moves import Move, Outcome
from rules.refusal import Refusal
from rules.table import Creature, Table
from rules.toolkit.base_sheet import BaseSheet, is_up

MAX_POINTS = 99
Count = Annotated[int, Field(ge=1, le=MAX_POINTS)]


@dataclass(frozen=True)
class Points:
    left: int = 0
    most: int = 0

    def __str__(self) -> str:
        return f"{self.left} of {self.most}"

    def plus(self, amount: int) -> "Points":
        return Points(min(self.left + amount, self.most), self.most)


def full(most: int) -> Points:
    return Points(most, most)


@dataclass(frozen=True)
class Trait:
    name: str
    bonus: int = 0


@dataclass(frozen=True)
class LastRoll:
    """Kept so that a reroll is of the same thing, and can give back the hits that it cost."""

    move: str
    args: Mapping[str, JsonValue]
    cost: int = 0


@dataclass(frozen=True)
class Scale:
    """Whether a harm track counts strikes or hits, and its length when it counts the other."""

    strikes: bool
    other_most: int


@dataclass(frozen=True)
class Sheet(BaseSheet):
    # A game without a harm track leaves the most at 0.
    hits: Points = Points()
    # Luck, destiny, or whatever else is spent.
    reserve: Points = Points()
    scores: Mapping[str, int] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)
    traits: tuple[Trait, ...] = ()
    # What the latest blow took, until the character acts or is healed.
    fresh: int = 0
    last: LastRoll | None = None
    scale: Scale | None = None

    @property
    def can_act(self) -> bool:
        return super().can_act and (self.hits.left > 0 or self.hits.most == 0)


def outwardly(sheet: Sheet) -> Sheet:
    """Others' buttons ask whether it has hits left, and not how many."""
    hits = replace(sheet.hits, left=int(sheet.hits.left > 0))
    return replace(sheet, hits=hits, fresh=0, last=None)


GameTable = Table[Sheet, Any, Any]
Figure = Creature[Sheet]
GameMove = Move[GameTable, Any]


def require_up(table: GameTable, character: str) -> Figure:
    figure = table.named(character)
    if not is_up(figure):
        raise Refusal(f"{figure.name} is out of the scene.")
    return figure


def rival(table: GameTable, figure: Figure, target: str, *, any_side: bool = False) -> Figure:
    """Whom a roll is against. Only a roll that does no harm may be against one's own side."""
    other = require_up(table, target)
    if other.id == figure.id or (other.foe == figure.foe and not any_side):
        raise Refusal(f"{figure.name} and {other.name} are on the same side.", field="target")
    for one in (figure, other):
        if one.hidden:
            raise Refusal(f"{one.name} is hidden. Show it to the table first.", field="target")
    return other


def narrate(
    table: GameTable, figure: Figure, text: str, *, numbers: bool = False
) -> Outcome[GameTable]:
    """One log line. A foe's `numbers` are the referee's alone, as is all about a hidden foe."""
    return Outcome(table, (LogLine(text, secret=figure.hidden or (numbers and figure.foe)),))
