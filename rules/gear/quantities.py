"""Counts, weights and prices, as people write them in a list of gear."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rules.gear.rows import MAX_COUNT, MAX_MEASURE
from rules.words import NUMBER_WORDS

_COUNT_WORDS = {
    **{word: number for number, word in enumerate(NUMBER_WORDS) if number > 1},
    **{"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50},
    **{"half a dozen": 6, "a dozen": 12, "two dozen": 24, "a hundred": 100},
}
_POUNDS_IN = {"lb": 1, "pound": 1, "oz": 1 / 16, "ounce": 1 / 16, "g": 0.00220462}
_POUNDS_IN |= {"gram": 0.00220462, "kg": 2.20462, "kilo": 2.20462, "kilogram": 2.20462}

_WHOLE = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,10}"
_VULGAR = "¼½¾⅓⅔⅕⅛"
_NUMBER = (
    rf"(?:\d{{1,9}} )?\d{{1,4}}/[1-9]\d{{0,3}}|(?:\d{{1,9}} ?)?[{_VULGAR}]|half an?"
    rf"|\d{{1,9}},\d{{1,2}}|(?:{_WHOLE})?\.\d{{1,9}}|{_WHOLE}"
)
_EACH = r"(?P<each> ?(?:each|apiece|ea\b\.?))?"
COUNT = "|".join((_WHOLE, *sorted(_COUNT_WORDS, key=len, reverse=True)))
WEIGHT = rf"(?<![\w./])(?P<number>{_NUMBER})[ -]?(?P<unit>{'|'.join(_POUNDS_IN)})s?\b\.?{_EACH}"
WORTH = rf"(?:worth )?(?P<number>{_NUMBER}) ?(?:gp|gold){_EACH}"
# After a number, these make it a size and no count: "50 feet of rope", "10' pole".
UNITS = "|".join(
    (
        *_POUNDS_IN,
        *("ft", "foot", "feet", "inch", "inches", "in", "yard", "yd", "m", "meter", "metre", "cm"),
        *("league", "mile", "pint", "gallon", "liter", "litre", "l", "ml", "handed", "sided", "gp"),
        *("person", "man"),
    )
)

# What a count can be of, other than the thing itself.
PORTIONS = ("days", "uses", "doses", "charges", "meals")

_AS_COUNT = re.compile(
    rf"(?:[x×] ?)?(?P<count>{COUNT})(?: ?[x×]| (?P<of>{'|'.join(PORTIONS)}))?(?: left)?",
    re.IGNORECASE,
)
_AS_WEIGHT = re.compile(WEIGHT, re.IGNORECASE)
_AS_WORTH = re.compile(WORTH, re.IGNORECASE)
_CAPACITY = re.compile(r"\b(?:holds?|carries|lifts|bears|capacity|max|up to|for)\W*$", re.I)


@dataclass(frozen=True)
class Quantity:
    kind: Literal["count", "weight", "gold"]
    value: float
    # It is of each one, and not of them all.
    each: bool = False
    # What a count is of, where that is not the thing itself: "days".
    of: str = ""


def count_in(written: str) -> int | None:
    """Of words that `COUNT` matches."""
    count = _COUNT_WORDS.get(written.casefold()) or _digits(written)
    return count if 1 <= count <= MAX_COUNT else None


def _digits(written: str) -> int:
    # Matching without case lets in letters such as the dotless i, which no key has.
    plain = written.replace(",", "")
    return int(plain) if plain.isdecimal() else 0


def quantity(words: str) -> Quantity | None:
    """What these words state, if they state nothing else."""
    if found := _AS_COUNT.fullmatch(words):
        count = count_in(found["count"])
        return Quantity("count", count, of=found["of"] or "") if count else None
    if found := _AS_WEIGHT.fullmatch(words):
        return _weight(found)
    if (found := _AS_WORTH.fullmatch(words)) and _number(found["number"]) <= MAX_MEASURE:
        return Quantity("gold", _number(found["number"]), bool(found["each"]))
    return None


def weights_in(words: str) -> list[Quantity]:
    found = _AS_WEIGHT.finditer(words)
    own = (one for one in found if not leads_to_a_capacity(words[: one.start()]))
    return [*filter(None, map(_weight, own))]


def leads_to_a_capacity(words: str) -> bool:
    """A weight that follows "holds" is not the thing's own."""
    return bool(_CAPACITY.search(words[-20:]))


def _weight(found: re.Match[str]) -> Quantity | None:
    pounds = _number(found["number"]) * _POUNDS_IN.get(found["unit"].casefold(), 0)
    return Quantity("weight", pounds, bool(found["each"])) if pounds <= MAX_MEASURE else None


def _number(written: str) -> float:
    if written[0].isalpha():
        return 0.5
    if written[-1] in _VULGAR:
        return int(written[:-1].strip() or 0) + unicodedata.numeric(written[-1])
    if "/" in written:
        *whole, over, under = re.split("[ /]", written)
        return sum(map(int, whole)) + int(over) / int(under)
    is_decimal_comma = re.fullmatch(r"\d+,\d\d?", written)
    return float(written.replace(",", "." if is_decimal_comma else ""))
