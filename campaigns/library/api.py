"""Reading the library through the API. Commands change it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema
from pydantic import Field

from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.engine.viewer import Viewer
from campaigns.library.selectors.random_tables import all_tables
from campaigns.library.selectors.shelves import proposals, visible_data
from campaigns.library.shelves import find_shelf, shelves_for, thing_version
from campaigns.live.forms.descriptions import describer_for
from rules import shelves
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
def list_shelves(request: HttpRequest, campaign: str) -> list[Shelf]:
    """The shelves that you may read."""
    viewer = viewer_of(request, campaign)
    table = viewer.table
    return [
        Shelf(key=s.key, name=s.label, count=len(table.shelf(s)), takes_proposals=s.proposals)
        for s in shelves_for(viewer.game, viewer.member)
    ]


@router.get("/campaigns/{campaign}/library/{shelf}", response=list[Thing])
def read_shelf(
    request: HttpRequest, response: HttpResponse, campaign: str, shelf: str, paging: Query[Paging]
) -> list[Thing]:
    """What is on one shelf, by name."""
    viewer = viewer_of(request, campaign)
    found = find_shelf(viewer.game, viewer.member, shelf)
    things = [_thing(viewer, found, key, one) for key, one in viewer.table.shelf(found).items()]
    return paginate(request, response, things, paging)


@router.get("/campaigns/{campaign}/proposals", response=list[Thing])
def list_proposals(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[Thing]:
    """What waits to be accepted into the library. A player gets only their own."""
    viewer = viewer_of(request, campaign)
    return paginate(request, response, [_thing(viewer, *one) for one in proposals(viewer)], paging)


def _thing(
    viewer: Viewer, shelf: shelves.Shelf[Any], key: str, thing: object, proposer: str | None = None
) -> Thing:
    listed = describer_for(viewer).listed(shelf, key, thing)
    return Thing(
        id=key,
        shelf=shelf.key,
        name=listed.name,
        summary=listed.summary,
        data=visible_data(viewer, shelf.codec, thing),
        version=thing_version(shelf, thing),
        proposed_by=proposer,
    )


class KeptTable(Schema):
    id: str
    table: RandomTable


@router.get("/campaigns/{campaign}/tables", response=list[KeptTable])
def list_tables(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[KeptTable]:
    """The random tables, which only a referee may read. `roll_table` takes the id."""
    tables = all_tables(viewer_of(request, campaign)).items()
    return paginate(request, response, [KeptTable(id=i, table=t) for i, t in tables], paging)
