"""One part of an adventure as HTML, with a mark wherever something in it acts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaigns.adventures.document.comments import without_comments
from campaigns.adventures.document.links import label_of, sort_and_name
from campaigns.adventures.document.outline import tables_in, with_plain_spaces
from campaigns.journal.links import Link, link_at, rewrite_links
from campaigns.journal.markdown import (
    bounded_parser,
    escape_markdown,
    fallback_html,
    html_of,
    tokens_of,
)
from rules.cache import cached
from rules.random_tables.results import DICE, parse_amount
from rules.refusal import Refusal, version_of

PICTURE = "picture:"
STORED_PICTURE = re.compile(rf"(?<=\]\(){PICTURE}(\w+)")
# No text can hold this character, typed or as an entity.
_MARK = "\x01"
_ACTING_WORDS = re.compile(
    rf"(?<![\w.])(?=\d|d)(?P<dice>(?i:{DICE}))(?!\w)(?P<gold> ?(?i:gold(?: pieces| coins)?|gp)\b)?"
    r"|\b(?i:room|area) (?P<key>[A-Z]{0,2}\d{1,4}[a-z]?)\b"
)
_BOX = re.compile(r"\[([ xX])\](?: |$)")
# Markdown would take such a line into the quotation above it, and Show would then tell it.
_AFTER_A_QUOTE = re.compile(r"^([ \t*+-]*>.*\n)(?=[ \t]*[^>\s])", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^[^>\n]*> ?", re.MULTILINE)
_CALLOUT = re.compile(r"^([ \t*+-]*>[ \t>]*)\[!([^\[\]\n]*)\][+-]? *", re.MULTILINE)
# Any other kind of callout is a note for the referee.
_TO_READ_ALOUD = re.compile(
    r"read(?:[ _-]?(?:aloud|out))?|boxed(?:[ _-]?text)?|quote|cite|descripti(?:on|ve)|flavou?r",
    re.IGNORECASE,
)
_STATS = re.compile(r"\b(?:AC|HP|HD|(?i:armou?r class|hit points|hit dice))[*_: ]{1,6}\d")
_PICTURES = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])")
_ADDRESS = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


@dataclass(frozen=True)
class Boxed:
    # What Show tells the table: Markdown, without links.
    text: str


@dataclass(frozen=True)
class Picture:
    # Empty for one that is not in the campaign.
    id: str
    caption: str


@dataclass(frozen=True)
class Box:
    number: int
    words: str
    ticked: bool


@dataclass(frozen=True)
class Roll:
    written: str
    expression: str
    is_gold: bool


@dataclass(frozen=True)
class Key:
    """Words such as "room 4"."""

    written: str
    key: str


@dataclass(frozen=True)
class Table:
    number: int
    name: str
    dice: str
    # As the editor of a random table takes them.
    lines: str


Mark = Link | Boxed | Picture | Box | Roll | Key | Table


def block_id(part: str, mark: Boxed | Picture) -> str:
    """It changes with the words, so that nothing is shown which the referee has not just read."""
    words = (mark.text,) if isinstance(mark, Boxed) else (mark.id, mark.caption)
    return f"{part}-{version_of(*words)}"


def _link_rule(state: StateInline, silent: bool) -> bool:
    embedded = state.src.startswith("![[", state.pos)
    found = state.src.startswith("[[", state.pos + embedded) and link_at(
        state.src, state.pos + embedded
    )
    if not found or found[1] > state.posMax:
        return False
    if not silent:
        is_file = embedded and re.search(r"\.\w{3,4}$", found[0].name)
        state.push("mark", "", 0).meta["mark"] = Picture("", found[0].name) if is_file else found[0]
    state.pos = found[1]
    return True


_PARSER = bounded_parser().enable("image")
_PARSER.inline.ruler.before("link", "wiki_link", _link_rule)


@cached(megabytes=32)
def marked(markdown: str, is_place: bool) -> tuple[SafeString | Mark, ...]:
    """Pieces of safe HTML and marks in turn. The part's own heading is left out."""
    source = _AFTER_A_QUOTE.sub("\\1\n", with_plain_spaces(markdown))
    if (tokens := tokens_of(_CALLOUT.sub(_label, source), _PARSER)) is None:
        return (fallback_html(markdown),)
    marker = _Marker(without_comments(source).split("\n"), is_place)
    pieces = html_of(marker.marked(tokens), top=3).split(_MARK)
    return tuple(marker.marks[int(p)] if at % 2 else SafeString(p) for at, p in enumerate(pieces))


def _is_a_note(callout: re.Match[str] | None) -> bool:
    return callout is not None and not _TO_READ_ALOUD.fullmatch(callout[2].strip())


def _label(callout: re.Match[str]) -> str:
    label = f"**{escape_markdown(callout[2].strip().capitalize() or 'Note')}:** "
    return callout[1] + label * _is_a_note(callout)


