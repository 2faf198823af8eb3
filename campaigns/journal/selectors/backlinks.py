"""Backlinks: what links to a page, a character or a card, in texts that the viewer can read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain

from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.journal.hooks import LINKING_TEXTS
from campaigns.journal.links import Link, LinkBindings, distinct_links
from campaigns.journal.selectors.link_targets import TEXTS, link_targets
from campaigns.journal.selectors.pages import own_notes, readable_pages
from campaigns.live.fragments import Inclusion
from sheets.models import Card


@dataclass(frozen=True)
class Backlink:
    name: str
    label: str
    url: str


def backlinks(viewer: Viewer, key: str) -> tuple[Backlink, ...]:
    """For the id of a page, a character or a card."""
    return all_backlinks(viewer).get(key, ())


def all_backlinks(viewer: Viewer) -> Mapping[str, tuple[Backlink, ...]]:
    return inputs.keep_for(viewer, Backlink, TEXTS, partial(_find, viewer), _weigh)


def _weigh(found: Mapping[str, tuple[Backlink, ...]]) -> int:
    return 400 * sum(map(len, found.values()))


def _find(viewer: Viewer) -> Mapping[str, tuple[Backlink, ...]]:
    found: dict[str, dict[str, Backlink]] = defaultdict(dict)
    own = ((source, distinct_links(text), links) for source, text, links in _texts(viewer))
    for source, links, bindings in chain(own, _other_texts(viewer)):
        for link in links:
            target = link_targets(viewer).resolve(link, bindings)
            if target and target.url != source.url:
                found[target.id].setdefault(source.url, source)
    return {target: tuple(sources.values()) for target, sources in found.items()}


def _texts(viewer: Viewer) -> Iterator[tuple[Backlink, str, LinkBindings]]:
    referee = viewer.referee
    for page in readable_pages(viewer).order_by("created_at", "id"):
        url = viewer.url("journal_page", page.id)
        yield Backlink(page.name, page.kind, url), page.text, page.links
        if referee:
            yield Backlink(page.name, "referee’s part", url), page.secret, page.secret_links
    for note in own_notes(viewer).order_by("created_at", "id"):
        url = viewer.url("journal_page", note.id)
        yield Backlink(note.name, "private note", url), note.text, note.links
    for session in reversed(viewer.state.sessions):
        if session.published or referee:
            url = viewer.url("session", session.number)
            yield Backlink(str(session), "recap", url), session.recap, session.links


def _other_texts(viewer: Viewer) -> Iterator[tuple[Backlink, Iterable[Link], LinkBindings]]:
    for kind in LINKING_TEXTS if viewer.referee else ():
        rows = kind.model.objects.filter(campaign=viewer.campaign_id, removed=False)
        for row in rows.order_by("created_at", "id"):
            source = Backlink(row.name, kind.label, viewer.url(kind.label, row.id))
            yield source, kind.links_in(row.text), row.links


def card_mentions(viewer: Viewer, card: Card) -> Inclusion | None:
    found = backlinks(viewer, card.id)
    return Inclusion("journal/card_mentions.html", found) if found else None
