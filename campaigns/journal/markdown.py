"""Markdown as HTML or as plain text, with the time and the output bounded by its length."""

import re
from html import escape, unescape

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.cache import cached

# A step is one look that the parser takes at a line or a mark, or one token that it makes.
MAX_STEPS = 60_000
_BASE_STEPS, _STEPS_PER_CHARACTER = 500, 6
# Links make a text longer than it was typed, by their URLs and their targets' names.
_MAX_LENGTH = 300_000
# Every use of a reference link repeats its URL and title.
_MAX_URL_GROWTH = 10
_MAX_DEPTH = 40
_PUNCTUATION = r"[!-/:-@\[-`{-~]"
# As in 3d6*10.
_TIMES = re.compile(r"(?<=[\d)])\*(?=\d)")
_AS_TYPED = "This has too many marks, links or table cells to lay out, so it is shown as typed."


class _TooComplex(Exception):
    pass


class _Budget:
    def __init__(self, markdown: str) -> None:
        self._steps = min(MAX_STEPS, _BASE_STEPS + _STEPS_PER_CHARACTER * len(markdown))
        self.blocks = 0

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise _TooComplex


def _block_step(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The parser calls it at each block, and at each line that might end one."""
    budget = state.env["budget"]
    budget.spend(1 + len(state.tokens) - budget.blocks)
    budget.blocks = len(state.tokens)
    # The parser would silently drop the rest.
    if state.level >= _MAX_DEPTH:
        raise _TooComplex
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    state.env["budget"].spend(1)
    return False


def _times_sign(state: StateInline, silent: bool) -> bool:
    """Two of them in a paragraph would make italics."""
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


class _CountingInline(ParserInline):
    def skipToken(self, state: StateInline) -> None:  # noqa: N802
        """The scan for the end of a link's label calls no rule at positions it has cached."""
        state.env["budget"].spend(1)
        super().skipToken(state)


def bounded_parser() -> MarkdownIt:
    """For `tokens_of`."""
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.inline = _CountingInline()
    # A remote image would tell its host who is reading. Indentation is not meant as code.
    parser.disable(["image", "code"])
    ends = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "step", _block_step, {"alt": ends})
    parser.inline.ruler.before("text", "step", _inline_step)
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    return parser


_PARSER = bounded_parser()
_CLEANER = nh3.Cleaner(url_schemes={"http", "https", "mailto"}, link_rel="noreferrer")


def escape_markdown(text: str) -> str:
    """Markdown that renders as exactly this text."""
    return re.sub(_PUNCTUATION, r"\\\g<0>", text)


def tokens_of(markdown: str, parser: MarkdownIt) -> list[Token] | None:
    """None if parsing would take too long, or the HTML be too large."""
    if len(markdown) > _MAX_LENGTH:
        return None
    try:
        tokens = parser.parse(markdown, {"budget": _Budget(markdown)})
    except _TooComplex:
        return None
    fits = _length_of_urls(tokens) <= min(_MAX_LENGTH, _MAX_URL_GROWTH * len(markdown))
    return tokens if fits else None


def html_of(tokens: list[Token], top: int = 2) -> SafeString:
    """Safe HTML, whose headings begin at the level `top`."""
    headings = [token for token in tokens if token.type.startswith("heading_")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, top + levels.index(token.tag))}"
    return SafeString(_CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {})))


@cached(megabytes=16)
def to_html(markdown: str) -> SafeString | None:
    tokens = tokens_of(markdown, _PARSER)
    return None if tokens is None else html_of(tokens)


def fallback_html(text: str) -> SafeString:
    """The text as typed, for when `to_html` gives None."""
    return SafeString(f'<p class="hint">{_AS_TYPED}</p>\n<pre>{escape(text, quote=False)}</pre>\n')


def _length_of_urls(tokens: list[Token]) -> int:
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for child in inline for value in child.attrs.values())


# Each pattern gives up at the next place where it could begin again, so each pass is linear.
_MARKUP: tuple[tuple[re.Pattern[str], str], ...] = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        # Quotes and lists, then fences, rules, the line under a table's head, and references.
        (r"^(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t])))++", ""),
        (r"^[ \t]*+(?:(?:```|~~~)[^`\n]*+|[-=_*:| \t]++)$", ""),
        (r"^[ \t]*+\[[^\[\]\n]++\]: *+\S++(?: +[\"'].*)?$", ""),
        (r"^[ \t]*+#{1,6}[ \t](.*\w)[ \t#]*+$", r"\1:"),
        (r"^[ \t]*+#{1,6}[ \t]", ""),
        (r"\[([^\[\]]*+)\](?:\([^()\n]*+(?:\([^()\n]*+\)[^()\n]*+)?\)|\[[^\[\]\n]*+\])", r"\1"),
        (r"<((?:https?|mailto):[^<>\s]++)>", r"\1"),
        (r"\|", " "),
        (r"`++", ""),
        (r"(\*{1,3}+|~~)(?=\S)([^*~\n]++)(?<=\S)\1", r"\2"),
        (r"(\*{1,3}+|~~)(?=\S)([^*~\n]++)(?<=\S)\1", r"\2"),
        (r"(?<!\w)(_{1,3}+)(?=\S)([^_\n]++)(?<=\S)\1(?!\w)", r"\2"),
    )
)


@cached(megabytes=32)
def to_plain_text(markdown: str) -> str:
    """Its words on one line. A search reads every page, which is too many to parse."""
    text = re.sub(rf"\\({_PUNCTUATION})", lambda escaped: f"&#{ord(escaped[1])};", markdown)
    text = _TIMES.sub("&#42;", text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return " ".join(re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text).split())
