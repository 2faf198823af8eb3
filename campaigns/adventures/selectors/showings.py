"""What the table has been shown, which everyone may read."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.adventures.models import Showing
from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.journal.markdown import fallback_html, to_html, to_plain_text
from rules.controls import Tap, tap
from rules.refusal import NotFound
from sheets.models import Picture

PAGE_SIZE = 30


@dataclass(frozen=True)
class ShowingView:
    id: str
    html: SafeString
    words: str
    # The address of its picture, if it is one.
    picture: str
    put_away: Tap | None


def showings_of(viewer: Viewer) -> QuerySet[Showing]:
    """Newest first."""
    rows = Showing.objects.filter(campaign=viewer.campaign_id, removed=False)
    return rows.order_by("-created_at", "id")


@once_per_viewer
def block_on_show(viewer: Viewer) -> str | None:
    return showings_of(viewer).filter(up=True).values_list("block", flat=True).first()


def on_show(viewer: Viewer, tv_key: str = "") -> ShowingView | None:
    row = showings_of(viewer).filter(up=True).first()
    return _view(viewer, row, tv_key) if row else None


def shown_so_far(
    viewer: Viewer, most: int = PAGE_SIZE, skipped: int = 0
) -> tuple[ShowingView, ...]:
    return tuple(_view(viewer, row) for row in showings_of(viewer)[skipped : skipped + most])


def _view(viewer: Viewer, row: Showing, tv_key: str = "") -> ShowingView:
    put_away = tap("Put away", "put_away") if viewer.referee else None
    if row.picture_id:
        route = ("tv_shown_picture", tv_key) if tv_key else ("shown_picture",)
        return ShowingView(row.id, SafeString(), row.text, viewer.url(*route, row.id), put_away)
    html = to_html(row.text) or fallback_html(row.text)
    return ShowingView(row.id, html, to_plain_text(row.text), "", put_away)


def shown_picture(viewer: Viewer, key: str) -> bytes:
    return _file(
        Picture.objects.filter(id__in=showings_of(viewer).filter(id=key).values("picture"))
    )


def deck_picture(viewer: Viewer, key: str) -> bytes:
    """A referee may see any of the campaign's."""
    viewer.hide_from_players()
    return _file(deck_pictures(viewer).filter(id=key))


def deck_pictures(viewer: Viewer) -> QuerySet[Picture]:
    return Picture.objects.filter(deck=viewer.state.campaign.deck_id, removed=False)


def _file(pictures: QuerySet[Picture]) -> bytes:
    if (webp := pictures.values_list("webp", flat=True).first()) is None:
        raise NotFound("There is no such picture.")
    return bytes(webp)
