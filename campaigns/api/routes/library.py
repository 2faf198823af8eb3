"""Reading the library. Commands change it."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router, Schema

from campaigns.api import shapes
from campaigns.api.asking import seated
from campaigns.api.paging import Paging, one_page
from campaigns.projection import random_tables, shelf_facts
from campaigns.projection.shelf_facts import ShelfFacts, ThingFacts
from rules.random_tables.table import RandomTable

router = Router(tags=["The library"])


@router.get("/campaigns/{campaign}/library", response=list[shapes.Shelf])
def list_shelves(request: HttpRequest, campaign: str) -> list[ShelfFacts]:
    """The shelves that you may read."""
    return shelf_facts.shelves(seated(request, campaign))


@router.get("/campaigns/{campaign}/library/{shelf}", response=list[shapes.Thing])
def read_shelf(
    request: HttpRequest, response: HttpResponse, campaign: str, shelf: str, paging: Query[Paging]
) -> list[ThingFacts]:
    """What is on one shelf, by name."""
    return one_page(request, response, shelf_facts.things(seated(request, campaign), shelf), paging)


@router.get("/campaigns/{campaign}/proposals", response=list[shapes.Thing])
def list_proposals(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[ThingFacts]:
    """What waits to be accepted into the library. A player gets only their own."""
    return one_page(request, response, shelf_facts.proposals(seated(request, campaign)), paging)


class KeptTable(Schema):
    id: str
    table: RandomTable


@router.get("/campaigns/{campaign}/tables", response=list[KeptTable])
def list_tables(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[KeptTable]:
    """The random tables, which only a referee may read. `roll_table` takes the id."""
    tables = random_tables.all_tables(seated(request, campaign)).items()
    return one_page(request, response, [KeptTable(id=i, table=t) for i, t in tables], paging)
