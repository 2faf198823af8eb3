"""The version history of a page or a private note.

A player sees the versions that changed what they could read, back to the last one in which a
referee took a sentence out: a retracted secret cannot be told from any other cut.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.utils.safestring import SafeString

from campaigns.engine.viewer import Viewer
from campaigns.journal.links import visible_text
from campaigns.journal.selectors.pages import AnyPage, find_page
from campaigns.journal.selectors.text import as_html
from campaigns.models import Change, Page, PageVersion, PrivateNote, PrivateNoteVersion
from campaigns.models.search_terms import as_words
from rules.refusal import NotFound

AnyVersion = PageVersion | PrivateNoteVersion

_SENTENCE_END = re.compile(r"[.!?]\s|[\n。！？]")
# A version may be large, and a page may have any number.
_CHUNK_SIZE = 20


@dataclass(frozen=True)
class VersionLine:
    # Counted among those that the viewer has, so that there is no gap.
    number: int
    by: str
    saved_at: datetime
    url: str
    current: bool
    # Players cannot read it.
    referee_only: bool


@dataclass(frozen=True)
class VersionView:
    line: VersionLine
    name: str
    html: SafeString
    secret_html: str
    # What restoring it would do: "hide" the page, "show" players words that were cut, or "".
    restoring: str


def find_version(viewer: Viewer, row: AnyPage, number: int) -> AnyVersion:
    """The row itself: for commands and this package only."""
    keys = _version_ids(viewer, row)
    if not 1 <= number <= len(keys):
        raise NotFound("This page has no such version.")
    return row.versions.get(id=keys[number - 1])


def table_has_read(page: Page, content: Page | PageVersion) -> bool:
    """Whether its name and its text have each stood on the page while that was for the table."""
    shown, words = page.versions.filter(hidden=False), visible_text(content.text)
    texts = shown.order_by("-number").values_list("text", flat=True).iterator(_CHUNK_SIZE)
    return shown.filter(name=content.name).exists() and (
        shown.filter(text=content.text).exists() or words in map(visible_text, texts)
    )


def restoring_hides(page: Page, saved: PageVersion) -> bool:
    return saved.hidden and not page.hidden and not table_has_read(page, saved)


def versions(viewer: Viewer, page: str) -> tuple[VersionLine, ...]:
    """Newest first."""
    row = find_page(viewer, page)
    keys, withheld, writers = _version_ids(viewer, row), set[str](), {}
    times = dict(row.versions.values_list("id", "created_at"))
    if isinstance(row, Page):
        members = viewer.state.members
        writers = {key: members[by].name for key, by in row.versions.values_list("id", "by")}
        if viewer.referee:
            withheld = set(keys) - {key for key, _ in _public_versions(row) if not row.hidden}
    lines = [
        VersionLine(
            number=number,
            by=writers.get(key, "you"),
            saved_at=times[key],
            url=viewer.url("page_version", page, number),
            current=number == len(keys),
            referee_only=key in withheld,
        )
        for number, key in enumerate(keys, 1)
    ]
    return tuple(reversed(lines))


def version(viewer: Viewer, page: str, line: VersionLine) -> VersionView:
    row = find_page(viewer, page)
    saved = find_version(viewer, row, line.number)
    secret = restoring = ""
    if isinstance(saved, PageVersion) and isinstance(row, Page) and viewer.referee:
        secret = as_html(viewer, saved.secret, saved.secret_links, private=True)
        if restoring_hides(row, saved):
            restoring = "hide"
        elif line.referee_only and not row.hidden:
            cut = _loses_a_sentence(visible_text(saved.text), visible_text(row.text))
            restoring = "show" if cut else ""
    html = as_html(viewer, saved.text, saved.links, private=isinstance(row, PrivateNote))
    return VersionView(line, saved.name, html, secret, restoring)


def _version_ids(viewer: Viewer, row: AnyPage) -> list[str]:
    """Their ids, oldest first."""
    if isinstance(row, PrivateNote) or viewer.referee:
        rows = row.versions.filter(removed=False).order_by("number")
        return list(rows.values_list("id", flat=True))
    return [key for key, differs in _public_versions(row) if differs][::-1]


def _public_versions(page: Page) -> Iterator[tuple[str, bool]]:
    """Newest first, the id of each that players may read, and whether it differs from the last."""
    as_referee = Change.objects.filter(row=OuterRef("id"), entry__as_referee=True)
    shown = page.versions.filter(removed=False, hidden=False)
    referees = set(
        shown.filter(Q(by__referee=True) | Exists(as_referee)).values_list("id", flat=True)
    )
    rows = shown.order_by("-number").values_list("id", "name", "text").iterator(_CHUNK_SIZE)
    later, later_name, later_words = "", "", ""
    for key, name, text in rows:
        words = visible_text(text)
        if later in referees and _loses_a_sentence(words, later_words):
            break
        if later:
            yield later, (name, words) != (later_name, later_words)
        later, later_name, later_words = key, name, words
    if later:
        yield later, True


def _loses_a_sentence(before: str, after: str) -> bool:
    """Whether a sentence is gone or reworded. Its place, its case and its markup do not count."""
    old, new = set(_SENTENCE_END.split(before)), set(_SENTENCE_END.split(after))
    gone = set(map(as_words, old - new)) - {""}
    return bool(gone) and not gone <= set(map(as_words, new))
