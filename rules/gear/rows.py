"""One row of gear, and how its name is compared and said."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

MAX_COUNT = 1_000_000
MAX_MEASURE = 10**9
Count = Annotated[int, Field(ge=1, le=MAX_COUNT)]
Measure = Annotated[float, Field(ge=0, le=MAX_MEASURE, allow_inf_nan=False)]

# Each brings a noun and its plural to one spelling, which need not be a word.
_ENDINGS = (
    (re.compile("ies?$"), "y"),
    (re.compile("(ch|sh|x|ss|o)es?$"), r"\1"),
    (re.compile("(ves?|fes?)$"), "f"),
    (re.compile("(?<!s)s$"), ""),
)


@dataclass(frozen=True)
class Gear:
    name: Annotated[str, Field(min_length=1)]
    count: Count = 1
    # Of one: its weight in pounds and its worth in gold. Nought is for not known.
    weight: Measure = 0
    gold: Measure = 0
    note: str = ""
    id: str = ""
    # Rows are listed by this.
    place: int = 0

    @property
    def load(self) -> float:
        return self.count * self.weight

    def some(self, count: int) -> str:
        """As "3 torches" or "1 of 3 torches", and "Chalk ×3" where the name is no plural."""
        if self.count == 1:
            return self.name
        if not is_plural(self.name):
            return f"{self.name} ×{count:,}"
        part = "" if count == self.count else f"{count:,} of "
        return f"{part}{self.count:,} {self.name}"

    @property
    def whole(self) -> str:
        return self.some(self.count)


def is_plural(name: str) -> bool:
    return bool(re.search("[a-z](?<![su])s$", name.partition(" of ")[0]))


def key_of(name: str) -> tuple[str, ...]:
    """The same for "A torch" and "Torches"."""
    words = re.sub("^(an?|one|the) ", "", name.casefold().strip()).split()
    return tuple(map(_singular, words))


def _singular(word: str) -> str:
    for ending, replacement in _ENDINGS:
        if ending.search(word):
            return ending.sub(replacement, word)
    return word


def figure(number: float) -> str:
    """To two decimal places, without noughts at the end."""
    return f"{number:,.2f}".rstrip("0").removesuffix(".")
