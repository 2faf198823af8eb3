"""The words of pages and recaps, exactly as a viewer can read them elsewhere."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.engine.registries import SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.link_targets import own_notes, readable_pages
from campaigns.journal.selectors.pages import readable_pictures
from campaigns.journal.selectors.text import as_plain


def searchable_pages(viewer: Viewer) -> Iterator[SearchDocument]:
    captions = defaultdict(list)
    for key, caption in (
        readable_pictures(viewer).order_by("created_at", "id").values_list("page", "caption")
    ):
        captions[key].append(caption)
    # Only what is read, since making whole rows takes longer than searching them.
    secret = ("secret", "secret_links") if viewer.referee else ()
    for key, kind, name, text, links, *more in readable_pages(viewer).values_list(
        "id", "kind", "name", "text", "links", *secret
    ):
        texts = [as_plain(viewer, text, links), *captions[key]]
        if more:
            texts.append(as_plain(viewer, *more, private=True))
        yield SearchDocument(key, kind, name, viewer.url("journal_page", key), tuple(texts))
    for note in own_notes(viewer):
        text = as_plain(viewer, note.text, note.links, private=True)
        yield SearchDocument(
            note.id, "private note", note.name, viewer.url("journal_page", note.id), (text,)
        )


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
