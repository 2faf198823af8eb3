"""Patterns for modifiers written in English: "drop lowest", "exploding", "reroll ones"."""

import re

from rules.dice.cursor import Cursor
from rules.dice.terms import Keep

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = rf"(?:[0-9]{{1,4}}|{'|'.join(_NUMBERS)})"
_FACE = rf"{_NUMBER}(?:e?s|['’]s)?(?!\w)"
_FACES = rf"{_FACE}(?:(?:,? (?:and|or|&) |, ){_FACE})*"
_END = r"high(?:est)?|best|top|low(?:est)?|worst|bottom"

KEEP = (
    rf"(?P<verb>keep|take|drop|discard)(?:p?ing)?(?: the)?"
    rf"(?: (?P<before>{_NUMBER}) (?P<end>{_END})"
    rf"| (?P<end_first>{_END})(?: (?P<after>{_NUMBER}))?"
    rf"|(?<!take) (?P<alone>{_NUMBER}))(?: (?:die|dice|rolls?))?"
)
EXPLODE = rf"explod(?:ing|es?)(?: dice)?(?:(?: on)?(?: an?)? (?P<faces>{_FACES}))?"
REROLL = (
    rf"re-?roll(?:ing)?(?: all| any| an?)? (?P<faces>{_FACES})"
    r"(?: once| (?P<always>always|forever|repeatedly))?"
)


def take(cursor: Cursor, phrase: str) -> re.Match[str] | None:
    """The phrase may follow a comma or an "and", or stand in parentheses."""
    spaced = phrase.replace(" ", "(?: +)")
    return cursor.take(rf"(?:(?P<open> *\()|,? +(?:and +)?|,){spaced}(?(open)\)|(?!\w))")


def keep_in(found: re.Match[str]) -> Keep:
    """With no end named, it is the highest that are kept and the lowest that are dropped."""
    keeping = found["verb"] in ("keep", "take")
    end = found["end"] or found["end_first"]
    high = end.startswith(("high", "best", "top")) if end else keeping
    count = _number(found["before"] or found["after"] or found["alone"] or "1")
    return Keep(("kh" if high else "kl") if keeping else ("dh" if high else "dl"), count)


def faces_in(found: re.Match[str]) -> list[int]:
    return list(dict.fromkeys(map(_number, re.findall(_NUMBER, found["faces"] or ""))))


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBERS.index(word) + 1
