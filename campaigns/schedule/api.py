"""The dates of the next session in the API."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.schedule.selectors import date_views

router = Router(tags=["The table"])


class SessionDate(ResponseSchema):
    id: str
    starts_at: datetime
    ends_at: datetime
    place: str
    settled: bool = Field(description="False while it is one of several proposals.")
    answers: dict[str, list[str]] = Field(description="The names under yes, maybe and no.")


@router.get("/campaigns/{campaign}/dates", response=list[SessionDate])
def list_dates(request: HttpRequest, campaign: str) -> list[dict[str, object]]:
    """The next session's date, or those that are proposed, soonest first."""
    return [
        vars(date) | {"answers": {one.label.lower(): one.names for one in date.answers}}
        for date in date_views(viewer_of(request, campaign))
    ]
