"""The journal as it is read: its contents, one page, and that page in the editor."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.engine.retention import grace_began
from campaigns.engine.selectors.log import EntryView, entry_views, just_made_by
from campaigns.engine.viewer import Sight
from campaigns.journal.links import distinct_links, opening_of
from campaigns.journal.search.snippets import cut
from campaigns.journal.selectors.backlinks import Backlink, all_backlinks, backlinks
from campaigns.journal.selectors.link_targets import names, own_notes, page_url, readable_pages
from campaigns.journal.selectors.pages import (
    NOTE,
    PictureView,
    find,
    kind_of,
    pages_past_restoring,
    pictures_on,
    readers_of,
    removed_by_referee,
    version_for,
)
from campaigns.journal.selectors.quests import QuestView, quest_endings, quest_view
from campaigns.journal.selectors.text import as_html, as_plain, as_typed, url_to_write
from campaigns.models import Page, PrivateNote
from campaigns.models.search_terms import fold
from rules.controls import Form, Tap, tap
from rules.widgets import Row

_SECTIONS = {
    "quest": "Quests",
    "person": "People",
    "place": "Places",
    "faction": "Factions",
    "lore": "Lore",
    NOTE: "My private notes",
}
_QUEST_ORDER = ("open", "rumored", "done", "failed", "dropped")
_MOST_UNWRITTEN = 100

Writing = Page | PrivateNote


@dataclass(frozen=True)
class Listed:
    name: str
    url: str
    opening: str = ""
    tags: tuple[str, ...] = ()
    picture: str = ""


@dataclass(frozen=True)
class Section:
    kind: str
    title: str
    pages: tuple[Listed, ...]


@dataclass(frozen=True)
class Contents:
    sections: tuple[Section, ...]
    # The characters and cards that pages link to.
    mentioned: tuple[Listed, ...]
    removed: tuple[Row, ...]


@dataclass(frozen=True)
class PageView:
    id: str
    kind: str
    name: str
    url: str
    readers: str
    html: SafeString
    secret_html: str
    pictures: tuple[tuple[PictureView, Tap | None], ...]
    quest: QuestView | None
    backlinks: tuple[Backlink, ...]
    # Links that lead nowhere for this viewer, each with the address to write its page at.
    unwritten: tuple[Listed, ...]
    show: Tap | None
    remove: Form | None
    restore: Tap | None

    @property
    def has_secrets(self) -> bool:
        return bool(self.secret_html) or any(picture.secret for picture, _ in self.pictures)


@dataclass(frozen=True)
class Editing:
    name: str = ""
    kind: str = "person"
    readers: str = "table"
    text: str = ""
    secret: str = ""
    version: str = ""


def contents(sight: Sight) -> Contents:
    rows: list[Writing] = sorted([*readable_pages(sight), *own_notes(sight)], key=_place)
    covers = {key: found[0].url for key, found in pictures_on(sight).items()}
    sections = (
        Section(kind, title, tuple(_listed(sight, r, covers) for r in rows if kind_of(r) == kind))
        for kind, title in _SECTIONS.items()
    )
    linked = all_backlinks(sight)
    mentioned = (
        Listed(thing.name, f"{sight.root}/journal/mentions/{thing.id}")
        for thing in names(sight).by_id.values()
        if thing.sort not in ("page", "note") and thing.id in linked
    )
    gone: list[Writing] = [*readable_pages(sight, removed=True), *own_notes(sight, removed=True)]
    removed = tuple(
        Row(row.id, row.name, controls=(_restore(row),))
        for row in sorted(_restorable(sight, gone), key=_place)
    )
    return Contents(
        tuple(section for section in sections if section.pages),
        tuple(mentioned),
        removed,
    )


def page_view(sight: Sight, key: str) -> PageView:
    """A removed page is still there for whoever could bring it back."""
    row = _removed(sight, key) or find(sight, key)
    page = row if isinstance(row, Page) and not row.removed else None
    referee, own = sight.member.referee, _may_remove(sight, row)
    pictures = pictures_on(sight, key)[key]
    hint = "It can be brought back from the foot of the journal."
    remove = Form("Remove", (), (tap(f"Remove {row.name}", "remove_page", page=key),), hint=hint)
    show = tap("Show to the table", "edit_page", page=key, readers="table")
    secret = ""
    if page and referee:
        secret = as_html(sight, page.secret, page.secret_links, private=True)
    return PageView(
        id=key,
        kind=kind_of(row),
        name=row.name,
        url=page_url(sight, key),
        readers=readers_of(row),
        html=as_html(sight, row.text, row.links, private=isinstance(row, PrivateNote)),
        secret_html=secret,
        pictures=tuple(
            (one, tap("Remove", "remove_page_picture", page=key, picture=one.id) if own else None)
            for one in pictures
        ),
        quest=quest_view(sight, page) if page and page.kind == Page.Kind.QUEST else None,
        backlinks=backlinks(sight, key),
        unwritten=() if referee else _unwritten(sight, row),
        show=show if page and page.hidden else None,
        remove=remove if own else None,
        restore=_restore(row) if row.removed else None,
    )


def editing(sight: Sight, key: str) -> Editing:
    row = find(sight, key)
    secret = ""
    if isinstance(row, Page) and sight.member.referee:
        secret = as_typed(sight, row.secret, row.secret_links, private=True)
    text = as_typed(sight, row.text, row.links, private=isinstance(row, PrivateNote))
    version = version_for(sight, row)
    return Editing(row.name, kind_of(row), readers_of(row), text, secret, version)


def last_change(sight: Sight, page: str) -> EntryView | None:
    """The viewer's newest entry, if it has just changed this page or ended a quest."""
    if (entry := just_made_by(sight.member)) is None:
        return None
    ours = entry.answer.get("page") == page or entry.command in quest_endings(sight)
    return entry_views(sight, [entry])[0] if ours else None


