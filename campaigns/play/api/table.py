"""What is on the table: characters and controls."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from campaigns.api import schemas
from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.widgets import as_json
from campaigns.play.api.schemas import Character
from campaigns.play.selectors import api_views, characters

router = Router(tags=["The table"])


@router.get("/campaigns/{campaign}/characters", response=list[Character])
def list_characters(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[characters.CharacterFacts]:
    """The characters, past ones too. A referee also gets the foes."""
    return paginate(request, response, characters.all_facts(viewer_of(request, campaign)), paging)


@router.get("/campaigns/{campaign}/characters/{character}", response=Character)
def read_character(
    request: HttpRequest, campaign: str, character: str
) -> characters.CharacterFacts:
    """One character."""
    return characters.facts(viewer_of(request, campaign), character)


@router.get("/campaigns/{campaign}/characters/{character}/layout", response=schemas.Offer)
def read_layout(request: HttpRequest, campaign: str, character: str) -> Any:
    """All that a character's page shows, with its controls if you run the character."""
    viewer = viewer_of(request, campaign)
    return as_json(viewer.game.key, api_views.sheet(viewer, character))


@router.get("/campaigns/{campaign}/table", response=schemas.Offer)
def read_table(request: HttpRequest, campaign: str) -> Any:
    """The `evening`, the `board`, tiles for `characters` and `foes`, and `creation`."""
    viewer = viewer_of(request, campaign)
    return as_json(viewer.game.key, api_views.table(viewer))
