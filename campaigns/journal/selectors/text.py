"""Stored Markdown, as one viewer may read it. `bound` is the `links` stored beside the text.

A link to something that the viewer may not know is treated in every way like a link to nothing.
The table reads such a link as it was typed, so a new name is written into it only once the table
knows the thing. That does not hold in a `private` text: a private note, or a referee's part.
"""

from django.utils.safestring import SafeString

from campaigns.engine.registries import LinkTarget
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, key_of, linkable, rewrite_links
from campaigns.journal.markdown import html_as_typed, html_of, literal, plain_of
from campaigns.journal.selectors.link_targets import known_to_all, link_targets


def as_html(
    viewer: Viewer, text: str, bound: LinkBindings | None = None, *, private: bool = False
) -> SafeString:
    """Safe HTML, for an element of the class `written`. Its headings begin at h2."""

    def drawn(link: Link) -> str:
        if thing := link_targets(viewer).meant_by(link, bound or {}):
            return f"[{literal(_words(viewer, link, thing, private))}]({thing.url})"
        if viewer.referee:
            address = url_to_write(viewer, link.name)
            return f'[{literal(link.words)}]({address} "Write this page")'
        return literal(link.words)

    html = html_of(rewrite_links(text, drawn))
    if html is None:
        return html_as_typed(as_markdown(viewer, text, bound, private=private))
    return html


def as_markdown(
    viewer: Viewer, text: str, bound: LinkBindings | None = None, *, private: bool = False
) -> str:
    """For export: every link is a plain `[[Current name]]` or `[[Current name|other words]]`."""

    def current(link: Link) -> Link:
        thing = link_targets(viewer).meant_by(link, bound or {})
        if thing is None:
            return unknown_link(viewer, link)
        if not private and renamed_in_secret(viewer, link, thing):
            return link
        return Link(linkable(thing.name), link.alias)

    return rewrite_links(text, current)


def as_typed(
    viewer: Viewer, text: str, bound: LinkBindings | None = None, *, private: bool = False
) -> str:
    """For an editor: as it was typed, but for renamings."""

    def current(link: Link) -> Link:
        thing = link_targets(viewer).meant_by(link, bound or {})
        if thing is None:
            return link if private else unknown_link(viewer, link)
        as_before = link_targets(viewer).called(link) == thing or link.key == key_of(thing.name)
        if as_before or (not private and renamed_in_secret(viewer, link, thing)):
            return link
        return Link(thing.handle, link.alias)

    return rewrite_links(text, current)


def as_plain(
    viewer: Viewer, text: str, bound: LinkBindings | None = None, *, private: bool = False
) -> str:
    """The words that the viewer reads, on one line and without markup."""

    def words(link: Link) -> str:
        thing = link_targets(viewer).meant_by(link, bound or {})
        return literal(_words(viewer, link, thing, private) if thing else link.words)

    return plain_of(rewrite_links(text, words))


def renamed_in_secret(viewer: Viewer, link: Link, thing: LinkTarget) -> bool:
    """Whether the table still reads the link by a name that its thing no longer has."""
    renamed = key_of(thing.name) not in (link.key, key_of(link.words))
    return renamed and not link.alias and not known_to_all(viewer, thing)


def unknown_link(viewer: Viewer, link: Link) -> Link:
    """`[[The Lich|a kind old man]]` must not tell a player who the old man is."""
    return link if viewer.referee else Link(linkable(link.words))


def url_to_write(viewer: Viewer, name: str) -> str:
    return viewer.url("new_page", name=name)


def _words(viewer: Viewer, link: Link, thing: LinkTarget, private: bool) -> str:
    if not private and renamed_in_secret(viewer, link, thing):
        return f"{link.words} (now {thing.name})"
    return link.alias or (link.name if link.key == key_of(thing.name) else thing.name)
