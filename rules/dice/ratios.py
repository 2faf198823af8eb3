"""Exact fractions of terms, so that `d8*1.5` and `ceil(d10/2)` need only whole-number arithmetic.

A ratio lasts while an expression is read. Rounding makes it a term, such as `d8*3/2`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm

from rules.dice.terms import Negative, Number, Operation, Term, negative

ONE = Number(1)


@dataclass(frozen=True)
class Ratio:
    top: Term
    bottom: Term = ONE

    def negative(self) -> "Ratio":
        return Ratio(negative(self.top), self.bottom)

    def times(self, other: "Ratio") -> "Ratio":
        return Ratio(Operation("*", self.top, other.top), _scaled(self.bottom, other.bottom))

    def over(self, other: "Ratio") -> "Ratio":
        return Ratio(_scaled(self.top, other.bottom), _scaled(self.bottom, other.top))

    def floor(self) -> Term:
        return self.top if self.bottom == ONE else Operation("/", self.top, self.bottom)

    def ceil(self) -> Term:
        if self.bottom == ONE:
            return self.top
        if isinstance(self.bottom, Number):
            return Ratio(added(self.top, Number(self.bottom.value - 1)), self.bottom).floor()
        return negative(self.negative().floor())

    def round(self) -> Term | None:
        """A half rounds up. None where the divisor holds dice, which would be thrown twice."""
        if not isinstance(self.bottom, Number):
            return None
        half = self.bottom.value // 2
        return Ratio(added(self.top, Number(half)) if half else self.top, self.bottom).floor()


def added(left: Term, right: Term) -> Term:
    """Adding what is negative subtracts, so that nothing is written as `d20+-1`."""
    if isinstance(right, Negative):
        return Operation("-", left, right.term)
    return Operation("+", left, right)


def over_one_bottom(ratios: Sequence[Ratio]) -> tuple[list[Term], Term] | None:
    """Their tops, and the bottom that they share. None unless every bottom is a plain number."""
    bottoms = [ratio.bottom.value for ratio in ratios if isinstance(ratio.bottom, Number)]
    if len(bottoms) < len(ratios):
        return None
    shared = lcm(*bottoms)
    pairs = zip(ratios, bottoms, strict=True)
    return [_scaled(ratio.top, Number(shared // own)) for ratio, own in pairs], Number(shared)


def _scaled(term: Term, factor: Term) -> Term:
    if ONE in (term, factor):
        return factor if term == ONE else term
    if isinstance(term, Negative):
        return negative(_scaled(term.term, factor))
    if isinstance(term, Number) and isinstance(factor, Number):
        return Number(term.value * factor.value)
    return Operation("*", term, factor)
