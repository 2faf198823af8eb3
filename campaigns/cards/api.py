"""The cards in the API."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.api.widgets import as_json
from campaigns.cards.selectors import cards


class CardProperty(ResponseSchema):
    id: str = Field(description="What `reveal_on_card` takes. Empty for a player.")
    name: str
    text: str
    numbers: str = Field(description="What it does, in the game's own terms.")
    false: bool = Field(description="You know it to be a lie.")
    tags: list[str]


class Card(ResponseSchema):
    id: str
    kind: str
    name: str
    text: str
    secret: str | None = Field(None, description="Sent only to a referee.")
    holder: str | None = Field(description="The id of the character who holds it.")
    place: str = Field(description="Where it lies without a holder: deck, loot, stash or shop.")
    gold: int
    weight: float
    charges: int | None
    true_name: str = Field(description="Empty until you know it.")
    properties: list[CardProperty]
    url: str


router = Router(tags=["The table"])


@router.get("/campaigns/{campaign}/cards", response=list[Card], exclude_unset=True)
def list_cards(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> Any:
    """The whole deck for a referee, and for a player the faces of the cards that they hold."""
    viewer = viewer_of(request, campaign)
    page = paginate(request, response, cards.visible_cards(viewer), paging)
    return as_json(viewer.game.key, [replace(card, controls=()) for card in page])
