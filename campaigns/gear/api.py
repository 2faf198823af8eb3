"""A character's gear in the API."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.gear.selectors import GearFacts, gear_facts

router = Router(tags=["The table"])


class Gear(ResponseSchema):
    id: str
    name: str
    count: int
    weight: float = Field(description="Of each one, in pounds. 0 where none is known.")
    gold: float = Field(description="What each one is worth. 0 where that is not known.")
    note: str


@router.get("/campaigns/{campaign}/characters/{character}/inventory", response=list[Gear])
def list_gear(
    request: HttpRequest,
    response: HttpResponse,
    campaign: str,
    character: str,
    paging: Query[Paging],
) -> list[GearFacts]:
    """A character's plain gear. Cards are under `/cards`."""
    return paginate(request, response, gear_facts(viewer_of(request, campaign), character), paging)
