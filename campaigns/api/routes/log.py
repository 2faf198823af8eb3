"""Reading the log."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaigns.api import shapes
from campaigns.api.asking import seated
from campaigns.api.offers import as_json
from campaigns.api.paging import Paging, link_onward
from campaigns.projection import scripts, sessions
from campaigns.projection.log import EntryView, log_page
from campaigns.projection.sight import Sight

router = Router(tags=["The log"], exclude_unset=True)


class LogPaging(Paging):
    oldest_first: bool = False
    session: Annotated[str | None, Field(description="Only the session with this number.")] = None
    character: Annotated[str | None, Field(description="Only entries about this one.")] = None
    kind: Annotated[str | None, Field(description="rolls, changes, notes, cards or gold.")] = None


@router.get("/campaigns/{campaign}/log", response=list[shapes.Entry])
def read_log(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[LogPaging]
) -> list[shapes.Entry]:
    """The entries that you may read, newest first."""
    sight = seated(request, campaign)
    session = None if paging.session is None else sessions.session(sight, paging.session).id
    page = log_page(
        sight,
        past=paging.past,
        session=session,
        character=paging.character,
        kind=paging.kind,
        oldest_first=paging.oldest_first,
        size=paging.limit,
    )
    if page.more:
        link_onward(request, response, past=page.more)
    return [_entry(sight, view) for view in page.entries]


@router.get("/campaigns/{campaign}/sessions/{number}", response=shapes.Recap)
def read_session(request: HttpRequest, campaign: str, number: str) -> sessions.Recap:
    """A session, who was there, and its recap once that is published."""
    return sessions.recap(seated(request, campaign), number)


@router.get("/campaigns/{campaign}/log/{entry}", response=shapes.Entry)
def read_entry(request: HttpRequest, campaign: str, entry: str) -> shapes.Entry:
    """One entry, such as the one that a command has just answered with."""
    sight = seated(request, campaign)
    return _entry(sight, scripts.entry(sight, entry))


def _entry(sight: Sight, view: EntryView) -> shapes.Entry:
    entry = as_json(sight.game.key, view)
    for beat in entry["beats"]:
        if not beat["secret"]:
            del beat["secret"]
    text = " ".join(beat.text for beat in view.beats)
    return shapes.Entry.model_validate({**entry, "text": text})
