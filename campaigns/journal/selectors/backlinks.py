"""What links to a thing, among the texts that the viewer can read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.engine.viewer import Sight
from campaigns.journal.links import Bound, distinct_links
from campaigns.journal.selectors.link_targets import names, own_notes, page_url, readable_pages
from campaigns.live.fragments import Inclusion
from sheets.models import Card


@dataclass(frozen=True)
class Backlink:
    name: str
    label: str
    url: str


def backlinks(sight: Sight, thing: str) -> tuple[Backlink, ...]:
    """For the id of a page, a character or a card."""
    return all_backlinks(sight).get(thing, ())


def all_backlinks(sight: Sight) -> dict[str, tuple[Backlink, ...]]:
    found: dict[str, dict[str, Backlink]] = defaultdict(dict)
    for source, text, bound in _texts(sight):
        for link in distinct_links(text):
            thing = names(sight).meant_by(link, bound)
            if thing and thing.url != source.url:
                found[thing.id].setdefault(source.url, source)
    return {thing: tuple(sources.values()) for thing, sources in found.items()}


def _texts(sight: Sight) -> Iterator[tuple[Backlink, str, Bound]]:
    referee = sight.member.referee
    for page in readable_pages(sight).order_by("created_at", "id"):
        url = page_url(sight, page.id)
        yield Backlink(page.name, page.kind, url), page.text, page.links
        if referee:
            yield Backlink(page.name, "referee’s part", url), page.secret, page.secret_links
    for note in own_notes(sight).order_by("created_at", "id"):
        yield Backlink(note.name, "private note", page_url(sight, note.id)), note.text, note.links
    for session in reversed(sight.state.sessions):
        if session.published or referee:
            url = f"{sight.root}/sessions/{session.number}"
            yield Backlink(str(session), "recap", url), session.recap, session.links


def card_mentions(sight: Sight, card: Card) -> Inclusion | None:
    found = backlinks(sight, card.id)
    return Inclusion("journal/card_mentions.html", found) if found else None
