"""Search: whatever the features have registered, best match first, then the log, newest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import BooleanField, F, Q, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.engine.registries import SEARCH_SOURCES, SearchDocument, SearchSource
from campaigns.engine.selectors.inputs import keep_for
from campaigns.engine.selectors.log import lines_for, readable_by
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import own_notes, readable_pages, readable_pictures
from campaigns.journal.selectors.text import as_plain
from campaigns.journal.snippets import Span, highlight, snippet
from campaigns.models import Entry
from campaigns.models.search_terms import cached_words, terms_in
from rules.controls import Control
from rules.refusal import NotFound, Refusal

MAX_QUERY_LENGTH = 200
PAGE_SIZE = 30
_RECENT_ENTRIES = 1500
# The expression that the index `entry_words` is built on. It needs no extension.
_INDEXED = "array_to_tsvector(string_to_array(ltrim(words || secret_words), ' ')) @@ %s::tsquery"


@dataclass(frozen=True)
class Hit:
    id: str
    kind: str
    label: str
    title: tuple[Span, ...]
    snippet: tuple[Span, ...]
    url: str
    # Of an entry.
    made_at: datetime | None = None


@dataclass(frozen=True)
class SearchResults:
    hits: tuple[Hit, ...]
    # The cursor for the next page, if there is one: the id of the last hit.
    more: str | None


def search_kinds() -> dict[str, str]:
    """The label of each kind that a search can be narrowed to."""
    kinds = [(30, "entry", "Log"), *((one.order, one.kind, one.label) for one in SEARCH_SOURCES)]
    return {kind: label for _, kind, label in sorted(kinds)}


def search(
    viewer: Viewer,
    query: str,
    *,
    kind: str | None = None,
    past: str | None = None,
    size: int = PAGE_SIZE,
) -> SearchResults:
    if len(query) > MAX_QUERY_LENGTH:
        raise Refusal(f"A search can be at most {MAX_QUERY_LENGTH} characters long.", field="q")
    terms = terms_in(query)
    if not terms:
        return SearchResults((), None)
    documents = _ranked(viewer, terms, kind)
    ids = [document.id for _, document in documents]
    below = viewer.state.campaign.revision + 1
    if past in ids:
        documents = documents[ids.index(past) + 1 :]
    elif past is not None:
        documents, below = [], _entry(viewer, past).number
    hits = [_hit(source, document, terms) for source, document in documents[: size + 1]]
    if kind in (None, "entry") and len(hits) <= size:
        in_force = readable_by(viewer.member).filter(undone=False, is_undo=False)
        count, secrets = size + 1 - len(hits), viewer.referee
        entries = newest_matching(in_force, terms, secrets=secrets, below=below, count=count)
        hits += (_entry_hit(viewer, entry, terms) for entry in entries)
    return SearchResults(tuple(hits[:size]), hits[size - 1].id if len(hits) > size else None)


def controls_of(viewer: Viewer, hit: Hit) -> tuple[Control, ...]:
    source = next((one for one in SEARCH_SOURCES if one.kind == hit.kind), None)
    return source.controls(viewer, hit.id) if source else ()


def log_url_at(viewer: Viewer, entry: str) -> str:
    """The URL of the log, starting a few entries after this one."""
    later = readable_by(viewer.member).filter(number__gt=_entry(viewer, entry).number)
    past = later.order_by("number").values_list("id", flat=True)[3:4].first()
    log = viewer.url("log", past=past) if past else viewer.url("log")
    return f"{log}#entry-{entry}"


def _entry(viewer: Viewer, key: str) -> Entry:
    entry = readable_by(viewer.member).filter(id=key).first() if key.isalnum() else None
    if entry is None:
        raise NotFound("That is no longer among what was found. Search again.", field="past")
    return entry


class _Indexed(NamedTuple):
    document: SearchDocument
    # Folded, and with a space at each end.
    title: str
    body: str


def _index(viewer: Viewer, source: SearchSource) -> list[_Indexed]:
    def fold() -> list[_Indexed]:
        return [
            _Indexed(
                one, f"{cached_words(one.title)} ", f"{''.join(map(cached_words, one.texts))} "
            )
            for one in source.documents(viewer)
        ]

    def weigh(index: list[_Indexed]) -> int:
        return sum(600 + 3 * len(one.body) for one in index)

    return keep_for(viewer, source, source.inputs, fold, weigh)


def _ranked(
    viewer: Viewer, terms: Sequence[str], kind: str | None
) -> list[tuple[SearchSource, SearchDocument]]:
    scored = []
    for source in (one for one in SEARCH_SOURCES if kind in (None, one.kind)):
        found = _index(viewer, source)
        for term in terms:
            found = [one for one in found if term in one.body or term in one.title]
        scored += [(_rank(one, terms, source), one.document, source) for one in found]
    scored.sort(key=lambda row: (row[0], row[1].id))
    return [(source, document) for _, document, source in scored]


def _rank(
    indexed: _Indexed, terms: Sequence[str], source: SearchSource
) -> tuple[int, int, int, str]:
    """Lowest first: by the name, then by the kind, then by the text. A whole word counts more."""
    _, title, body = indexed
    phrase = "".join(terms)
    named, told = 10 * (title == f"{phrase} ") + title.startswith(phrase), 5 * (phrase in body)
    for term in terms:
        named += 3 * (term in title) + (f"{term} " in title)
        told += min(body.count(term), 5) + 5 * (f"{term} " in body)
    return -named, source.order, -told, title


def _hit(source: SearchSource, document: SearchDocument, terms: Sequence[str]) -> Hit:
    def relevance(text: str) -> tuple[int, bool]:
        return sum(term in cached_words(text) for term in terms), bool(text)

    shown = (highlight if source.whole else snippet)(max(document.texts, key=relevance), terms)
    title = highlight(document.title, terms)
    return Hit(document.id, source.kind, document.label, title, shown, document.url)


def _entry_hit(viewer: Viewer, entry: Entry, terms: Sequence[str]) -> Hit:
    beats = lines_for(entry, viewer.member)
    text = " ".join(f"{b.verdict}: {b.text}" if b.verdict else b.text for b in beats)
    session = next((s for s in viewer.state.sessions if s.id == entry.session_id), None)
    by = viewer.state.members[entry.member_id].name
    title = Span(f"{session} · {by}" if session else by)
    url = viewer.url("found_entry", entry.id)
    return Hit(entry.id, "entry", "log", (title,), snippet(text, terms), url, entry.made_at)


def searchable_pages(viewer: Viewer) -> Iterator[SearchDocument]:
    captions = defaultdict(list)
    pictures = readable_pictures(viewer).order_by("created_at", "id")
    for key, caption in pictures.values_list("page", "caption"):
        captions[key].append(caption)
    # Plain values, since making model instances takes longer than searching them.
    secret = ("secret", "secret_links") if viewer.referee else ()
    pages = readable_pages(viewer).values_list("id", "kind", "name", "text", "links", *secret)
    for key, kind, name, text, links, *more in pages:
        texts = [as_plain(viewer, text, links), *captions[key]]
        if more:
            texts.append(as_plain(viewer, *more, private=True))
        yield SearchDocument(key, kind, name, viewer.url("journal_page", key), tuple(texts))
    for note in own_notes(viewer):
        text = as_plain(viewer, note.text, note.links, private=True)
        url = viewer.url("journal_page", note.id)
        yield SearchDocument(note.id, "private note", note.name, url, (text,))


def searchable_recaps(viewer: Viewer) -> Iterator[SearchDocument]:
    for session in viewer.state.sessions:
        if session.recap and (session.published or viewer.referee):
            title = f"{session}: {session.title}" if session.title else str(session)
            label = "recap" if session.published else "draft recap"
            url = viewer.url("session", session.number)
            texts = [as_plain(viewer, session.recap, session.links)]
            if viewer.referee:
                texts.append(as_plain(viewer, session.new_draft, session.new_draft_links))
            yield SearchDocument(session.id, label, title, url, tuple(texts))


def newest_matching(
    entries: QuerySet[Entry], terms: Sequence[str], *, secrets: bool, below: int, count: int
) -> list[Entry]:
    """A common word is found among the latest entries at once, and a rare one by the index.

    Only PostgreSQL has that index. SQLite scans the log.
    """
    for term in terms:
        found_in = Q(words__contains=term)
        entries = entries.filter(found_in | Q(secret_words__contains=term) if secrets else found_in)
    recent = entries.filter(number__lt=below, number__gte=below - _RECENT_ENTRIES)
    found = list(recent.order_by("-number")[:count])
    if len(found) == count or below <= _RECENT_ENTRIES:
        return found
    older = _by_index(entries.filter(number__lt=below - _RECENT_ENTRIES), terms)
    return [*found, *older[: count - len(found)]]


def _by_index(entries: QuerySet[Entry], terms: Sequence[str]) -> QuerySet[Entry]:
    if connection.vendor != "postgresql":
        return entries.order_by("-number")
    # Folded words hold no quote or backslash.
    query = " & ".join(f"'{word}':*" for term in terms for word in term.split())
    indexed = RawSQL(_INDEXED, [query], BooleanField())
    # Ordered by the bare number, the planner would walk the whole log in hope of an early match.
    return entries.filter(indexed).order_by((F("number") + 0).desc())
