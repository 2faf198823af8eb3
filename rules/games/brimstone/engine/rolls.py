"""The d20 roll. A button's chance and the throw itself both come from one `Roll`."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.dice.source import Dice
from rules.games.brimstone.content import Attribute
from rules.games.brimstone.options import Options
from rules.games.brimstone.state import Sheet
from rules.log import Die, Mark, Tone
from rules.words import minus

Bonus = tuple[str, int]


@dataclass(frozen=True)
class Thrown:
    natural: int
    # The faces of the dice that were added to the d20.
    faces: tuple[int, ...]
    total: int
    passed: bool
    dice: tuple[Die, ...]
    # "12 + 3 Finesse − 4 bleeding = 11"
    working: str

    @property
    def tone(self) -> Tone:
        return "good" if self.passed else "bad"


@dataclass(frozen=True)
class Roll:
    """A d20, some like dice and some bonuses, which together must reach `needs`."""

    needs: int
    bonuses: tuple[Bonus, ...]
    count: int = 0
    sides: int = 6
    # What the added dice are called.
    source: str = ""
    twenty_passes: bool = False
    one_fails: bool = False

    def _passes(self, natural: int, added: int) -> bool:
        if natural == 20 and self.twenty_passes:
            return True
        if natural == 1 and self.one_fails:
            return False
        return natural + added + sum(value for _, value in self.bonuses) >= self.needs

    def chance(self) -> Fraction:
        return _chance(self)

    def throw(self, dice: Dice, label: str) -> Thrown:
        (natural,) = dice.roll(1, 20, label=label)
        faces = dice.roll(self.count, self.sides, label=self.source)
        terms = [*self.bonuses, *([(self.source, sum(faces))] if faces else [])]
        total = natural + sum(value for _, value in terms)
        sums = "".join(f" {'−' if n < 0 else '+'} {abs(n)} {name}" for name, n in terms)
        marks: dict[int, Mark] = {
            20: "good" if self.twenty_passes else "",
            1: "bad" if self.one_fails else "",
        }
        d20 = Die(natural, 20, mark=marks.get(natural, ""))
        shown = (d20, *(Die(face, self.sides) for face in faces))
        passed = self._passes(natural, sum(faces))
        return Thrown(natural, faces, total, passed, shown, f"{natural}{sums} = {minus(total)}")


@lru_cache(maxsize=4096)
def _chance(roll: Roll) -> Fraction:
    ways = Counter({0: 1})
    for _ in range(roll.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, roll.sides + 1):
                ways[total + face] += count
    passing = (n for d20 in range(1, 21) for added, n in ways.items() if roll._passes(d20, added))
    return Fraction(sum(passing), 20 * ways.total())


def bonuses(
    options: Options, sheet: Sheet, attribute: Attribute, *more: Bonus
) -> tuple[Bonus, ...]:
    """The attribute, whatever else counts, and what bleeding out does to every roll."""
    below = max(0, -sheet.vigour.now)
    standing = sheet.vigour.stand == "declared"
    penalty = 0 if standing and options.stand_lifts_penalty else -below
    others = (*more, ("bleeding", penalty), ("Final Stand", below if standing else 0))
    return (attribute.title(), sheet.attributes[attribute]), *(b for b in others if b[1])
