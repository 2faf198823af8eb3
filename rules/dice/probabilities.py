"""`Odds`: a roll's computed probabilities, with ranges, histogram bins and comparison."""

from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

# A table has a row for each total up to this many, so that a d100 can be read at any number.
MAX_ROWS = 200


@dataclass(frozen=True)
class Bin:
    """The totals from `low` to `high`. `at_least` is the chance of `low` or more."""

    low: int
    high: int
    chance: Fraction
    at_least: Fraction


class Comparison(NamedTuple):
    higher: Fraction
    equal: Fraction
    lower: Fraction


@dataclass(frozen=True)
class CumulativeWeights:
    """Ascending totals, and the cumulative weight below each. `under` ends with all of it.

    A cut tail stands as one total, just past those that are listed.
    """

    totals: tuple[int, ...]
    under: tuple[int, ...]

    def weight_from(self, total: int) -> int:
        return self.under[-1] - self.under[bisect_left(self.totals, total)]

    def chance_from(self, total: int) -> Fraction:
        return Fraction(self.weight_from(total), self.under[-1])


@dataclass(frozen=True)
class Odds:
    """`chances` and `beyond` add up to 1. `exact` is about them, `mean_exact` about the mean."""

    minimum: int | None
    maximum: int | None
    mean: Fraction
    exact: bool
    mean_exact: bool
    chances: tuple[tuple[int, Fraction], ...] = field(repr=False)
    beyond: Fraction
    note: str
    cumulative: CumulativeWeights = field(repr=False, compare=False)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more, which is 0 or 1 only when that is certain.

        Past the listed totals, it is the chance at the last that is known.
        """
        if self.maximum is not None and total > self.maximum:
            return Fraction(0)
        if self.minimum is not None and total <= self.minimum:
            return Fraction(1)
        totals = self.cumulative.totals
        if self.exact:
            return self.cumulative.chance_from(min(max(total, totals[0] + 1), totals[-1]))
        unseen = Fraction(1, 2 * self.cumulative.under[-1])
        return min(max(self.cumulative.chance_from(total), unseen), 1 - unseen)

    def likely(self, one_in: int = 1000) -> tuple[int, int]:
        """The range to plot: at each end it leaves out less than one roll in `one_in`."""
        totals, under = self.cumulative.totals, self.cumulative.under
        slight = -(-under[-1] // one_in)
        low = totals[bisect_left(under, slight) - 1]
        high = totals[bisect_left(under, under[-1] - slight + 1) - 1]
        return max(low, self.chances[0][0]), min(high, self.chances[-1][0])

    def bins(self, most: int, low: int | None = None, high: int | None = None) -> tuple[Bin, ...]:
        """Group `low` to `high`, or all listed totals, into at most `most` bins of one width.

        The last bin ends at `high`, so it may be narrower. The same range gives the same bins.
        """
        low = self.chances[0][0] if low is None else low
        high = self.chances[-1][0] if high is None else high
        if most < 1 or high < low:
            raise ValueError("Bins need a count of at least 1 and a range from low to high.")
        width = (high - low) // most + 1
        starts = range(low, high + 1, width)
        return tuple(self._bin(start, min(start + width - 1, high)) for start in starts)

    def table_rows(self, low: int, high: int) -> tuple[Bin, ...]:
        """A row for each total, or some 50 ranges where there are too many."""
        return self.bins(MAX_ROWS if high - low < MAX_ROWS else 50, low, high)

    def _bin(self, low: int, high: int) -> Bin:
        weight = self.cumulative.weight_from(max(low, self.chances[0][0]))
        weight -= self.cumulative.weight_from(min(high, self.chances[-1][0]) + 1)
        return Bin(
            low, high, Fraction(max(weight, 0), self.cumulative.under[-1]), self.at_least(low)
        )


def compare(a: Odds, b: Odds) -> Comparison:
    """The chances that `a` rolls higher than `b`, the same, or lower. They add up to 1.

    They are exact if both odds are, give or take the `beyond` of each.
    """
    equal = lower = 0
    for place, total in enumerate(a.cumulative.totals):
        weight = a.cumulative.under[place + 1] - a.cumulative.under[place]
        above = b.cumulative.weight_from(total + 1)
        lower += weight * above
        equal += weight * (b.cumulative.weight_from(total) - above)
    denominator = a.cumulative.under[-1] * b.cumulative.under[-1]
    return Comparison(
        *(Fraction(part, denominator) for part in (denominator - equal - lower, equal, lower))
    )
