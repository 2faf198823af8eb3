"""Stored Markdown, as one viewer may read it. `bound` is the `links` stored beside the text.

A link to something that the viewer may not know is treated in every way like a link to nothing.
The table reads such a link as it was typed, so a new name is written into it only once the table
knows the thing. That does not hold in a `private` text: a private note, or a referee's part.
"""

from urllib.parse import urlencode

from django.utils.safestring import SafeString

from campaigns.engine.link_kinds import Named
from campaigns.engine.viewer import Sight
from campaigns.journal.links import Bound, Link, key_of, linkable, rewrite_links
from campaigns.journal.markdown import html_as_typed, html_of, literal, plain_of
from campaigns.journal.selectors.link_targets import known_to_all, names


def as_html(
    sight: Sight, text: str, bound: Bound | None = None, *, private: bool = False
) -> SafeString:
    """Safe HTML, for an element of the class `written`. Its headings begin at h2."""

    def drawn(link: Link) -> str:
        if thing := names(sight).meant_by(link, bound or {}):
            return f"[{literal(_words(sight, link, thing, private))}]({thing.url})"
        if sight.member.referee:
            address = url_to_write(sight, link.name)
            return f'[{literal(link.words)}]({address} "Write this page")'
        return literal(link.words)

    html = html_of(rewrite_links(text, drawn))
    if html is None:
        return html_as_typed(as_markdown(sight, text, bound, private=private))
    return html


def as_markdown(
    sight: Sight, text: str, bound: Bound | None = None, *, private: bool = False
) -> str:
    """For export: every link is a plain `[[Current name]]` or `[[Current name|other words]]`."""

    def current(link: Link) -> Link:
        thing = names(sight).meant_by(link, bound or {})
        if thing is None:
            return unknown_link(sight, link)
        if not private and renamed_in_secret(sight, link, thing):
            return link
        return Link(linkable(thing.name), link.alias)

    return rewrite_links(text, current)


def as_typed(sight: Sight, text: str, bound: Bound | None = None, *, private: bool = False) -> str:
    """For an editor: as it was typed, but for renamings."""

    def current(link: Link) -> Link:
        thing = names(sight).meant_by(link, bound or {})
        if thing is None:
            return link if private else unknown_link(sight, link)
        as_before = names(sight).called(link) == thing or link.key == key_of(thing.name)
        if as_before or (not private and renamed_in_secret(sight, link, thing)):
            return link
        return Link(thing.handle, link.alias)

    return rewrite_links(text, current)


def as_plain(sight: Sight, text: str, bound: Bound | None = None, *, private: bool = False) -> str:
    """The words that the viewer reads, on one line and without markup."""

    def words(link: Link) -> str:
        thing = names(sight).meant_by(link, bound or {})
        return literal(_words(sight, link, thing, private) if thing else link.words)

    return plain_of(rewrite_links(text, words))


def renamed_in_secret(sight: Sight, link: Link, thing: Named) -> bool:
    """Whether the table still reads the link by a name that its thing no longer has."""
    renamed = key_of(thing.name) not in (link.key, key_of(link.words))
    return renamed and not link.alias and not known_to_all(sight, thing)


def unknown_link(sight: Sight, link: Link) -> Link:
    """`[[The Lich|a kind old man]]` must not tell a player who the old man is."""
    return link if sight.member.referee else Link(linkable(link.words))


def url_to_write(sight: Sight, name: str) -> str:
    return f"{sight.root}/journal/new?{urlencode({'name': name})}"


def _words(sight: Sight, link: Link, thing: Named, private: bool) -> str:
    if not private and renamed_in_secret(sight, link, thing):
        return f"{link.words} (now {thing.name})"
    return link.alias or (link.name if link.key == key_of(thing.name) else thing.name)
