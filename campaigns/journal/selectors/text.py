"""Stored Markdown, as one viewer may read it. `links` is the column stored beside the text.

A link to something that the viewer may not know is treated in every way like a link to nothing.
The table reads such a link as it was typed, so a new name is written into it only once the table
knows the target. That does not hold in a `private` text: a private note, or a referee's part.
"""

from django.utils.safestring import SafeString

from campaigns.engine.registries import LinkTarget
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, linkable, name_key, rewrite_links
from campaigns.journal.markdown import escape_markdown, fallback_html, to_html, to_plain_text
from campaigns.journal.selectors.link_targets import is_public, link_targets


def as_html(viewer: Viewer, text: str, links: LinkBindings, *, private: bool = False) -> SafeString:
    """Safe HTML, for an element of the class `written`. Its headings begin at h2."""

    def markdown_link(link: Link) -> str:
        if target := link_targets(viewer).resolve(link, links):
            return f"[{escape_markdown(_label(viewer, link, target, private))}]({target.url})"
        if viewer.referee:
            address = viewer.url("new_page", name=link.name)
            return f'[{escape_markdown(link.label)}]({address} "Write this page")'
        return escape_markdown(link.label)

    html = to_html(rewrite_links(text, markdown_link))
    if html is None:
        return fallback_html(as_markdown(viewer, text, links, private=private))
    return html


def as_markdown(viewer: Viewer, text: str, links: LinkBindings, *, private: bool = False) -> str:
    """For export: every link is a plain `[[Current name]]` or `[[Current name|other words]]`."""

    def current(link: Link) -> Link:
        target = link_targets(viewer).resolve(link, links)
        if target is None:
            return unknown_link(viewer, link)
        if not private and renamed_in_secret(viewer, link, target):
            return link
        return Link(linkable(target.name), link.alias)

    return rewrite_links(text, current)


def as_typed(viewer: Viewer, text: str, links: LinkBindings, *, private: bool = False) -> str:
    """For an editor: as it was typed, except where a target has been renamed."""

    def current(link: Link) -> Link:
        target = link_targets(viewer).resolve(link, links)
        if target is None:
            return link if private else unknown_link(viewer, link)
        as_before = link_targets(viewer).named(link) == target or link.key == name_key(target.name)
        if as_before or (not private and renamed_in_secret(viewer, link, target)):
            return link
        return Link(target.handle, link.alias)

    return rewrite_links(text, current)


def as_plain(viewer: Viewer, text: str, links: LinkBindings, *, private: bool = False) -> str:
    """The words that the viewer reads, on one line and without markup."""

    def words(link: Link) -> str:
        target = link_targets(viewer).resolve(link, links)
        return escape_markdown(_label(viewer, link, target, private) if target else link.label)

    return to_plain_text(rewrite_links(text, words))


def renamed_in_secret(viewer: Viewer, link: Link, target: LinkTarget) -> bool:
    """Whether the table still reads the link by a name that its target no longer has."""
    renamed = name_key(target.name) not in (link.key, name_key(link.label))
    return renamed and not link.alias and not is_public(viewer, target)


def unknown_link(viewer: Viewer, link: Link) -> Link:
    """`[[The Lich|a kind old man]]` must not tell a player who the old man is."""
    return link if viewer.referee else Link(linkable(link.label))


def _label(viewer: Viewer, link: Link, target: LinkTarget, private: bool) -> str:
    if not private and renamed_in_secret(viewer, link, target):
        return f"{link.label} (now {target.name})"
    return link.alias or (link.name if link.key == name_key(target.name) else target.name)
