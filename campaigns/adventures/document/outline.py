"""An adventure's outline: its title, and which of its headings are places or sections."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pydantic import TypeAdapter

from campaigns.journal.markdown import to_plain_text
from rules.refusal import Refusal
from sheets.imports.ranges import DIE, find_dice

MAX_LENGTH = 750_000
MAX_PART_LENGTH = 50_000
MAX_PLACES = 2000
MAX_PARTS = 2 * MAX_PLACES
TOO_LONG = f"An adventure holds at most {MAX_LENGTH:,} characters. Split it into two."
# The id of the part that holds the title, and whatever comes before the other headings.
START = "start"

_MAX_NAME_LENGTH = 80
_BLOCKS = MarkdownIt("js-default").disable(["code", "inline"])
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w-]+:)(.{0,5000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S
)
_LINK_AROUND = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]")
_NUMBER = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:\.\d{1,3})?[a-zA-Z]?"
_WORD = r"(?i:area|room|location|place|hex|chamber|cave|scene)s?\.? ?"
_KEYED = re.compile(
    rf"(?P<word>{_WORD})?[#(\[]?(?P<key>{_NUMBER}(?: ?[-–] ?{_NUMBER}(?=[.):\]]| |$))?|[A-Z])"
    r"(?:(?P<mark>\.?[):\]]|\.(?!\w)|(?<=\d)\.(?=[^\W\d])| ?[–—]| ?-(?= |$))| |$)"
    r"[ :.–—-]*(?P<name>.*)"
)
_ASIDE = re.compile(r" ?[(\[].*")


@dataclass(frozen=True)
class Part:
    """A place or a section, with its text from `start` to `end`."""

    id: str
    start: int
    end: int
    heading: str
    name: str
    is_place: bool = False
    key: str = ""
    # Nothing stands under its heading.
    is_empty: bool = False
    # The names of the tables in it that can be rolled.
    tables: tuple[str, ...] = ()

    @property
    def public_name(self) -> str:
        """What stands in brackets is for the referee, as in "Cellar (mimic)"."""
        return _ASIDE.sub("", self.name) or "a new place"


OUTLINE = TypeAdapter(tuple[Part, ...])


@dataclass(frozen=True)
class Outline:
    title: str
    # None has an id yet, but for the first.
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class _Heading:
    at: int
    level: int
    words: str


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(TOO_LONG, field="text")


def outline_of(text: str) -> Outline:
    check_length(text)
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    tokens = _BLOCKS.parse(text[skipped:])
    starts = list(
        accumulate((len(line) + 1 for line in text[skipped:].split("\n")), initial=skipped)
    )
    headings = list(_headings(tokens))
    title = headings.pop(0) if _begins_with_title(headings) else None
    keys = _keys(headings)
    heads = _part_headings(headings, keys)
    _refuse_if_too_many(len(keys), len(heads))

    parts = []
    firsts = [0, *(head.at for head in heads), len(tokens)]
    offsets = [skipped, *(starts[(tokens[h.at].map or [0])[0]] for h in heads), len(text)]
    for head, (first, last), (start, end) in zip(
        (None, *heads), pairwise(firsts), pairwise(offsets), strict=True
    ):
        heading = head.words if head else "Introduction"
        key, name = keys.get(head, ("", heading)) if head else ("", heading)
        if end - start > MAX_PART_LENGTH:
            over = f"The text under “{heading}” is over {MAX_PART_LENGTH:,} characters long."
            raise Refusal(f"{over} Split it with more headings.", field="text")
        is_place, own = head in keys, tokens[first:last]
        is_empty = len(own) <= (3 if head or title else 0)
        tables = tuple(name for _, name, _ in tables_in(own, under_a_place=is_place))
        key_of_part = "" if head else START
        parts.append(Part(key_of_part, start, end, heading, name, is_place, key, is_empty, tables))
    stated = re.search(r"(?im)^title: *(.+)$", front[1]) if front else None
    named = title.words if title else plain(stated[1].strip("\"' ")) if stated else ""
    return Outline(named, tuple(parts))


def plain(markdown: str) -> str:
    """The words of a heading or a cell, short enough for a name."""
    return to_plain_text(f"x {_LINK_AROUND.sub('', markdown[:400])}")[2:][:_MAX_NAME_LENGTH].strip()


def _headings(tokens: Sequence[Token]) -> Iterator[_Heading]:
    """Not those inside boxed text or a list, nor a paragraph with a line of dashes under it."""
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0:
            typed = tokens[at + 1].content
            is_short = "\n" not in typed and len(typed) <= _MAX_NAME_LENGTH and typed[-1:] != "."
            if (words := plain(typed)) and (token.markup[0] == "#" or is_short):
                yield _Heading(at, int(token.tag[1]), words)


def _begins_with_title(headings: Sequence[_Heading]) -> bool:
    """The first heading is one if it is above all the others, or stands unkeyed among keyed."""
    if not headings:
        return False
    first, rest = headings[0], headings[1:]
    if not rest:
        return first.level == 1 and not _keys(headings, or_commonest=False)
    if all(first.level < other.level for other in rest):
        return first.level == 1 or first not in _keys(headings, or_commonest=False)
    keyed = _keys(headings, or_commonest=False)
    return first.level == 1 and bool(keyed) and first not in keyed


def _keys(
    headings: Sequence[_Heading], *, or_commonest: bool = True
) -> dict[_Heading, tuple[str, str]]:
    """The key and the name of each that is a place."""
    sure: dict[_Heading, tuple[str, str]] = {}
    bare: dict[_Heading, tuple[str, str]] = {}
    for heading in headings:
        if (found := _KEYED.fullmatch(heading.words)) is None:
            continue
        key, name = re.sub(r" ?[-–] ?", "-", found["key"]), found["name"]
        is_a_die = DIE.fullmatch(key) and not found["mark"]
        named = key, name if name and name[0] not in "([" else heading.words
        if found["word"] or found["mark"] or not (key.isalnum() or is_a_die):
            sure[heading] = named
        elif len(key) > 1 or key.isdecimal():
            # "A2 Kennel" has a key, and "12 Angry Goblins" or "D6 Rumours" only might.
            (sure if key[0].isalpha() and not is_a_die else bare)[heading] = named
    if sure or len(bare) > 1:
        # Beside a D1 and a D3, a D2 is no die.
        wing_d = sum(key[0] == "D" for key, _ in (*sure.values(), *bare.values())) > 2
        return sure | {h: n for h, n in bare.items() if wing_d and n[0][0] == "D"} or bare
    levels = Counter(heading.level for heading in headings if or_commonest)
    level = min(levels, key=lambda level: (-levels[level], level), default=0)
    return {heading: ("", heading.words) for heading in headings if heading.level == level}


def _part_headings(
    headings: Sequence[_Heading], places: dict[_Heading, tuple[str, str]]
) -> list[_Heading]:
    """Without those that belong to a place."""
    found: list[_Heading] = []
    for heading in headings:
        belongs = found and found[-1] in places and found[-1].level < heading.level
        if heading in places or not belongs:
            found.append(heading)
    return found


def _refuse_if_too_many(places: int, parts: int) -> None:
    if places > MAX_PLACES or parts > MAX_PARTS:
        most = f"{MAX_PLACES:,} places and {MAX_PARTS - MAX_PLACES:,} sections"
        raise Refusal(f"An adventure holds at most {most}. Split it into two.", field="text")


def tables_in(tokens: Sequence[Token], *, under_a_place: bool) -> Iterator[tuple[int, str, str]]:
    """Of each table in one part that can be rolled: where it begins, its name and its dice."""
    heading, names_it = "", False
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading, names_it = plain(tokens[at + 1].content), not (under_a_place and at == 0)
        elif token.type == "table_open":
            first = plain(tokens[at + 4].content)
            second = plain(tokens[at + 7].content) if tokens[at + 6].type == "th_open" else ""
            if dice := find_dice(first) or (find_dice(heading) if names_it else ""):
                own = second or _without_dice(first)
                name = (_without_dice(heading) if names_it else "") or own or heading or "Table"
                yield at, name, dice
                names_it = False


def _without_dice(words: str) -> str:
    return " ".join(DIE.sub("", words).replace("()", "").split()).strip(" :–—-")
