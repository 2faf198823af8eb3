"""The odds of an expression: exact where the work allows, and otherwise labelled."""

from collections import OrderedDict
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf, isinf
from threading import Lock

from rules.dice.chances import Bin, Comparison, Ladder, Odds, compare
from rules.dice.estimating import estimate
from rules.dice.reach import reach
from rules.dice.solving import DEPTH, Solver
from rules.dice.spread import Spread
from rules.dice.terms import Expression, Term
from rules.dice.work import TooCostly, Work

__all__ = ["Bin", "Comparison", "Odds", "compare", "odds"]

_SPREAD_STEPS = 3_500_000
_MEAN_STEPS = 700_000
_ONE_IN = 1_000_000


class Remembered:
    """The latest odds, limited by their size, since one may be a thousand times another."""

    def __init__(self, most_bytes: int) -> None:
        self.room = most_bytes
        self._odds: OrderedDict[str, Odds] = OrderedDict()
        self._lock = Lock()

    def odds(self, expression: Expression) -> Odds:
        with self._lock:
            if expression.text in self._odds:
                self._odds.move_to_end(expression.text)
                return self._odds[expression.text]
        found = work_out(expression.term)
        with self._lock:
            if expression.text not in self._odds:
                self._odds[expression.text] = found
                self.room -= _bytes(found)
            while self.room < 0:
                self.room += _bytes(self._odds.popitem(last=False)[1])
        return found


def _bytes(found: Odds) -> int:
    return 2000 + len(found.chances) * (260 + found.ladder.under[-1].bit_length() * 2 // 5)


_remembered = Remembered(32_000_000)


def odds(expression: Expression) -> Odds:
    return _remembered.odds(expression)


def work_out(term: Term) -> Odds:
    """The odds, without the cache."""
    solver = Solver(Work(_SPREAD_STEPS))
    near = None
    with suppress(TooCostly):
        depth = DEPTH
        while True:
            spread = solver.spread(term, depth)
            bits = spread.whole.bit_length()
            # Each chance will be reduced to its lowest terms.
            solver.work.spend(len(spread.weights) * (25 + bits / 12 + bits**2 / 50_000))
            if cut := _cut_tails(spread):
                return _exact(term, spread, *cut)
            if near is None and sum(weight for _, weight in spread.tails) * _ONE_IN < spread.whole:
                near = spread
            if any(ends == (-inf, inf) for ends, _ in spread.tails):
                break
            depth *= 2
    if near:
        note = "Very nearly exact: long runs of explosions, under 1 in a million, are left out."
        return _inexact(term, near, note)
    rolled = estimate(term)
    note = f"An estimate from {rolled.whole:,} trial rolls: the exact odds are too much work."
    return _inexact(term, rolled, note)


def _cut_tails(spread: Spread) -> tuple[dict[int, int], int, int] | None:
    """The weights that no tail can add to, and the weight below and above them, if slight."""
    if any(isinf(low) == isinf(high) for (low, high), _ in spread.tails):
        return None
    floor = max((high for (low, high), _ in spread.tails if isinf(low)), default=-inf)
    ceiling = min((low for (low, high), _ in spread.tails if isinf(high)), default=inf)
    sure = {total: weight for total, weight in spread.weights.items() if floor < total < ceiling}
    beyond = spread.whole - sum(sure.values())
    if beyond * _ONE_IN >= spread.whole:
        return None
    below = sum(weight for total, weight in spread.weights.items() if total <= floor)
    below += sum(weight for (low, _), weight in spread.tails if isinf(low))
    return sure, below, beyond - below


def _exact(term: Term, spread: Spread, sure: dict[int, int], below: int, above: int) -> Odds:
    low, high = min(sure), max(sure)
    mean = _mean(term) if spread.tails else spread.mean()
    cut = [f"below {low:,}"] * bool(below) + [f"above {high:,}"] * bool(above)
    note = f"Totals {' or '.join(cut)} are not listed: they come up under once in a million rolls."
    tails = {total: weight for total, weight in ((low - 1, below), (high + 1, above)) if weight}
    return Odds(
        minimum=_end(reach(term)[0]) if below else low,
        maximum=_end(reach(term)[1]) if above else high,
        mean=spread.mean() if mean is None else mean,
        exact=True,
        mean_exact=mean is not None,
        chances=_chances(sure, spread.whole),
        beyond=Fraction(below + above, spread.whole),
        note=(note if cut else "") + (" The mean is approximate." if mean is None else ""),
        ladder=_ladder(sure | tails),
    )


def _inexact(term: Term, spread: Spread, note: str) -> Odds:
    low, high = reach(term)
    mean = _mean(term)
    return Odds(
        minimum=_end(low),
        maximum=_end(high),
        mean=spread.mean() if mean is None else mean,
        exact=False,
        mean_exact=mean is not None,
        chances=_chances(spread.weights, sum(spread.weights.values())),
        beyond=Fraction(0),
        note=note if mean is None else f"{note} The mean is exact.",
        ladder=_ladder(spread.weights),
    )


def _mean(term: Term) -> Fraction | None:
    try:
        return Solver(Work(_MEAN_STEPS)).mean(term)
    except TooCostly:
        return None


def _end(end: float) -> int | None:
    return None if isinf(end) else int(end)


def _chances(weights: dict[int, int], whole: int) -> tuple[tuple[int, Fraction], ...]:
    return tuple((total, Fraction(weights[total], whole)) for total in sorted(weights))


def _ladder(weights: dict[int, int]) -> Ladder:
    totals = tuple(sorted(weights))
    return Ladder(totals, tuple(accumulate((weights[total] for total in totals), initial=0)))
