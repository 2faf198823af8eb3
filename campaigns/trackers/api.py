"""The trackers in the API."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.trackers.selectors import TrackerView, tracker_views

router = Router(tags=["The table"])


class Tracker(ResponseSchema):
    id: str
    name: str
    kind: str
    length: int = Field(description="In segments for a clock, and otherwise in minutes.")
    left: int = Field(description="For a repeat, until the next time.")
    due: bool
    secret: bool
    running: bool
    note: str = Field(description="A player gets it only while the tracker is due.")


@router.get("/campaigns/{campaign}/trackers", response=list[Tracker])
def list_trackers(request: HttpRequest, campaign: str) -> list[TrackerView]:
    """The trackers that you may see, oldest first."""
    return list(tracker_views(viewer_of(request, campaign)))
