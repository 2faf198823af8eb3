"""Exact chances of checks and attacks, as fractions."""

from fractions import Fraction
from functools import lru_cache
from math import comb

# This many 1s miss, and this many 6s hit, whatever the total.
TRIPLE = 3


@lru_cache(maxsize=1024)
def check_chance(trait: int, dice: int) -> Fraction:
    return 1 - Fraction(6 - min(6, max(0, trait)), 6) ** dice


def extended_chance(each: Fraction, passes: int, failures: int) -> Fraction:
    """The chance of so many passes before so many failures."""
    ways = (comb(passes - 1 + k, k) * each**passes * (1 - each) ** k for k in range(failures))
    return sum(ways, Fraction(0))


@lru_cache(maxsize=256)
def successes_chances(trait: int, dice: int) -> tuple[Fraction, ...]:
    """By the number of dice that pass."""
    each = check_chance(trait, 1)
    return tuple(comb(dice, k) * each**k * (1 - each) ** (dice - k) for k in range(dice + 1))


@lru_cache(maxsize=128)
def _middling(dice: int) -> tuple[int, ...]:
    """The ways for dice that each show 2 to 5 to make each sum, from the lowest."""
    if dice == 0:
        return (1,)
    fewer = _middling(dice - 1)
    return tuple(sum(fewer[max(0, i - 3) : i + 1]) for i in range(len(fewer) + 3))


@lru_cache(maxsize=4096)
def attack_chance(dice: int, needed: int) -> Fraction:
    """The chance of a hit when the dice themselves must sum to `needed`."""
    hits = 0
    for ones in range(dice + 1):
        for sixes in range(dice - ones + 1):
            rest = dice - ones - sixes
            if (ones >= TRIPLE) == (sixes >= TRIPLE):
                ways = sum(_middling(rest)[max(0, needed - ones - 6 * sixes - 2 * rest) :])
            else:
                ways = 4**rest if sixes >= TRIPLE else 0
            hits += comb(dice, ones) * comb(dice - ones, sixes) * ways
    return Fraction(hits, 6**dice)
