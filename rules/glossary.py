"""A game's terms, each explained in two sentences wherever a sheet uses it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    name: str
    text: str
    # Other ways in which it is written.
    also: tuple[str, ...] = ()


def term(names: str, text: str) -> Term:
    """`names` are parted by bars, the usual one first."""
    name, *also = names.split("|")
    return Term(name, " ".join(text.split()), tuple(also))


def pattern_of(terms: Sequence[Term]) -> str:
    """A regular expression whose group `t2` matches the third term. The longest wording wins."""

    def wordings(one: Term) -> list[str]:
        return sorted((one.name, *one.also), key=len, reverse=True)

    longest_first = sorted(enumerate(terms), key=lambda pair: -len(wordings(pair[1])[0]))
    groups = (f"(?P<t{at}>{'|'.join(map(re.escape, wordings(t)))})" for at, t in longest_first)
    return rf"(?i)(?<!\w)(?:{'|'.join(groups)})(?!\w)" if terms else ""
