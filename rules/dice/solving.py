"""Working out a whole term exactly, within a budget."""

from collections import defaultdict
from fractions import Fraction
from functools import reduce
from math import prod

from rules.dice.bounds import bounds
from rules.dice.pool_odds import pool_mean, pool_spread
from rules.dice.remainders import remainders
from rules.dice.spread import Spread, combine
from rules.dice.terms import Combining, Group, Labelled, Negative, Number, Operation, Pool, Term
from rules.dice.work import TooCostly, Work

# Explosions are first followed until about one roll in 2**30 is unaccounted for.
DEPTH = 30


class Solver:
    """`spread` and `mean` raise TooCostly when the work runs out or no exact method is known."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def spread(self, term: Term, depth: int = DEPTH) -> Spread:
        match term:
            case Number():
                return Spread({term.value: 1}, 1)
            case Pool():
                return pool_spread(term, depth, self.work)
            case Labelled():
                return self.spread(term.term, depth)
            case Negative():
                spread = self.spread(term.term, depth)
                self.work.spend(2 * len(spread.weights))
                return spread.negative()
            case Operation():
                left, right = self.spread(term.left, depth), self.spread(term.right, depth)
                return combine(term.operator, left, right, self.work)
            case Group():
                return self._kept(term, [self.spread(member, depth) for member in term.members])

    def _kept(self, group: Group, members: list[Spread]) -> Spread:
        if group.places in (range(1), range(len(members) - 1, len(members))):
            pick: Combining = "max" if group.places.start else "min"
            return reduce(lambda a, b: combine(pick, a, b, self.work), members)
        if any(member.tails for member in members):
            raise TooCostly
        whole = prod(member.whole for member in members)
        hands: dict[tuple[int, ...], int] = {(): 1}
        for member in members:
            steps = len(hands) * len(member.weights) * (12 + len(members) + whole.bit_length() / 60)
            self.work.spend(steps, bits=whole.bit_length())
            before, hands = hands, defaultdict(int)
            for hand, weight in before.items():
                for total, other in member.weights.items():
                    hands[tuple(sorted((*hand, total)))] += weight * other
        weights: dict[int, int] = defaultdict(int)
        for hand, weight in hands.items():
            weights[group.total(hand)] += weight
        return Spread(dict(weights), whole)

    def mean(self, term: Term) -> Fraction:
        match term:
            case Number():
                return Fraction(term.value)
            case Pool():
                return pool_mean(term, self.work)
            case Labelled():
                return self.mean(term.term)
            case Negative():
                return -self.mean(term.term)
            case Operation(operator="/"):
                divisor = self.spread(term.right)
                top = None if divisor.tails else self.spread(term.left)
                if top is None or not top.tails:
                    return self._mean_of_spread(term)
                return self._mean_quotient(term.left, divisor)
            case Group():
                return self._mean_of_spread(term)
            case Operation():
                left, right = self.mean(term.left), self.mean(term.right)
                self.work.spend(50, bits=(left.denominator * right.denominator).bit_length())
                if term.operator == "*":
                    return left * right
                return left + right if term.operator == "+" else left - right

    def _mean_of_spread(self, term: Term) -> Fraction:
        spread = self.spread(term)
        if spread.tails:
            raise TooCostly
        return spread.mean()

    def _mean_quotient(self, top: Term, divisor: Spread) -> Fraction:
        """Rounding down takes off the remainder, which is bounded even when the dice are not."""
        mean, total = self.mean(top), Fraction(0)
        for by, weight in divisor.weights.items():
            left_over = remainders(top, abs(by), self.work)
            lost = sum(value % by * share for value, share in left_over.weights.items())
            total += weight * (mean - Fraction(lost, left_over.whole)) / by
            self.work.spend(100, bits=total.denominator.bit_length())
        return total / divisor.whole

    def may_be_zero(self, term: Term) -> bool:
        """Whether 0 is a possible total, or cannot be ruled out in the work that is left."""
        low, high = bounds(term)
        if not low <= 0 <= high:
            return False
        try:
            spread = self.spread(term)
        except TooCostly:
            return True
        return 0 in spread.weights or any(low <= 0 <= high for (low, high), _ in spread.tails)
