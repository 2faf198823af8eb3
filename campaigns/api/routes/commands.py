"""Giving commands, and finding out which there are."""

from collections.abc import Mapping

from django.http import HttpRequest
from ninja import Router

from campaigns.api import shapes
from campaigns.api.asking import seated, sent, takes
from campaigns.api.orders import ANY_ORDER, described
from campaigns.gate.gate import perform
from campaigns.projection.log import answer_for

router = Router(tags=["Commands"])


@router.post(
    "/campaigns/{campaign}/commands", response=shapes.Answer, openapi_extra=takes(ANY_ORDER)
)
def give_command(request: HttpRequest, campaign: str) -> Mapping[str, object]:
    """Give a command. Sent again with the same `key`, it returns its first answer."""
    receipt = perform(seated(request, campaign).member, sent(request))
    return answer_for(receipt.entry, receipt.member) if receipt.entry else {"entry": None}


@router.get("/campaigns/{campaign}/commands", response=list[shapes.CommandOnOffer])
def list_commands(request: HttpRequest, campaign: str) -> list[shapes.CommandOnOffer]:
    """Every command that this campaign's game takes, with the schema of its arguments."""
    return described(seated(request, campaign).game.key)
