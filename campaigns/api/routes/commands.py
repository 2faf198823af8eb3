"""Giving commands, and finding out which there are."""

from collections.abc import Mapping

from django.http import HttpRequest
from ninja import Router

from campaigns.api import schemas
from campaigns.api.command_schemas import ANY_COMMAND, describe_commands
from campaigns.api.requests import json_body, openapi_body, viewer_of
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for

router = Router(tags=["Commands"])


@router.post(
    "/campaigns/{campaign}/commands",
    response=schemas.Answer,
    openapi_extra=openapi_body(ANY_COMMAND),
)
def give_command(request: HttpRequest, campaign: str) -> Mapping[str, object]:
    """Give a command. Sent again with the same `key`, it returns its first answer."""
    receipt = execute_command(viewer_of(request, campaign).member, json_body(request))
    return answer_for(receipt.entry, receipt.member) if receipt.entry else {"entry": None}


@router.get("/campaigns/{campaign}/commands", response=list[schemas.CommandOnOffer])
def list_commands(request: HttpRequest, campaign: str) -> list[schemas.CommandOnOffer]:
    """Every command that this campaign's game takes, with the schema of its arguments."""
    return describe_commands(viewer_of(request, campaign).game.key)
