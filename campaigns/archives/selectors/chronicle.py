"""The printable chronicle, and the texts, log and pictures of the Markdown and JSON exports."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.utils.safestring import SafeString

from campaigns.engine.registries import LinkTarget
from campaigns.engine.selectors.log import EntryView, entry_views, lines_for, readable_by
from campaigns.engine.selectors.portraits import picture_id
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, rewrite_links
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.journal.selectors.pages import PageFacts, by_name, own_notes, readable_pages
from campaigns.journal.selectors.text import as_html
from campaigns.models import Audience, GameSession, Page
from campaigns.play.selectors import characters
from sheets.cards import CardView
from sheets.models import Picture

# Formats a link, given its label and its target, if the viewer knows one.
Linker = Callable[[str, LinkTarget | None], str]
_MAX_MOMENTS = 12


@dataclass(frozen=True)
class ExportedSession:
    id: str
    number: int
    title: str
    started_at: datetime
    present: tuple[str, ...]
    # Markdown. Empty for a player until it is published.
    recap: str
    published: bool


@dataclass(frozen=True)
class Chapter:
    session: ExportedSession
    recap: SafeString
    # What was starred, for a session without a recap.
    moments: tuple[str, ...]


@dataclass(frozen=True)
class Chronicle:
    name: str
    game: str
    company: tuple[characters.ListedCharacter, ...]
    chapters: tuple[Chapter, ...]
    # By kind, each page's name and text.
    pages: tuple[tuple[str, tuple[tuple[str, SafeString], ...]], ...]


def sessions(viewer: Viewer, linker: Linker) -> list[ExportedSession]:
    return [_session(viewer, session, linker) for session in reversed(viewer.state.sessions)]


def page_texts(viewer: Viewer, linker: Linker) -> Mapping[str, tuple[str, str]]:
    """By id, the text and the referee's part of each page and private note."""
    found = {n.id: (_linked(viewer, n.text, n.links, linker), "") for n in own_notes(viewer)}
    for page in readable_pages(viewer):
        secret = page.secret if viewer.referee else ""
        found[page.id] = (
            _linked(viewer, page.text, page.links, linker),
            _linked(viewer, secret, page.secret_links, linker),
        )
    return found


def whole_log(viewer: Viewer) -> Iterator[tuple[str | None, EntryView]]:
    """Oldest first, each entry with the id of its session."""
    entries = readable_by(viewer.member).defer("words", "secret_words").order_by("number")
    for entry in entries.iterator(chunk_size=500):
        for view in entry_views(viewer, [entry]):
            yield entry.session_id, view


def pictures(
    viewer: Viewer, cards: Iterable[CardView], pages: Iterable[PageFacts]
) -> Iterator[tuple[str, bytes]]:
    """Of these cards and pages and of each sheet, by the id of the card, the view or the sheet."""
    keys = [(card.id, viewer.state.cards[card.id].picture_id) for card in cards if card.picture]
    keys += [(picture.id, picture.picture) for page in pages for picture in page.pictures]
    sheets = (one.id for one in viewer.table.creatures.values() if viewer.referee or not one.foe)
    keys += [(key, found) for key in sheets if (found := picture_id(viewer, key))]
    for key, picture in keys:
        yield key, bytes(Picture.objects.values_list("webp", flat=True).get(id=picture))


def chronicle(viewer: Viewer) -> Chronicle:
    """It is for handing round, so whoever prints it, it holds only what the whole table knows."""
    public = public_viewer(viewer.state)
    party = characters.listed_characters(public, in_play=True)
    pages = by_name(readable_pages(public))
    by_kind = (
        (kind, tuple((p.name, _html(public, p.text, p.links)) for p in pages if p.kind == kind))
        for kind in Page.Kind.values
    )
    return Chronicle(
        name=viewer.campaign_name,
        game=viewer.game.name,
        company=(*party, *characters.listed_characters(public, in_play=False)),
        chapters=tuple(_chapter(public, session) for session in reversed(viewer.state.sessions)),
        pages=tuple((kind, found) for kind, found in by_kind if found),
    )


def _chapter(public: Viewer, session: GameSession) -> Chapter:
    exported = _session(public, session, lambda words, target: words)
    if exported.recap:
        return Chapter(exported, _html(public, session.recap, session.links), ())
    starred = session.entries.filter(starred=True, undone=False, audience=Audience.TABLE)
    lines = (lines_for(entry, public.member) for entry in starred.order_by("number").iterator())
    moments = (" ".join(beat.text for beat in beats) for beats in islice(lines, _MAX_MOMENTS))
    return Chapter(exported, SafeString(""), tuple(moments))


def _html(viewer: Viewer, text: str, bindings: LinkBindings) -> SafeString:
    """Its headings go a level down, to stand under that of their page."""
    html = str(as_html(viewer, text, bindings))
    for level in (4, 3, 2):
        html = html.replace(f"<h{level}>", f"<h{level + 2}>")
        html = html.replace(f"</h{level}>", f"</h{level + 2}>")
    return SafeString(html)


def _session(viewer: Viewer, session: GameSession, linker: Linker) -> ExportedSession:
    members = viewer.state.members
    recap = session.recap if session.published or viewer.referee else ""
    return ExportedSession(
        id=session.id,
        number=session.number,
        title=session.title,
        started_at=session.started_at,
        present=tuple(members[key].name for key in session.attendance if key in members),
        recap=_linked(viewer, recap, session.links, linker),
        published=session.published,
    )


def _linked(viewer: Viewer, text: str, bindings: LinkBindings, linker: Linker) -> str:
    def written(link: Link) -> str:
        target = link_targets(viewer).resolve(link, bindings)
        return linker(link.alias or target.name if target else link.label, target)

    return rewrite_links(text, written)
