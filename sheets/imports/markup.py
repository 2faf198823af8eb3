"""HTML and Markdown in imported text, and the comments and blocks that hold secrets."""

import html
import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from itertools import accumulate, pairwise

from markdown_it import MarkdownIt

# Not left to the HTML parser: %% is Obsidian's, and both kinds occur in text that is not HTML.
# Obsidian and browsers let a comment that is never closed run to the end.
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_MAY_MARK_SECRET = re.compile(r"class\s*=|data-visibility", re.IGNORECASE)
# A parser would let "</3" or "<?" swallow the next tag, which may open a secret.
_STRAY_BRACKET = re.compile(r"<(?=(?!!--)[?!/][^<>]*<)")
# A quoted value may hold brackets, but not another tag's mark: then its quote was left open.
_VALUE = "|".join(rf"=\s*+{q}(?:(?!{_MAY_MARK_SECRET.pattern})[^{q}])*+{q}" for q in "\"'")
# Were the last bracket required, failed matches would take quadratic time.
_TAG = re.compile(rf"<(/?)(\w+)(?:{_VALUE}|[^<>])*+>?", re.IGNORECASE)
_FLAT = str.maketrans("\n|", "  ")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "li", "tr", "blockquote", *_HEADINGS)
_INLINE = ("a", "b", "i", "u", "s", "em", "strong", "span", "font", "small", "sub", "sup", "code")
_VOID = ("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr")
_TAGS = (*_BLOCKS, *_INLINE, "ul", "ol", "section", "table", "thead", "tbody", "td", "th")
# A lone "<b>" is somebody's text. HTML closes its tags, or has those that need no closing.
_SIGNS_OF_HTML = {"p", "br", "hr", "img", "/br", "/hr", "/img", *(f"/{tag}" for tag in _TAGS)}
# What replaces each tag. In a cell any other stays, since "<your name>" is text too.
_IN_CELL = dict.fromkeys((*_TAGS, *_SIGNS_OF_HTML), "")
_IN_CELL |= {"br": "\n"} | {f"/{tag}": "\n" for tag in _BLOCKS}
_IN_PAGE = {"/td": "\t", "/th": "\t", "br": " ", "/p": " "}
_IN_PAGE |= {f"/{tag}": "\n" for tag in ("tr", "caption", "table", "title", *_HEADINGS)}

# Tokens take hundreds of times the memory of their text, and no field may be this long anyway.
_MAX_MARKDOWN = 100_000


def split_secret(text: str) -> tuple[str, str]:
    """The public part and the secret part, each with its markup."""
    secrets: list[str] = []
    if "<" in text and _MAY_MARK_SECRET.search(text):
        parsed = _HtmlRewriter(text, lambda tag: None)
        if parsed.secret:
            text, secrets = "".join(parsed.public), ["".join(parsed.secret)]
    if "%%" in text or "<!--" in text:
        secrets += [(found[1] or found[2] or "").strip() for found in _COMMENT.finditer(text)]
        text = _COMMENT.sub("", text)
    return text, "\n".join(filter(None, secrets))


def flatten_secrets(text: str) -> str:
    """Put each comment and secret block on one line, free of pipes, to keep it in one cell."""
    text = _COMMENT.sub(lambda found: found[0].translate(_FLAT), text)
    parts = [text[start:end] for start, end in pairwise([0, *_secret_bounds(text), len(text)])]
    parts[1::2] = [part.translate(_FLAT) for part in parts[1::2]]
    return "".join(parts)


def html_to_tsv(page: str) -> str:
    """A web page's tables with its headings between them, and without its secrets."""
    parsed = _HtmlRewriter(" ".join(page.split()), lambda tag: _IN_PAGE.get(tag, ""))
    return "".join(parsed.public).replace('"', "&quot;")


def strip_html(text: str) -> str:
    parsed = _HtmlRewriter(text, _IN_CELL.get, find_secrets=False)
    is_html = parsed.tags & _SIGNS_OF_HTML
    return re.sub(r"\n\s*", "\n", "".join(parsed.public)) if is_html else text


