"""The distribution of a sum of dice that all count, exploding or not.

Write a die's resting faces as a polynomial R and its exploding faces as E, with weights that add
up to w. Then n dice are the power series G = (R / (w − E))ⁿ. With A and B for that top and bottom,
G′·A·B = n·G·(A′·B − A·B′), which gives each weight of G from a few earlier ones.
"""

from collections import defaultdict
from math import inf, log2

from rules.dice.budget import Budget, product_steps
from rules.dice.distribution import Distribution, merge_tails

Weights = dict[int, int]


def sum_of(
    count: int, resting: Weights, exploding: Weights, depth: int, budget: Budget, *, past: int = 0
) -> Distribution:
    """List totals upwards until they are above `past` and about 2**-depth is left over."""
    # An explosion that scores nothing is only a reroll.
    exploding = {score: weight for score, weight in exploding.items() if score}
    lowest = min(resting)
    one = sum(resting.values()) + sum(exploding.values())
    last = count * (max(resting) - lowest)
    throws = count
    if exploding:
        last += max(exploding) * max_explosions(count, sum(exploding.values()) / one, depth, budget)
        last = max(last, past)
        throws += last // min(exploding)
    bits = int(throws * log2(one)) + 1
    budget.spend(10 * (len(resting) + len(exploding)), bits=bits)
    denominator = one**throws

    # Multiplying by 1 − x turns each run of equal weights into just two terms.
    top = _times({score - lowest: weight for score, weight in resting.items()}, {0: 1, 1: -1})
    bottom = _times({0: one} | {score: -w for score, w in exploding.items()}, {0: 1, 1: -1})
    budget.spend(10 * len(top) * len(bottom))
    both = _times(top, bottom)
    slopes: Weights = defaultdict(int)
    for i, a in top.items():
        for j, b in bottom.items():
            slopes[i + j] += count * (i - j) * a * b
    terms = [(back, slopes[back], both.get(back, 0)) for back in sorted(slopes) if back]
    budget.spend((last + 1) * (len(terms) + 2) * (2.5 + 3 * product_steps(bits, 30)))

    weights = [resting[lowest] ** count * one ** (throws - count)]
    left, enough = denominator - weights[0], denominator >> depth if exploding else 0
    for place in range(1, last + 1):
        if left <= enough and place > past:
            break
        weight = 0
        for back, slope, factor in terms:
            if back > place:
                break
            weight += (slope - (place - back) * factor) * weights[place - back]
        weights.append(weight // (place * both[0]))
        left -= weights[-1]
    first = count * lowest
    listed = {first + place: weight for place, weight in enumerate(weights) if weight}
    return merge_tails(listed, denominator, [((first + len(weights), inf), left)])


def max_explosions(count: int, chance: float, depth: int, budget: Budget) -> int:
    """A number of explosions that `count` dice exceed less than once in 2**depth rolls."""
    explosions, log_chance = 0, count * log2(1 - chance)
    while True:
        budget.spend(5)
        ratio = chance * (count + explosions) / (explosions + 1)
        if ratio < 1 and log_chance + log2(ratio / (1 - ratio)) < -depth:
            return explosions
        explosions += 1
        log_chance += log2(ratio)


def _times(left: Weights, right: Weights) -> Weights:
    product: Weights = defaultdict(int)
    for i, a in left.items():
        for j, b in right.items():
            product[i + j] += a * b
    return {power: weight for power, weight in product.items() if weight}
