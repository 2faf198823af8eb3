"""The distribution and mean of one pool, by the method that suits its modifiers."""

from collections import defaultdict
from fractions import Fraction
from math import comb, inf

from rules.dice.bounds import MANY, overlap, pool_bounds
from rules.dice.budget import Budget, TooCostly, product_steps
from rules.dice.distribution import Distribution, combine, merge_tails
from rules.dice.keep_odds import kept_above, kept_total, scored
from rules.dice.sum_odds import Weights, max_explosions, sum_of
from rules.dice.terms import Pool


def pool_distribution(pool: Pool, depth: int, budget: Budget) -> Distribution:
    """Explosions are followed until about 2**-depth of the chance is left in the tail."""
    budget.spend(50 + 5 * len(pool.faces))
    places = pool.kept(pool.count)
    if not pool.count or (pool.compound and not places):
        return Distribution({0: 1}, 1)
    if not pool.explode:
        return kept_total(pool.count, pool.weights, places, pool.score, budget)
    if pool.compound and (pool.keeps or pool.success):
        return _compounded(pool, depth, budget)
    if pool.keeps:
        return _kept_among_extras(pool, depth, budget)
    resting, exploding = scored(pool.resting, pool.score), scored(pool.exploding, pool.score)
    return sum_of(pool.count, resting, exploding, depth, budget)


def _one_die(pool: Pool, depth: int, past: int, budget: Budget) -> Weights:
    """A compounding die, whose highest face here stands for that or anything higher."""
    die = sum_of(1, pool.resting, pool.exploding, depth, budget, past=past)
    return die.weights | {int(low): weight for (low, _), weight in die.tails}


def _compounded(pool: Pool, depth: int, budget: Budget) -> Distribution:
    places = pool.kept(pool.count)
    if pool.success:
        faces = _one_die(pool, 0, pool.success.number, budget)
        return kept_total(pool.count, faces, places, pool.score, budget)
    faces = _one_die(pool, depth, 0, budget)
    dist = kept_total(pool.count, faces, places, pool.score, budget)
    unsure = max(faces) + (len(places) - 1) * min(faces)
    sure = {total: weight for total, weight in dist.weights.items() if total < unsure}
    return merge_tails(
        sure, dist.denominator, [((unsure, inf), dist.denominator - sum(sure.values()))]
    )


def _split(pool: Pool, extra: int) -> tuple[range, range]:
    """The places kept among the resting dice, and among `extra` dice that exploded."""
    places = pool.kept(pool.count + extra)
    if max(pool.resting) < min(pool.exploding):
        return overlap(places, 0, pool.count), overlap(places, pool.count, extra)
    if max(pool.exploding) < min(pool.resting):
        return overlap(places, extra, pool.count), overlap(places, 0, extra)
    raise TooCostly


def _given(pool: Pool, extra: int, budget: Budget) -> Distribution:
    """The pool when exactly `extra` dice explode, weighted by the orders they can fall in."""
    resting, exploding = _split(pool, extra)
    dist = combine(
        "+",
        kept_total(pool.count, pool.resting, resting, pool.score, budget),
        kept_total(extra, pool.exploding, exploding, pool.score, budget),
        budget,
    )
    orders = comb(pool.count + extra - 1, extra)
    weights = {total: weight * orders for total, weight in dist.weights.items()}
    return Distribution(weights, sum(pool.weights.values()) ** (pool.count + extra))


def _steady_from(pool: Pool, budget: Budget) -> tuple[int, Fraction] | None:
    """How many explosions it takes until each further one adds the same on average, and what."""
    budget.spend(pool.count * (60 + 10 * len(pool.keeps)))
    scores = scored(pool.exploding, pool.score)
    resting, exploding = _split(pool, MANY)
    if len(scores) > 1 and len(exploding) not in (0, MANY):
        return None
    slope = len(_split(pool, MANY + 1)[1]) - len(exploding)
    extra = 2 * pool.count + 1
    while extra:
        places = _split(pool, extra - 1)
        if (places[0], len(places[1])) != (resting, len(exploding) - slope * (MANY - extra + 1)):
            break
        extra -= 1
    return extra, slope * Distribution(scores, sum(scores.values())).mean()


