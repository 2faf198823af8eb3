"""Reading the library through the API. Commands change it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.library.selectors import random_tables, shelf_data
from campaigns.library.selectors.shelf_data import ShelfFacts, ThingFacts
from rules.random_tables.table import RandomTable


class Shelf(ResponseSchema):
    key: str
    name: str
    count: int
    takes_proposals: bool


class Thing(ResponseSchema):
    id: str
    shelf: str
    name: str
    summary: str
    data: dict[str, Any]
    version: str = Field(description="Send it with an edit, to be refused if another came first.")
    proposed_by: str | None


router = Router(tags=["The library"])


@router.get("/campaigns/{campaign}/library", response=list[Shelf])
def list_shelves(request: HttpRequest, campaign: str) -> list[ShelfFacts]:
    """The shelves that you may read."""
    return shelf_data.shelves(viewer_of(request, campaign))


@router.get("/campaigns/{campaign}/library/{shelf}", response=list[Thing])
def read_shelf(
    request: HttpRequest, response: HttpResponse, campaign: str, shelf: str, paging: Query[Paging]
) -> list[ThingFacts]:
    """What is on one shelf, by name."""
    return paginate(
        request, response, shelf_data.things(viewer_of(request, campaign), shelf), paging
    )


@router.get("/campaigns/{campaign}/proposals", response=list[Thing])
def list_proposals(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[ThingFacts]:
    """What waits to be accepted into the library. A player gets only their own."""
    return paginate(request, response, shelf_data.proposals(viewer_of(request, campaign)), paging)


class KeptTable(Schema):
    id: str
    table: RandomTable


@router.get("/campaigns/{campaign}/tables", response=list[KeptTable])
def list_tables(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[KeptTable]:
    """The random tables, which only a referee may read. `roll_table` takes the id."""
    tables = random_tables.all_tables(viewer_of(request, campaign)).items()
    return paginate(request, response, [KeptTable(id=i, table=t) for i, t in tables], paging)
