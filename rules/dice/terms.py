"""What an expression is made of, once it has been read."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

Kind = Literal["plain", "fate", "d66"]
Operator = Literal["+", "-", "*", "/"]


@dataclass(frozen=True)
class Match:
    """The faces that a reroll, an explosion or a count of successes applies to."""

    sign: Literal["=", "<=", ">="]
    number: int

    def __contains__(self, face: int) -> bool:
        if self.sign == "=":
            return face == self.number
        return face <= self.number if self.sign == "<=" else face >= self.number


@dataclass(frozen=True)
class Keep:
    how: Literal["kh", "kl", "dh", "dl"]
    count: int


@dataclass(frozen=True)
class Pool:
    """Like dice, which are rerolled, explode, are kept and are counted, in that order."""

    count: int
    sides: int
    kind: Kind = "plain"
    reroll_once: tuple[Match, ...] = ()
    reroll_always: tuple[Match, ...] = ()
    explode: tuple[Match, ...] = ()
    # Whether an explosion adds to the die that caused it, or is a new die in the pool.
    compound: bool = False
    keeps: tuple[Keep, ...] = ()
    success: Match | None = None

    @cached_property
    def faces(self) -> tuple[int, ...]:
        if self.kind == "fate":
            return (-1, 0, 1)
        if self.kind == "d66":
            return tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
        return tuple(range(1, self.sides + 1))

    def matching(self, matches: tuple[Match, ...]) -> frozenset[int]:
        return frozenset(face for match in matches for face in self.faces if face in match)

    @cached_property
    def weights(self) -> dict[int, int]:
        """How often one die shows each face when its rerolls are over, lowest face first."""
        never, once = self.matching(self.reroll_always), self.matching(self.reroll_once)
        faces = [face for face in self.faces if face not in never]
        again = len(once - never)
        if not again:
            return dict.fromkeys(faces, 1)
        return {face: again if face in once else again + len(faces) for face in faces}

    @cached_property
    def exploding(self) -> dict[int, int]:
        faces = self.matching(self.explode)
        return {face: weight for face, weight in self.weights.items() if face in faces}

    @cached_property
    def resting(self) -> dict[int, int]:
        """The weights of the faces that end a run of explosions."""
        return {face: weight for face, weight in self.weights.items() if face not in self.exploding}

    @cached_property
    def run(self) -> Fraction:
        """How many dice each die becomes by exploding, on average."""
        return Fraction(sum(self.weights.values()), sum(self.resting.values()))

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return value if self.success is None else int(value in self.success)

    def kept(self, among: int) -> range:
        """The places that are kept when so many dice are lined up from lowest to highest."""
        start, stop = 0, among
        for keep in self.keeps:
            match keep.how:
                case "kh":
                    start = stop - keep.count
                case "kl":
                    stop = start + keep.count
                case "dh":
                    stop -= keep.count
                case "dl":
                    start += keep.count
        return range(start, stop)


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Negative:
    term: "Term"


@dataclass(frozen=True)
class Labelled:
    term: "Term"
    label: str


@dataclass(frozen=True)
class Operation:
    operator: Operator
    left: "Term"
    right: "Term"


Term = Pool | Number | Negative | Labelled | Operation


@dataclass(frozen=True)
class Expression:
    """A roll that is known to be sound. `text` reads back as the same `term`."""

    term: Term
    text: str
    comment: str = ""


def apply(operator: Operator, left: int, right: int) -> int:
    if operator == "+":
        return left + right
    if operator == "-":
        return left - right
    return left * right if operator == "*" else left // right


def pools(term: Term) -> Iterator[Pool]:
    """Every pool, in the order written."""
    if isinstance(term, Pool):
        yield term
    elif isinstance(term, Operation):
        yield from pools(term.left)
        yield from pools(term.right)
    elif not isinstance(term, Number):
        yield from pools(term.term)