def _kept_among_extras(pool: Pool, depth: int, budget: Budget) -> Distribution:
    one = sum(pool.weights.values())
    steady = _steady_from(pool, budget)
    settles = steady is not None and not steady[1]
    chance = sum(pool.exploding.values()) / one
    last = steady[0] if steady and settles else max_explosions(pool.count, chance, depth, budget)
    budget.spend(0, bits=(pool.count + last) * one.bit_length())
    denominator = one ** (pool.count + last)
    weights: Weights = defaultdict(int)
    for extra in range(last + 1):
        given = _given(pool, extra, budget)
        budget.spend(len(given.weights) * (4 + product_steps(*[denominator.bit_length() // 2] * 2)))
        scale = denominator // given.denominator
        for total, weight in given.weights.items():
            weights[total] += weight * scale
    left = denominator - sum(weights.values())
    if not settles:
        budget.spend(pool.count * (400 + 10 * len(pool.keeps)))
        return merge_tails(dict(weights), denominator, [(pool_bounds(pool, last + 1), left)])
    # More explosions change nothing, so what is left is shared as in the last case.
    share = sum(given.weights.values())
    budget.spend(len(weights) * 10, bits=denominator.bit_length() + share.bit_length())
    shared = {t: w * share + left * given.weights.get(t, 0) for t, w in weights.items()}
    return Distribution(shared, denominator * share)


def pool_mean(pool: Pool, budget: Budget) -> Fraction:
    """The mean with explosions uncapped, which often costs far less than the distribution."""
    one = sum(pool.weights.values())
    if not pool.count:
        return Fraction(0)
    if pool.compound and pool.success:
        return _kept_mean(pool, _one_die(pool, 0, pool.success.number, budget), budget)
    if not pool.keeps:
        moment = sum(pool.score(face) * weight for face, weight in pool.weights.items())
        return pool.count * pool.run * Fraction(moment, one)
    if not pool.explode:
        return _kept_mean(pool, pool.weights, budget)
    if pool.compound:
        return _compounded_mean(pool, budget)
    steady = _steady_from(pool, budget)
    if steady is None:
        raise TooCostly
    last, slope = steady
    # The straight line that the mean follows in the end, corrected for the cases before it.
    givens = [_given(pool, extra, budget) for extra in range(last + 1)]
    base = givens[-1].mean() - slope * last
    return (base + slope * pool.count * (pool.run - 1)) + sum(
        Fraction(sum(given.weights.values()), given.denominator)
        * (given.mean() - base - slope * extra)
        for extra, given in enumerate(givens)
    )


def _kept_mean(pool: Pool, faces: Weights, budget: Budget) -> Fraction:
    one = sum(faces.values())
    bits = pool.count * one.bit_length()
    each = 2 + 2 * product_steps(bits, one.bit_length())
    budget.spend((pool.count + 3) * (len(faces) * each + 2 * pool.count), bits=bits)
    coefficients = kept_above(pool.count, pool.kept(pool.count))
    scaled = [factor * one**power for power, factor in enumerate(reversed(coefficients))]
    moment, above, before = 0, one, 0
    for face in sorted(faces):
        kept = 0
        for factor in scaled:
            kept = kept * above + factor
        moment += (pool.score(face) - before) * kept
        above, before = above - faces[face], pool.score(face)
    return Fraction(moment, one**pool.count)


def _compounded_mean(pool: Pool, budget: Budget) -> Fraction:
    """With one exploding face, the chances of reaching high marks repeat on a smaller scale."""
    if len(pool.exploding) > 1:
        raise TooCostly
    [(step, weight)] = pool.exploding.items()
    chance = Fraction(weight, sum(pool.weights.values()))
    start = max(pool.resting)
    faces = _one_die(pool, 0, start + step, budget)
    one = above = sum(faces.values())
    bits = pool.count * one.bit_length()
    budget.spend(pool.count * (start + step + 100) * (4 + product_steps(bits, bits)), bits=bits)
    reaching = []
    for mark in range(1, start + step + 1):
        reaching.append(above)
        above -= faces.get(mark, 0)
    mean = Fraction(0)
    for power, factor in enumerate(kept_above(pool.count, pool.kept(pool.count))):
        if factor:
            early = sum(above**power for above in reaching[:start])
            cycle = sum(above**power for above in reaching[start:])
            mean += factor * (early + cycle / (1 - chance**power)) / one**power
            budget.spend(100, bits=mean.denominator.bit_length())
    return mean
