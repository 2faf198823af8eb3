"""An adventure's outline: its title, and which of its headings are places or sections."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from pydantic import TypeAdapter

from campaigns.adventures.document.comments import without_comments
from campaigns.adventures.document.keys import Heading, Places, keyed_among, places_among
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
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w-]+:)(.{0,5000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S
)
_ODD_SPACES = re.compile(r"(?<=[#>*|.\]-])[\xa0\u202f\u3000]")
_LINK_AROUND = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]")
# The mark by which a word processor's export links to a heading.
_ANCHOR = re.compile(r" ?\{#[^{}]*\}")
_ASIDE = re.compile(r" ?[(\[{].*| #[^\W\d].*")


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
    # Their ids within the part. Until it is rewritten, those are their numbers.
    table_ids: tuple[str, ...] = ()

    @property
    def public_name(self) -> str:
        """Brackets and tags are for the referee, as in "Cellar (mimic)" and "Cellar #trap"."""
        return _ASIDE.sub("", self.name) or "a new place"


OUTLINE = TypeAdapter(tuple[Part, ...])


@dataclass(frozen=True)
class Outline:
    title: str
    # None has an id yet, but for the first.
    parts: tuple[Part, ...]


def _refuse_short_rows(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser fills them up with cells, so a short text could take any amount of memory."""
    if len(state.tokens) > 5000 + 4 * state.eMarks[start]:
        raise Refusal("A table has far more columns than its rows fill.", field="text")
    return False


_BLOCKS = MarkdownIt("js-default").disable(["code", "inline"])
_BLOCKS.block.ruler.before("table", "short_rows", _refuse_short_rows, {"alt": ["blockquote"]})


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(TOO_LONG, field="text")


def outline_of(text: str) -> Outline:
    check_length(text)
    front = _FRONT_MATTER.match(text)
    skipped = front.end() if front else 0
    tokens = _BLOCKS.parse(without_comments(with_plain_spaces(text[skipped:]), unclosed_too=False))
    starts = list(
        accumulate((len(line) + 1 for line in text[skipped:].split("\n")), initial=skipped)
    )
    headings = list(_headings(tokens))
    title = headings.pop(0) if _begins_with_title(headings) else None
    keys = places_among(headings)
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
        ids = tuple(map(str, range(len(tables))))
        parts.append(
            Part(key_of_part, start, end, heading, name, is_place, key, is_empty, tables, ids)
        )
    stated = re.search(r"(?im)^title: *(.+)$", front[1]) if front else None
    named = title.words if title else plain(stated[1].strip("\"' ")) if stated else ""
    return Outline(named, tuple(parts))


def with_plain_spaces(markdown: str) -> str:
    """A Mac types a no-break space after `#` if Option is still held, and that makes no heading."""
    return _ODD_SPACES.sub(" ", markdown)


def plain(markdown: str) -> str:
    """The words of a heading or a cell, short enough for a name."""
    words = _LINK_AROUND.sub("", _ANCHOR.sub("", without_comments(markdown[:400])))
    return to_plain_text(f"x {words}")[2:][:_MAX_NAME_LENGTH].strip()


def _headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    """Not those inside boxed text or a list, nor a paragraph with a line of dashes under it."""
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0:
            typed = tokens[at + 1].content
            is_short = "\n" not in typed and len(typed) <= _MAX_NAME_LENGTH and typed[-1:] != "."
            if (words := plain(typed)) and (token.markup[0] == "#" or is_short):
                yield Heading(at, int(token.tag[1]), words)


def _begins_with_title(headings: Sequence[Heading]) -> bool:
    """The first heading is one if it is above all the others, or stands unkeyed among keyed."""
    if not headings:
        return False
    first, rest = headings[0], headings[1:]
    if not rest:
        return first.level == 1 and not keyed_among(headings)
    if all(first.level < other.level for other in rest):
        return first.level == 1 or first not in keyed_among(headings)
    keyed = keyed_among(headings)
    return first.level == 1 and bool(keyed) and first not in keyed


def _part_headings(headings: Sequence[Heading], places: Places) -> list[Heading]:
    """Without those that belong to a place."""
    found: list[Heading] = []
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
