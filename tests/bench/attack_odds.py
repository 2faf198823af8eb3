"""Take the CPU time of the exact odds of an attack, with every cache emptied first."""

from statistics import median
from time import process_time

from rules.games.kiwf import odds


def uncached(dice, needed):
    odds.attack_chance.cache_clear()
    odds._middling.cache_clear()
    began = process_time()
    odds.attack_chance(dice, needed)
    return 1000 * (process_time() - began)


def main():
    for dice in (3, 6, 12, 40):
        times = [uncached(dice, needed) for needed in range(dice, 6 * dice + 1)]
        print(f"{dice} dice: median {median(times):.2f} ms, slowest {max(times):.2f} ms")
