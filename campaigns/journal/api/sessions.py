"""Sessions and their recaps in the API."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Router

from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.journal.selectors import sessions


class Session(ResponseSchema):
    id: str
    number: int
    title: str
    started_at: datetime
    ended_at: datetime | None
    days: str
    url: str


class Recap(ResponseSchema):
    session: Session
    attendance: list[str]
    markdown: str


router = Router(tags=["The log"], exclude_unset=True)


@router.get("/campaigns/{campaign}/sessions/{number}", response=Recap)
def read_session(request: HttpRequest, campaign: str, number: str) -> sessions.Recap:
    """A session, who was there, and its recap once that is published."""
    return sessions.recap(viewer_of(request, campaign), number)
