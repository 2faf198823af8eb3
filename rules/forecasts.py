"""The types of a fight forecast: a simulation's estimates of how a fight will go."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Generic

from rules.log import Encounter
from rules.moves import TableT

# The id of a prepared fight, monsters of the bestiary, or None for the foes now on the table.
Foes = str | tuple[Encounter, ...] | None


@dataclass(frozen=True)
class Estimate:
    """A chance from 0 to 1, or an average, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    @property
    def chance(self) -> Fraction:
        """What was seen in every run, or in none, is still not certain."""
        return Fraction(min(max(self.value, 0.001), 0.999))

    @property
    def margin(self) -> float:
        return max(self.value - self.low, self.high - self.value)


@dataclass(frozen=True)
class CharacterForecast:
    """How the fight looks for one character."""

    id: str
    name: str
    dies: Estimate
    dice_lost: Estimate


@dataclass(frozen=True)
class Forecast:
    # "6 × Goblin and 1 × Ogre"
    foes: str
    runs: int
    win: Estimate
    anyone_dies: Estimate
    rounds: Estimate
    # Hit dice that the whole party is down when the last blow falls.
    dice_lost: Estimate
    characters: tuple[CharacterForecast, ...]
    tactics: tuple[str, ...]


@dataclass(frozen=True)
class Forecaster(Generic[TableT]):
    # The names of the prepared fights, by id.
    fights: Callable[[TableT], Mapping[str, str]]
    run: Callable[[TableT, Foes, Random], Forecast]
