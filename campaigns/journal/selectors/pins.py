"""The pages that are pinned to the referee's stage."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import PictureView, pictures_on, readable_pages
from campaigns.journal.selectors.text import as_html
from campaigns.models import Page
from rules.controls import Control, Form, Tap, primary, tap
from rules.inputs import one_of

MAX_PINNED = 12
_MAX_CHOICES = 200


@dataclass(frozen=True)
class PinnedPage:
    id: str
    name: str
    html: SafeString
    secret_html: SafeString
    pictures: tuple[PictureView, ...]
    controls: tuple[Tap, ...]


@dataclass(frozen=True)
class Stage:
    pages: tuple[PinnedPage, ...]
    # A fight needs the room, so each page is only its name.
    folded: bool
    pin: Form | None


def pinned_rows(viewer: Viewer) -> QuerySet[Page]:
    return readable_pages(viewer).filter(pinned=True)


def page_controls(viewer: Viewer, page: Page) -> tuple[Tap, ...]:
    if not viewer.referee:
        return ()
    label = "Unpin" if page.pinned else "Pin to Run"
    pin = tap(label, "pin_page", page=page.id, pinned=not page.pinned)
    show = tap("Show to the table", "edit_page", page=page.id, readers="table")
    return (pin, show) if page.hidden else (pin,)


def search_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    page = readable_pages(viewer).filter(id=key).first() if viewer.referee else None
    return page_controls(viewer, page) if page else ()


def stage(viewer: Viewer, *, folded: bool) -> Stage:
    viewer.refuse_players()
    pages = tuple(
        PinnedPage(
            page.id,
            page.name,
            as_html(viewer, page.text, page.links),
            as_html(viewer, page.secret, page.secret_links, private=True),
            tuple(pictures_on(viewer, page.id)[page.id]),
            page_controls(viewer, page),
        )
        for page in pinned_rows(viewer).order_by("name", "id")
    )
    return Stage(pages, folded, None if folded else _pin_form(viewer))


def _pin_form(viewer: Viewer) -> Form | None:
    newest = readable_pages(viewer).filter(pinned=False).order_by("-created_at", "id")
    found = sorted(newest.values_list("id", "name")[:_MAX_CHOICES], key=lambda p: p[1].casefold())
    if not found:
        return None
    hint = "These are the newest. Search finds the rest." if len(found) == _MAX_CHOICES else ""
    pin = primary(tap("Pin it", "pin_page"))
    return Form("Pin a page", (one_of("page", "Page", found),), (pin,), hint=hint)
