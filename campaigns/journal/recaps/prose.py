"""Numbers, foes and spans of time, as one would say them aloud."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from django.utils.text import Truncator

from rules.clock import MINUTES_IN
from rules.words import NUMBER_WORDS, listed, plural, unnumbered

# An opening takes the sentences that fit in the shorter, or else those that fit in the longer.
_OPENINGS = (100, 200)


def number(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def sentence(words: str) -> str:
    closed = words.rstrip("”’\"')").endswith((".", "!", "?", "…"))
    return f"{words[:1].upper()}{words[1:]}{'' if closed else '.'}"


def opening(text: str) -> str:
    """Of a long passage, its first sentences."""
    text = " ".join(text.split())
    for length in _OPENINGS:
        if len(text) <= length:
            return text
        if whole := re.match(r".*[.!?][”’\"']?(?= )", text[:length]):
            return whole[0]
    return Truncator(text).chars(_OPENINGS[-1])


def verb(subjects: Collection[object], stem: str) -> str:
    return stem if len(subjects) > 1 else f"{stem}s"


def foes(names: Iterable[str], kinds: Collection[str]) -> str:
    """ "Goblin 1" and "Goblin 2" are two goblins. A lone foe of no known kind has a proper name."""
    groups = Counter(map(unnumbered, names))
    return listed(_group(name, count, common=name in kinds) for name, count in groups.items())


def _group(name: str, count: int, *, common: bool) -> str:
    if count == 1 and not common:
        return name
    kind = name.lower()
    if count == 1:
        return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"
    return f"{number(count)} {plural(kind)}"


def time_passed(minutes: int) -> str:
    """In its largest unit, and nothing for less than a day."""
    for unit in ("month", "day"):
        if minutes >= MINUTES_IN[unit]:
            count = round(minutes / MINUTES_IN[unit])
            return f"a {unit}" if count == 1 else f"{number(count)} {unit}s"
    return ""


def card_name(kind: str, name: str) -> str:
    if kind != "item":
        return f"the {kind} {name}"
    return name if re.match(r"(the|an?|\d+) |\w+['’]s ", name, re.IGNORECASE) else f"the {name}"
