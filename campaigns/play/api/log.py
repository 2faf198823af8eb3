"""Reading the log."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaigns.api.pagination import Paging, add_next_link
from campaigns.api.requests import viewer_of
from campaigns.api.widgets import as_json
from campaigns.engine.selectors.log import EntryView, log_page
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.play.api.schemas import Entry
from campaigns.play.selectors import api_views

router = Router(tags=["The log"], exclude_unset=True)


class LogPaging(Paging):
    oldest_first: bool = False
    session: Annotated[str | None, Field(description="Only the session with this number.")] = None
    character: Annotated[str | None, Field(description="Only entries about this one.")] = None
    kind: Annotated[str | None, Field(description="rolls, changes, notes, cards or gold.")] = None


@router.get("/campaigns/{campaign}/log", response=list[Entry])
def read_log(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[LogPaging]
) -> list[Entry]:
    """The entries that you may read, newest first."""
    viewer = viewer_of(request, campaign)
    session = None if paging.session is None else sessions.session(viewer, paging.session).id
    page = log_page(
        viewer,
        past=paging.past,
        session=session,
        character=paging.character,
        kind=paging.kind,
        oldest_first=paging.oldest_first,
        size=paging.limit,
    )
    if page.more:
        add_next_link(request, response, past=page.more)
    return [_entry(viewer, view) for view in page.entries]


@router.get("/campaigns/{campaign}/log/{entry}", response=Entry)
def read_entry(request: HttpRequest, campaign: str, entry: str) -> Entry:
    """One entry, such as the one that a command has just answered with."""
    viewer = viewer_of(request, campaign)
    return _entry(viewer, api_views.entry(viewer, entry))


def _entry(viewer: Viewer, view: EntryView) -> Entry:
    entry = as_json(viewer.game.key, view)
    for beat in entry["beats"]:
        if not beat["secret"]:
            del beat["secret"]
    text = " ".join(beat.text for beat in view.beats)
    return Entry.model_validate({**entry, "text": text})
