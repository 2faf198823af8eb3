"""Telling which headings have a key, such as "1." or "Room A2", and so are places."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from sheets.imports.ranges import DIE

# Among so many headings, a lone "J. Smith’s office" or "1 Ogre" has no key.
_MANY = 4
_NUMBER = r"(?!(?:CR|HD|HP|AC|DC)\d)(?:[A-Z]{1,2}-?)?\d{1,4}(?:\.\d{1,3})?[a-zA-Z]?"
_WORD = r"(?i:area|room|location|place|hex|chamber|cave|scene)s?\.? ?"
_MORE = rf"(?: ?[-–,&/] ?| and ){_NUMBER}(?=[.,):\]]| |$)"
_KEYED = re.compile(
    rf"(?:[^\w\s]+ )?(?P<word>{_WORD})?[#(\[]?(?P<key>{_NUMBER}(?:{_MORE})*|[IVX]{{2,5}}|[A-Z])"
    r"(?:(?P<mark>\.?[):\]]|\.(?!\w)|(?<=\d)\.(?=[^\W\d])| ?[–—]| ?-(?= |$))| |$)"
    r"[ :.–—-]*(?P<name>.*)"
)


@dataclass(frozen=True)
class Heading:
    # The number of its token.
    at: int
    level: int
    words: str


# The key and the name of each heading that is a place.
Places = dict[Heading, tuple[str, str]]


def places_among(headings: Sequence[Heading]) -> Places:
    """With no keys, the level that has the most different headings gives them."""
    if keyed := keyed_among(headings):
        return keyed
    levels = Counter(level for level, _ in {(one.level, one.words) for one in headings})
    level = min(levels, key=lambda level: (-levels[level], level), default=0)
    return {heading: ("", heading.words) for heading in headings if heading.level == level}


def keyed_among(headings: Sequence[Heading]) -> Places:
    numbered: Places = {}
    lettered: Places = {}
    # "12 Angry Goblins" and "D6 Rumours" only might have a key.
    bare: Places = {}
    for heading in headings:
        if (found := _KEYED.fullmatch(heading.words)) is None:
            continue
        key, name = re.sub(r" ?[-–] ?", "-", found["key"]), found["name"]
        named = key, name if name and name[0] not in "([" else heading.words
        is_marked = found["word"] or found["mark"]
        if key.isalpha() and not found["word"]:
            lettered |= {heading: named} if is_marked else {}
        elif is_marked or "." in key or (key[0].isalpha() and not DIE.fullmatch(key)):
            numbered[heading] = named
        else:
            bare[heading] = named
    numbered |= _really_keyed(bare, numbered, headings)
    if not numbered:
        return lettered if len(lettered) > 1 or len(headings) < _MANY else {}
    # A letter above the numbered places marks a chapter.
    top = min(heading.level for heading in numbered)
    return numbered | {one: named for one, named in lettered.items() if one.level >= top}


def _really_keyed(bare: Places, numbered: Places, headings: Sequence[Heading]) -> Places:
    """Those that stand under no other place, if they count upward as rooms do."""
    # Beside a D1 and a D3, a D2 is no die.
    wing_d = sum(key[0] == "D" for key, _ in (*numbered.values(), *bare.values())) > 2
    free: Places = {}
    inside = None
    for heading in headings:
        if inside and heading.level > inside.level:
            continue
        key = bare[heading][0] if heading in bare else ""
        if key and (not DIE.fullmatch(key) or (wing_d and key[0] == "D")):
            free[heading] = bare[heading]
        inside = heading if heading in numbered or heading in free else None
    numbers = {one: _numbers(key) for one, (key, _) in free.items()}
    rises = sum(1 if first < second else -1 for first, second in pairwise(numbers.values()))
    if rises > 0 or wing_d:
        return free
    onward = {last + 1 for key, _ in numbered.values() for last in _numbers(key)[-1:]}
    onward |= {1} if len(headings) < _MANY else set()
    return {one: named for one, named in free.items() if numbers[one][0] in onward}


def _numbers(key: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", key)))