@dataclass
class _Marker:
    # What may be shown of each line.
    lines: list[str]
    is_place: bool
    marks: list[Mark] = field(default_factory=list)
    boxes: int = 0

    def marked(self, tokens: list[Token]) -> list[Token]:
        tables = {
            at: Table(number, name, dice, "\n".join(_rows(tokens, at)))
            for number, (at, name, dice) in enumerate(
                tables_in(tokens, under_a_place=self.is_place)
            )
        }
        found, quotes, in_a_roll = [], [], False
        for at, token in enumerate(tokens):
            if at in tables:
                found.append(self._token(tables[at]))
            in_a_roll = at in tables or (in_a_roll and token.type != "table_close")
            if token.type == "blockquote_open":
                quotes.append(token)
            elif token.type == "blockquote_close":
                first, last = quotes.pop().map or [0, 0]
                self._drop_note(first, last)
                if not quotes and (text := _as_shown(self.lines[first:last])):
                    found.append(self._token(Boxed(text)))
            elif token.type == "inline":
                is_item = at > 1 and tokens[at - 2].type == "list_item_open"
                is_prose = not in_a_roll and tokens[at - 1].type != "heading_open"
                token.children = list(self._inline(token, is_item=is_item, is_prose=is_prose))
            found.append(token)
        return found[3:] if found and found[0].type == "heading_open" else found

    def _drop_note(self, first: int, last: int) -> None:
        """Within a quotation, all from a note's first line on is the referee's."""
        notes = (at for at in range(first, last) if _is_a_note(_CALLOUT.match(self.lines[at])))
        start = next(notes, last)
        self.lines[start:last] = [""] * (last - start)

    def _token(self, mark: Mark) -> Token:
        self.marks.append(mark)
        return _text(f"{_MARK}{len(self.marks) - 1}{_MARK}")

    def _inline(self, inline: Token, *, is_item: bool, is_prose: bool) -> Iterator[Token]:
        children, depth = inline.children or [], 0
        if is_item and children and (box := _BOX.match(children[0].content)):
            children[0].content = children[0].content[box.end() :]
            yield self._token(Box(self.boxes, _words(children), box[1] != " "))
            self.boxes += 1
        for child in children:
            depth += {"link_open": 1, "link_close": -1}.get(child.type, 0)
            if child.type == "image":
                address = str(child.attrs["src"])
                key = address.removeprefix(PICTURE) if address.startswith(PICTURE) else ""
                caption = _words(child.children or ())[:300]
                yield self._token(
                    Picture(key, caption) if key.isalnum() else Picture("", caption or address)
                )
            elif child.type == "mark":
                mark = child.meta["mark"]
                is_dice = isinstance(mark, Link) and re.fullmatch(DICE, mark.name)
                yield from self._sentence(mark.name) if is_dice else [self._token(mark)]
            elif child.type == "text" and is_prose and not depth:
                yield from self._sentence(child.content)
            else:
                yield child

    def _sentence(self, words: str) -> Iterator[Token]:
        end = 0
        for found in _ACTING_WORDS.finditer(words):
            if mark := Key(found[0], found["key"]) if found["key"] else _roll(found):
                yield from (_text(words[end : found.start()]), self._token(mark))
                end = found.end()
        yield _text(words[end:])


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def _roll(found: re.Match[str]) -> Roll | None:
    try:
        return Roll(found[0], parse_amount(found["dice"]).text, bool(found["gold"]))
    except Refusal:
        return None


def _as_shown(lines: Sequence[str]) -> str:
    """Nothing of a monster's numbers, which many write as a quotation."""
    text = _PICTURES.sub("", _QUOTE_MARK.sub("", _CALLOUT.sub(r"\1", "\n".join(lines))))
    if _STATS.search(text):
        return ""
    return _ADDRESS.sub(
        r"\1", rewrite_links(text, lambda link: escape_markdown(label_of(link)))
    ).strip()


def _words(children: Sequence[Token]) -> str:
    def words(child: Token) -> str:
        if isinstance(link := child.meta.get("mark"), Link):
            sort, name = sort_and_name(link)
            return f"[table: {name}]" if sort == "table" else name
        return " " if child.type.endswith("break") else child.content

    return "".join(map(words, children)).strip()


def _rows(tokens: Sequence[Token], start: int) -> Iterator[str]:
    cells: list[str] = []
    for at in range(start, len(tokens)):
        if tokens[at].type == "table_close":
            return
        if tokens[at].type == "td_open":
            cells.append(_words(tokens[at + 1].children or ()))
        elif tokens[at].type == "tr_close" and any(cells):
            row = f"{cells[0]} {'; '.join(filter(None, cells[1:])) or 'Nothing' * bool(cells[1:])}"
            yield _ACTING_WORDS.sub(lambda m: f"[gold: {m['dice']}]" if m["gold"] else m[0], row)
            cells = []
