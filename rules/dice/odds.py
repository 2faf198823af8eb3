"""The odds of an expression: exact within a CPU budget, and otherwise labelled as approximate."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf, isinf

from rules.cache import cached, size_of
from rules.dice.bounds import bounds
from rules.dice.budget import QUICK_STEPS, Budget, TooCostly
from rules.dice.distribution import Distribution
from rules.dice.monte_carlo import estimate
from rules.dice.probabilities import CumulativeWeights, Odds
from rules.dice.solver import DEPTH, Solver
from rules.dice.terms import Expression, Term

_DISTRIBUTION_STEPS = 3_500_000
_MEAN_STEPS = 700_000
_ONE_IN = 1_000_000


def odds(expression: Expression) -> Odds:
    return _cached_odds(expression.term)


def _cache_size(found: Odds, term: Term) -> int:
    return size_of(term) + len(found.chances) * (
        260 + found.cumulative.under[-1].bit_length() * 2 // 5
    )


@cached(megabytes=32, weigh=_cache_size)
def _cached_odds(term: Term) -> Odds:
    return compute_odds(term)


def quick_odds(expression: Expression) -> Odds | None:
    """The odds, or None if they are too CPU-bound to compute during a request."""
    return odds(expression) if _is_quick(expression.term) else None


@cached(megabytes=4)
def _is_quick(term: Term) -> bool:
    solver = Solver(Budget(QUICK_STEPS))
    try:
        *_, last = _deepening(term, solver)
    except TooCostly:
        return False
    if not last.tails:
        return True
    with suppress(TooCostly):
        solver.mean(term)
    return not solver.budget.ran_out and _is_negligible(last)


def compute_odds(term: Term) -> Odds:
    """The odds, uncached. This is CPU-bound, and can take a second."""
    near = None
    with suppress(TooCostly):
        for dist in _deepening(term, Solver(Budget(_DISTRIBUTION_STEPS))):
            if cut := _cut_tails(dist):
                return _exact(term, dist, *cut)
            if near is None and _is_negligible(dist):
                near = dist
    if near:
        note = "Very nearly exact: long runs of explosions, under 1 in a million, are left out."
        return _inexact(term, near, note)
    rolled = estimate(term)
    note = f"An estimate from {rolled.denominator:,} trial rolls: the exact odds are too much work."
    return _inexact(term, rolled, note)


def _deepening(term: Term, solver: Solver) -> Iterator[Distribution]:
    """Iterative deepening: follow explosions further until the tails can be cut, or never can."""
    depth = DEPTH
    while True:
        dist = solver.distribution(term, depth)
        bits = dist.denominator.bit_length()
        # Each chance will be reduced to its lowest terms.
        solver.budget.spend(len(dist.weights) * (25 + bits / 12 + bits**2 / 50_000))
        yield dist
        if _cut_tails(dist) or any(isinf(low) == isinf(high) for (low, high), _ in dist.tails):
            return
        depth *= 2


def _is_negligible(dist: Distribution) -> bool:
    return sum(weight for _, weight in dist.tails) * _ONE_IN < dist.denominator


def _cut_tails(dist: Distribution) -> tuple[dict[int, int], int, int] | None:
    """The weights that no tail can add to, and the weight below and above them, if tiny."""
    if any(isinf(low) == isinf(high) for (low, high), _ in dist.tails):
        return None
    floor = max((high for (low, high), _ in dist.tails if isinf(low)), default=-inf)
    ceiling = min((low for (low, high), _ in dist.tails if isinf(high)), default=inf)
    sure = {total: weight for total, weight in dist.weights.items() if floor < total < ceiling}
    beyond = dist.denominator - sum(sure.values())
    if beyond * _ONE_IN >= dist.denominator:
        return None
    below = sum(weight for total, weight in dist.weights.items() if total <= floor)
    below += sum(weight for (low, _), weight in dist.tails if isinf(low))
    return sure, below, beyond - below


def _exact(term: Term, dist: Distribution, sure: dict[int, int], below: int, above: int) -> Odds:
    low, high = min(sure), max(sure)
    mean = _mean(term) if dist.tails else dist.mean()
    cut = [f"below {low:,}"] * bool(below) + [f"above {high:,}"] * bool(above)
    note = f"Totals {' or '.join(cut)} are not listed: they come up under once in a million rolls."
    tails = {total: weight for total, weight in ((low - 1, below), (high + 1, above)) if weight}
    return Odds(
        minimum=_finite_or_none(bounds(term)[0]) if below else low,
        maximum=_finite_or_none(bounds(term)[1]) if above else high,
        mean=dist.mean() if mean is None else mean,
        exact=True,
        mean_exact=mean is not None,
        chances=_chances(sure, dist.denominator),
        beyond=Fraction(below + above, dist.denominator),
        note=(note if cut else "") + (" The mean is approximate." if mean is None else ""),
        cumulative=_cumulative(sure | tails),
    )


def _inexact(term: Term, dist: Distribution, note: str) -> Odds:
    low, high = bounds(term)
    mean = _mean(term)
    return Odds(
        minimum=_finite_or_none(low),
        maximum=_finite_or_none(high),
        mean=dist.mean() if mean is None else mean,
        exact=False,
        mean_exact=mean is not None,
        chances=_chances(dist.weights, sum(dist.weights.values())),
        beyond=Fraction(0),
        note=note if mean is None else f"{note} The mean is exact.",
        cumulative=_cumulative(dist.weights),
    )


def _mean(term: Term) -> Fraction | None:
    try:
        return Solver(Budget(_MEAN_STEPS)).mean(term)
    except TooCostly:
        return None


def _finite_or_none(end: float) -> int | None:
    return None if isinf(end) else int(end)


def _chances(weights: dict[int, int], denominator: int) -> tuple[tuple[int, Fraction], ...]:
    return tuple((total, Fraction(weights[total], denominator)) for total in sorted(weights))


def _cumulative(weights: dict[int, int]) -> CumulativeWeights:
    totals = tuple(sorted(weights))
    return CumulativeWeights(
        totals, tuple(accumulate((weights[total] for total in totals), initial=0))
    )
