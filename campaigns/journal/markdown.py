"""Stored Markdown, as one viewer may read it. `bound` is the `links` stored beside the text.

A link to something that the viewer may not know is treated in every way like a link to nothing.
"""

import re
from functools import lru_cache
from html import unescape
from urllib.parse import urlencode

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from campaigns.journal.links import Bound, Link, key_of, linkable, links_in, rewrite_links
from campaigns.projection.names import Named, names
from campaigns.projection.sight import Sight

# A picture from elsewhere would tell its host who is reading. Indented text is not meant as code.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable(["image", "code"])
_CLEANER = nh3.Cleaner(url_schemes={"http", "https", "mailto"}, link_rel="noreferrer")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def as_html(sight: Sight, text: str, bound: Bound | None = None) -> SafeString:
    """Safe HTML, for an element of the class `written`. Its headings begin at h2."""

    def drawn(link: Link) -> str:
        if thing := names(sight).meant_by(link, bound or {}):
            return f"[{_literal(_words(link, thing))}]({thing.url})"
        if sight.member.referee:
            address = url_to_write(sight, link.name)
            return f'[{_literal(link.words)}]({address} "Write this page")'
        return _literal(link.words)

    return _html(rewrite_links(text, drawn))


def as_markdown(sight: Sight, text: str, bound: Bound | None = None) -> str:
    """For export: every link is a plain `[[Current name]]` or `[[Current name|other words]]`."""

    def current(link: Link) -> Link:
        thing = names(sight).meant_by(link, bound or {})
        return Link(linkable(thing.name), link.alias) if thing else unknown_link(sight, link)

    return rewrite_links(text, current)


def as_typed(sight: Sight, text: str, bound: Bound | None = None, *, own: bool = False) -> str:
    """For an editor: as it was typed, but for renamings. Nobody else wrote in an `own` text."""

    def current(link: Link) -> Link:
        thing = names(sight).meant_by(link, bound or {})
        if thing is None:
            return link if own else unknown_link(sight, link)
        as_before = names(sight).called(link) == thing or link.key == key_of(thing.name)
        return link if as_before else Link(thing.handle, link.alias)

    return rewrite_links(text, current)


def as_plain(sight: Sight, text: str, bound: Bound | None = None) -> str:
    """The words that the viewer reads, on one line and without markup."""

    def words(link: Link) -> str:
        thing = names(sight).meant_by(link, bound or {})
        return _words(link, thing) if thing else link.words

    return _plain(text, tuple(map(words, links_in(text))))


def unknown_link(sight: Sight, link: Link) -> Link:
    """`[[The Lich|a kind old man]]` must not tell a player who the old man is."""
    return link if sight.member.referee else Link(linkable(link.words))


def url_to_write(sight: Sight, name: str) -> str:
    return f"{sight.root}/journal/new?{urlencode({'name': name})}"


def _words(link: Link, thing: Named) -> str:
    return link.alias or (link.name if link.key == key_of(thing.name) else thing.name)


def _literal(words: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", words)


@lru_cache(maxsize=512)
def _html(markdown: str) -> SafeString:
    tokens = _MARKDOWN.parse(markdown)
    headings = [token for token in tokens if token.type.startswith("heading_")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, 2 + levels.index(token.tag))}"
    return SafeString(_CLEANER.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))


@lru_cache(maxsize=4096)
def _plain(text: str, words_of_links: tuple[str, ...]) -> str:
    words = iter(words_of_links)
    markdown = rewrite_links(text, lambda link: _literal(next(words)))
    html = re.sub(r"(?<=\w)</h\d>", ":", _MARKDOWN.render(markdown))
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())
