"""A move's chance found the slow way: by making it with every throw that the dice allow."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from rules.dice.source import Dice, NeedDice

MAX_THROWS = 6**4


def few_dice(throws):
    ways = prod(throw.sides ** len(throw.faces) for throw in throws)
    return 1 < ways <= MAX_THROWS and not any(throw.hidden for throw in throws)


def succeeded(answer):
    """What a chance is the chance of. None where the answer does not say."""
    for key in ("passed", "hit"):
        if key in answer:
            return answer[key]
    flags = [value for value in answer.values() if isinstance(value, bool)]
    return flags[0] if len(flags) == 1 else None


def outcomes(move, table, args):
    """The chances of success (True), failure (False) and neither, or None if there are too many."""
    found, waiting, throws = Counter(), [((), Fraction(1))], 1
    generator = Random(0)
    while waiting:
        faces, chance = waiting.pop()
        dice = Dice(generator, faces)
        try:
            found[succeeded(move(table, args, dice).answer)] += chance
        except NeedDice as need:
            ways = need.sides**need.count
            if (throws := throws + ways - 1) > MAX_THROWS:
                return None
            handfuls = product(range(1, need.sides + 1), repeat=need.count)
            waiting += [((*faces, *more), chance / ways) for more in handfuls]
        if any(throw.hidden for throw in dice.throws):
            return None
    return found