def note_called(sight: Sight, name: str) -> str | None:
    return own_notes(sight).filter(name=name).values_list("id", flat=True).first()


def _place(row: Writing) -> tuple[int, str, str]:
    quest = isinstance(row, Page) and row.kind == Page.Kind.QUEST and row.progress
    return _QUEST_ORDER.index(quest) if quest else 0, fold(row.name), row.id


def _listed(sight: Sight, row: Writing, covers: dict[str, str]) -> Listed:
    tags = []
    if isinstance(row, Page):
        tags += [row.get_progress_display()] if row.kind == Page.Kind.QUEST else []
        tags += ["Referee only"] if row.hidden else []
    start, private = opening_of(row.text, 1000), isinstance(row, PrivateNote)
    opening = cut(as_plain(sight, start, row.links, private=private), 0, 110)
    return Listed(row.name, page_url(sight, row.id), opening, tuple(tags), covers.get(row.id, ""))


def _unwritten(sight: Sight, row: Writing) -> tuple[Listed, ...]:
    """The same for a secret page as for none. A link under other words keeps its name to itself."""
    loose = {
        link.key: Listed(link.name, url_to_write(sight, link.name))
        for link in distinct_links(row.text)
        if not link.alias and names(sight).meant_by(link, row.links) is None
    }
    return tuple(loose.values())[:_MOST_UNWRITTEN]


def _removed(sight: Sight, key: str) -> Writing | None:
    for rows in (readable_pages, own_notes) if key.isalnum() else ():
        row = rows(sight, removed=True).filter(id=key).first()
        if row and _restorable(sight, [row]):
            return row
    return None


def _may_remove(sight: Sight, row: Writing) -> bool:
    return isinstance(row, PrivateNote) or sight.member.referee or row.by_id == sight.member.id


def _restorable(sight: Sight, gone: list[Writing]) -> list[Writing]:
    own = [row for row in gone if _may_remove(sight, row)]
    keys = [row.id for row in own]
    barred = pages_past_restoring(keys, grace_began())
    if not sight.member.referee:
        barred |= removed_by_referee(keys)
    return [row for row in own if row.id not in barred]


def _restore(row: Writing) -> Tap:
    return tap("Bring it back", "restore_page", page=row.id)