def strip_markdown(text: str) -> str:
    """Without bold, links, or italics around the whole. Other asterisks may multiply: 2*3*4."""
    may_have_any = "**" in text or "__" in text or "](" in text or text.startswith(("*", "_"))
    if not may_have_any or len(text) > _MAX_MARKDOWN:
        return text
    tokens = [t for t in _MARKDOWN.inline.parse(text, _MARKDOWN, {}, []) if t.nesting or t.content]
    parts, opened = [token.content for token in tokens], []
    plain, offsets = "".join(parts), list(accumulate(map(len, parts)))
    for end, token in enumerate(tokens):
        if token.nesting > 0:
            opened.append(end)
        elif token.nesting < 0:
            start = opened.pop()
            left, right = offsets[start], offsets[end]
            beside = plain[left - 1 : left] + plain[right : right + 1]
            italic = token.tag == "em" and tokens[start + 1].tag != "strong"
            if any(map(str.isalnum, beside)) or (italic and beside):
                parts[start] = parts[end] = token.markup
    return "".join(parts)


def _secret_bounds(text: str) -> Iterator[int]:
    """Where each secret block starts and ends, in turn. The parser keeps no such offsets."""
    name, depth = "", 0
    for tag in _TAG.finditer(text) if _MAY_MARK_SECRET.search(text) else ():
        if depth and tag[2].lower() == name:
            depth += -1 if tag[1] else 1
            if not depth:
                yield tag.end()
        elif not depth and _looks_secret(tag[0]):
            parsed = _HtmlRewriter(tag[0], _IN_CELL.get)
            name, depth = parsed.secret_tag, parsed.depth
            if depth:
                yield tag.start()


def _swallowed_secret(tag: str) -> str:
    """The name of a secret's tag within an unfinished one, as in `x<y <p class="secret">`."""
    inner = filter(_looks_secret, tag.lower().split("<")[2:])
    return next((one.split()[0] for one in inner), "")


def _looks_secret(tag: str) -> bool:
    tag = tag.lower()
    return "data-visibility" in tag or ("class" in tag and "secret" in tag)


class _InlineMarkdown(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url  # It is thrown away, and encoding it is slow.

    def validateLink(self, url: str) -> bool:  # noqa: N802
        """In a random table, "[gold: 2d6](each)" is not a link."""
        return url.startswith(("http:", "https:", "/", "#", "."))


_MARKDOWN = _InlineMarkdown("zero", {"maxNesting": 4}).enable(["emphasis", "link"])


class _HtmlRewriter(HTMLParser):
    """Sorts HTML into public and secret. `replace` gives the text for a tag, or None to keep it."""

    def __init__(
        self, source: str, replace: Callable[[str], str | None], *, find_secrets: bool = True
    ) -> None:
        super().__init__()
        self.public: list[str] = []
        self.secret: list[str] = []
        self.tags: set[str] = set()
        self._replace, self._find_secrets = replace, find_secrets
        # The open secret block's tag, and how many tags of that name have yet to close.
        self.secret_tag, self.depth = "", 0
        # Escaped so that entities come out as they went in, to be decoded once at the end.
        self.feed(_STRAY_BRACKET.sub("&lt;", source.replace("&", "&amp;")))
        # On unfinished tags `close()` takes quadratic time (CVE-2025-6069).
        self.handle_data(html.unescape(self.rawdata))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: html.unescape(value or "").lower().split() for name, value in attrs}
        hidden = values.get("data-visibility", ["all"]) != ["all"]
        source = html.unescape(self.get_starttag_text() or "")
        marked = hidden or "secret" in values.get("class", ())
        swallowed = _swallowed_secret(source)
        if self.depth:
            self.depth += self.secret_tag in (tag, swallowed)
        elif self._find_secrets and (marked or swallowed):
            self.secret_tag, self.depth = swallowed or tag, 1
            self.secret.append("<br>")
        self._write_tag(tag, source)
        if self.depth and self.secret_tag in _VOID:
            self.depth = 0

    def handle_endtag(self, tag: str) -> None:
        self._write_tag(f"/{tag}", f"</{tag}>")
        if self.depth and tag == self.secret_tag:
            self.depth -= 1

    def handle_data(self, data: str) -> None:
        # Code is not for players, and what could not be parsed may hold a secret block.
        unparsed = "<" in data and _MAY_MARK_SECRET.search(data)
        is_code = self.cdata_elem in ("script", "style")
        hidden = self.depth or (self._find_secrets and (is_code or unparsed))
        (self.secret if hidden else self.public).append(data)

    def handle_comment(self, data: str) -> None:
        self.secret.append(f"<br>{html.unescape(data)}")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skip "<![if …]>" as browsers do. The inherited method raises on unknown keywords."""
        return self.parse_bogus_comment(i, report=False)

    def _write_tag(self, tag: str, source: str) -> None:
        self.tags.add(tag)
        if (replacement := self._replace(tag)) is not None:
            # Public even within a secret, or a secret cell would shift the columns after it.
            self.public.append(replacement)
        else:
            (self.secret if self.depth else self.public).append(source)
