"""Text formatting: plurals, lists, signed numbers and chances."""

import re
from collections.abc import Iterable
from fractions import Fraction

NUMBER_WORDS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_PLURALS = (
    ("(?i)(wo|el|ar|ie)(l?)f$", r"\1\2ves"),
    ("(?i)(?<!hu)(?<!sha)(m)an$", r"\1en"),
    ("(?i)(dead|folk|kin|sheep|deer|fish|men|[^aeious]s)$", r"\1"),
    ("([^aeiou])y$", r"\1ies"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("([a-z])$", r"\1s"),
)


def plural(name: str) -> str:
    """Of a kind of creature: "Wolves", "Clouds of wasps". One in another script stays as it is."""
    head, of, rest = name.partition(" of ")
    for pattern, ending in _PLURALS:
        if re.search(pattern, head):
            return re.sub(pattern, ending, head, count=1) + of + rest
    return name


def unnumbered(name: str) -> str:
    """Goblin 2 is a Goblin."""
    return re.sub(r" \d+$", "", name)


def counted(count: int, one: str, many: str = "") -> str:
    """`counted(1, "hit die")` is "1 hit die", and `counted(2, "hit die")` is "2 hit dice"."""
    if count == 1:
        return f"1 {one}"
    usual = f"{one[:-3]}dice" if one.split()[-1] == "die" else f"{one}s"
    return f"{count:,} {many or usual}"


def listed(parts: Iterable[object], last: str = "and") -> str:
    """Join as prose does: "a, b and c"."""
    words = [str(part) for part in parts]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def minus(number: int) -> str:
    """With a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def percent(chance: Fraction) -> str:
    """Round a chance, but never call the merely likely certain, nor the unlikely impossible."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if rounded == 0 and chance > 0:
        return "<1%"
    if rounded == 100 and chance < 1:
        return ">99%"
    return f"{rounded}%"


def fraction(chance: Fraction) -> str:
    """The exact chance, where it is short enough to read at a glance."""
    return str(chance) if 1 < chance.denominator < 10_000 else ""
