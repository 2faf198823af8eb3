"""The odds of an expression: exact where the work allows, and otherwise labelled."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf, isinf

from rules.cache import cached, size_of
from rules.dice.bounds import bounds
from rules.dice.chances import Bin, Comparison, Ladder, Odds, compare
from rules.dice.estimating import estimate
from rules.dice.solving import DEPTH, Solver
from rules.dice.spread import Spread
from rules.dice.terms import Expression, Term
from rules.dice.work import QUICK_STEPS, TooCostly, Work

__all__ = ["Bin", "Comparison", "Odds", "compare", "odds", "quick_odds"]

_SPREAD_STEPS = 3_500_000
_MEAN_STEPS = 700_000
_ONE_IN = 1_000_000


def odds(expression: Expression) -> Odds:
    return _cached_odds(expression.term)


def _bytes(found: Odds, term: Term) -> int:
    return size_of(term) + len(found.chances) * (260 + found.ladder.under[-1].bit_length() * 2 // 5)


@cached(megabytes=32, weigh=_bytes)
def _cached_odds(term: Term) -> Odds:
    return compute_odds(term)


def quick_odds(expression: Expression) -> Odds | None:
    """The odds, unless working them out would keep a page or a command waiting."""
    return odds(expression) if _is_quick(expression.term) else None


@cached(megabytes=4)
def _is_quick(term: Term) -> bool:
    solver = Solver(Work(QUICK_STEPS))
    try:
        *_, last = _deepening(term, solver)
    except TooCostly:
        return False
    if not last.tails:
        return True
    with suppress(TooCostly):
        solver.mean(term)
    return not solver.work.ran_out and _is_slight(last)


def compute_odds(term: Term) -> Odds:
    """The odds, without the cache. They can take a second."""
    near = None
    with suppress(TooCostly):
        for spread in _deepening(term, Solver(Work(_SPREAD_STEPS))):
            if cut := _cut_tails(spread):
                return _exact(term, spread, *cut)
            if near is None and _is_slight(spread):
                near = spread
    if near:
        note = "Very nearly exact: long runs of explosions, under 1 in a million, are left out."
        return _inexact(term, near, note)
    rolled = estimate(term)
    note = f"An estimate from {rolled.whole:,} trial rolls: the exact odds are too much work."
    return _inexact(term, rolled, note)


def _deepening(term: Term, solver: Solver) -> Iterator[Spread]:
    """Follow explosions ever further, until that is enough or can never be."""
    depth = DEPTH
    while True:
        spread = solver.spread(term, depth)
        bits = spread.whole.bit_length()
        # Each chance will be reduced to its lowest terms.
        solver.work.spend(len(spread.weights) * (25 + bits / 12 + bits**2 / 50_000))
        yield spread
        if _cut_tails(spread) or any(isinf(low) == isinf(high) for (low, high), _ in spread.tails):
            return
        depth *= 2


def _is_slight(spread: Spread) -> bool:
    return sum(weight for _, weight in spread.tails) * _ONE_IN < spread.whole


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
        minimum=_end(bounds(term)[0]) if below else low,
        maximum=_end(bounds(term)[1]) if above else high,
        mean=spread.mean() if mean is None else mean,
        exact=True,
        mean_exact=mean is not None,
        chances=_chances(sure, spread.whole),
        beyond=Fraction(below + above, spread.whole),
        note=(note if cut else "") + (" The mean is approximate." if mean is None else ""),
        ladder=_ladder(sure | tails),
    )


def _inexact(term: Term, spread: Spread, note: str) -> Odds:
    low, high = bounds(term)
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
