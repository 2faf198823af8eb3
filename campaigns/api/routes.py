"""The routes for commands and games. A route's docstring describes it in the OpenAPI document."""

from collections.abc import Mapping

from django.http import HttpRequest
from ninja import Router

from campaigns.api import schemas
from campaigns.api.command_schemas import ANY_COMMAND, describe_commands
from campaigns.api.requests import json_body, openapi_body, viewer_of
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for
from rules.game import AnyGame
from rules.games import all_games
from rules.refusal import NotFound

commands_router = Router(tags=["Commands"])
games_router = Router(tags=["Games"])


@commands_router.post(
    "/campaigns/{campaign}/commands",
    response=schemas.Answer,
    openapi_extra=openapi_body(ANY_COMMAND),
)
def give_command(request: HttpRequest, campaign: str) -> Mapping[str, object]:
    """Give a command. Sent again with the same `key`, it returns its first answer."""
    receipt = execute_command(viewer_of(request, campaign).member, json_body(request))
    return answer_for(receipt.entry, receipt.member) if receipt.entry else {"entry": None}


@commands_router.get("/campaigns/{campaign}/commands", response=list[schemas.CommandOnOffer])
def list_commands(request: HttpRequest, campaign: str) -> list[schemas.CommandOnOffer]:
    """Every command that this campaign's game takes, with the schema of its arguments."""
    return describe_commands(viewer_of(request, campaign).game.key)


@games_router.get("/games", response=list[schemas.Game])
def list_games(request: HttpRequest) -> list[AnyGame]:
    """Every game that a campaign can be opened for."""
    return list(all_games().values())


@games_router.get("/games/{game}", response=schemas.Rulebook)
def read_rules(request: HttpRequest, game: str) -> AnyGame:
    """A game's rules page."""
    if game not in all_games():
        raise NotFound("There is no such game.")
    return all_games()[game]
