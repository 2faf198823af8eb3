"""The words of pages and recaps, exactly as a viewer can read them elsewhere."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.engine.search_sources import Searchable
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors.link_targets import own_notes, page_url, readable_pages
from campaigns.journal.selectors.pages import readable_pictures
from campaigns.journal.selectors.text import as_plain


def searchable_pages(sight: Sight) -> Iterator[Searchable]:
    captions = defaultdict(list)
    for key, caption in (
        readable_pictures(sight).order_by("created_at", "id").values_list("page", "caption")
    ):
        captions[key].append(caption)
    # Only what is read, since making whole rows takes longer than searching them.
    secret = ("secret", "secret_links") if sight.member.referee else ()
    for key, kind, name, text, links, *more in readable_pages(sight).values_list(
        "id", "kind", "name", "text", "links", *secret
    ):
        texts = [as_plain(sight, text, links), *captions[key]]
        if more:
            texts.append(as_plain(sight, *more, private=True))
        yield Searchable(key, kind, name, page_url(sight, key), tuple(texts))
    for note in own_notes(sight):
        text = as_plain(sight, note.text, note.links, private=True)
        yield Searchable(note.id, "private note", note.name, page_url(sight, note.id), (text,))


def searchable_recaps(sight: Sight) -> Iterator[Searchable]:
    for session in sight.state.sessions:
        if session.recap and (session.published or sight.member.referee):
            title = f"{session}: {session.title}" if session.title else str(session)
            label = "recap" if session.published else "draft recap"
            url = f"{sight.root}/sessions/{session.number}"
            texts = [as_plain(sight, session.recap, session.links)]
            if sight.member.referee:
                texts.append(as_plain(sight, session.new_draft, session.new_draft_links))
            yield Searchable(session.id, label, title, url, tuple(texts))
