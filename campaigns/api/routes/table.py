"""What is on the table: characters, cards and controls."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from campaigns.api import shapes
from campaigns.api.asking import seated
from campaigns.api.offers import as_json
from campaigns.api.paging import Paging, one_page
from campaigns.projection import cards, characters, scripts

router = Router(tags=["The table"])


@router.get("/campaigns/{campaign}/characters", response=list[shapes.Character])
def list_characters(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[characters.CharacterFacts]:
    """The characters, past ones too. A referee also gets the foes."""
    return one_page(request, response, characters.all_facts(seated(request, campaign)), paging)


@router.get("/campaigns/{campaign}/characters/{character}", response=shapes.Character)
def read_character(
    request: HttpRequest, campaign: str, character: str
) -> characters.CharacterFacts:
    """One character."""
    return characters.facts(seated(request, campaign), character)


@router.get("/campaigns/{campaign}/characters/{character}/layout", response=shapes.Offer)
def read_layout(request: HttpRequest, campaign: str, character: str) -> Any:
    """All that a character's page shows, with its controls if you run the character."""
    sight = seated(request, campaign)
    return as_json(sight.game.key, scripts.sheet(sight, character))


@router.get("/campaigns/{campaign}/table", response=shapes.Offer)
def read_table(request: HttpRequest, campaign: str) -> Any:
    """The `evening`, the `board`, tiles for `characters` and `foes`, and `creation`."""
    sight = seated(request, campaign)
    return as_json(sight.game.key, scripts.table(sight))


@router.get("/campaigns/{campaign}/cards", response=list[shapes.Card], exclude_unset=True)
def list_cards(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> Any:
    """The whole deck for a referee, and for a player the faces of the cards that they hold."""
    sight = seated(request, campaign)
    page = one_page(request, response, cards.visible_cards(sight), paging)
    return as_json(sight.game.key, [replace(card, controls=()) for card in page])
