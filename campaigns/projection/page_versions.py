"""What a page said before. A player has those saves that changed what they could read."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.safestring import SafeString

from campaigns.journal.markdown import as_html
from campaigns.models import Page, PageVersion, PrivateNote, PrivateNoteVersion
from campaigns.projection.journal import find, open_words
from campaigns.projection.names import page_url
from campaigns.projection.sight import Sight
from rules.refusal import NotFound

Saved = PageVersion | PrivateNoteVersion


@dataclass(frozen=True)
class VersionLine:
    # Counted among those that the viewer has, so that there is no gap.
    number: int
    by: str
    saved_at: datetime
    url: str
    current: bool


@dataclass(frozen=True)
class VersionView:
    line: VersionLine
    name: str
    html: SafeString
    secret_html: str


def saves_of(sight: Sight, row: Page | PrivateNote) -> list[Saved]:
    """Rows, oldest first: for commands and this package only."""
    if isinstance(row, PrivateNote) or sight.member.referee:
        return list(row.versions.filter(removed=False).order_by("number"))
    found: list[Saved] = []
    for saved in row.versions.filter(removed=False, hidden=False).order_by("number"):
        if not found or _face(found[-1]) != _face(saved):
            found.append(saved)
    return found


def find_save(sight: Sight, row: Page | PrivateNote, number: int) -> Saved:
    saves = saves_of(sight, row)
    if not 1 <= number <= len(saves):
        raise NotFound("This page has no such version.")
    return saves[number - 1]


def versions(sight: Sight, page: str) -> tuple[VersionLine, ...]:
    """Newest first."""
    saves = saves_of(sight, find(sight, page))
    lines = [
        VersionLine(
            number=number,
            by=sight.state.members[saved.by_id].name if isinstance(saved, PageVersion) else "you",
            saved_at=saved.created_at,
            url=f"{page_url(sight, page)}/versions/{number}",
            current=number == len(saves),
        )
        for number, saved in enumerate(saves, 1)
    ]
    return tuple(reversed(lines))


def version(sight: Sight, page: str, line: VersionLine) -> VersionView:
    saved = find_save(sight, find(sight, page), line.number)
    secret = ""
    if isinstance(saved, PageVersion) and sight.member.referee:
        secret = as_html(sight, saved.secret, saved.secret_links)
    return VersionView(line, saved.name, as_html(sight, saved.text, saved.links), secret)


def _face(saved: Saved) -> tuple[str, str]:
    return saved.name, open_words(saved.text)
