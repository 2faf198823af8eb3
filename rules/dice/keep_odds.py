"""The distribution and mean of a pool that keeps only its highest or lowest dice."""

from collections.abc import Callable
from itertools import groupby, pairwise
from math import comb

from rules.dice.budget import Budget, product_steps
from rules.dice.distribution import Distribution, unpack
from rules.dice.sum_odds import Weights, sum_of

Score = Callable[[int], int]


def scored(faces: Weights, score: Score) -> Weights:
    scores: Weights = {}
    for face, weight in faces.items():
        scores[score(face)] = scores.get(score(face), 0) + weight
    return scores


def kept_total(
    count: int, faces: Weights, places: range, score: Score, budget: Budget
) -> Distribution:
    """The total score at `places` among `count` dice. The denominator is one die's ** count."""
    one = sum(faces.values())
    budget.spend(20 + 10 * len(faces), bits=count * (one - 1).bit_length())
    runs = [
        (value, sum(faces[face] for face in run)) for value, run in groupby(sorted(faces), score)
    ]
    if not places or len(runs) == 1:
        return Distribution({len(places) * runs[0][0]: one**count}, one**count)
    if count == 1:
        return Distribution(scored(faces, score), one)
    if len(places) == count:
        return sum_of(count, scored(faces, score), {}, 0, budget)
    # Dealing stops at the last kept place, so start from the end that gets there sooner.
    sign = 1
    if count - places.start < places.stop:
        sign, places = -1, range(count - places.stop, count - places.start)
        runs = [(-value, weight) for value, weight in reversed(runs)]
    lowest = min(value for value, _ in runs)
    width = (one**count).bit_length() // 8 + 1
    shifts = [((value - lowest) * 8 * width, weight) for value, weight in runs]
    packed = _deal(count, shifts, places, budget)
    base = lowest * len(places)
    weights = {sign * (base + place): weight for place, weight in unpack(packed, width).items()}
    return Distribution(weights, one**count)


def _deal(count: int, shifts: list[tuple[int, int]], places: range, budget: Budget) -> int:
    """Deal dice to each face in turn. `ways[n]` packs the totals with n dice dealt so far."""
    later = sum(weight for _, weight in shifts)
    whole_bits = count * later.bit_length()
    heaviest = max(weight for _, weight in shifts)
    factor_bits = min(count, places.stop * count.bit_length()) // 2
    factor_bits += places.stop * (heaviest - 1).bit_length() // 3
    bits = sum(shift for shift, _ in shifts) // len(shifts) * len(places) + whole_bits
    each = 9 + whole_bits / 60 + bits / 2000 + product_steps(bits // 3, factor_bits)
    pairs = places.stop * (places.stop + 1) // 2
    finishing = places.stop * (bits / 1000 + product_steps(bits // 2, whole_bits))
    budget.spend((len(shifts) - 1) * (pairs * each + finishing))

    ways, done = [1] + [0] * (places.stop - 1), 0
    for shift, weight in shifts:
        later -= weight
        after = [0] * places.stop
        for dealt, packed in enumerate(ways):
            if not packed:
                continue
            rest, first = count - dealt, max(dealt, places.start)
            finishes = (weight + later) ** rest
            for more in range(places.stop - dealt if later else 0):
                choices = comb(rest, more) * weight**more
                finishes -= choices * later ** (rest - more)
                after[dealt + more] += packed * choices << shift * max(dealt + more - first, 0)
            done += packed * finishes << shift * (places.stop - first)
        ways = after
    return done


def kept_above(count: int, places: range) -> list[int]:
    """How many kept dice reach a mark on average, as a polynomial in one die's chance to."""
    kept = [sum(place >= count - above for place in places) for above in range(count + 1)]
    coefficients = []
    for power in range(count + 1):
        coefficients.append(comb(count, power) * kept[0])
        kept = [b - a for a, b in pairwise(kept)]
    return coefficients
