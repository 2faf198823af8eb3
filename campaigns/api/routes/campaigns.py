"""Opening, joining and finding campaigns."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Query, Router, Status

from campaigns import opening
from campaigns.accounts import invites
from campaigns.api import shapes
from campaigns.api.asking import caller, seated, sent, takes
from campaigns.api.paging import Paging, one_page
from campaigns.gate.arguments import checked
from campaigns.projection import people, scripts, sessions
from campaigns.projection.home import Place, campaigns_of, solo_characters_of
from campaigns.projection.sight import Sight
from campaigns.solo import empty_solo
from rules.moves import Args, Id, Line, Name

router = Router(tags=["Campaigns"], exclude_unset=True)


class NewSolo(Args):
    game: Id


class NewCampaign(NewSolo):
    name: Name


class Joining(Args):
    """`invite` is the code or the whole link. `name` is yours at this table."""

    invite: Line
    name: Name | None = None


@router.get("/campaigns", response=list[shapes.Place])
def list_campaigns(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[Place]:
    """The campaigns at whose tables you sit, by name."""
    found = [replace(p, url=reverse("table", args=[p.id])) for p in campaigns_of(caller(request))]
    return one_page(request, response, _by_name(found), paging)


@router.post("/campaigns", response={201: shapes.Campaign}, openapi_extra=takes(NewCampaign))
def open_campaign(request: HttpRequest) -> Status[shapes.Campaign]:
    """Open a campaign, with you as its referee."""
    args = checked(NewCampaign, sent(request))
    member = opening.open_campaign(caller(request), name=args.name, game=args.game)
    return Status(201, described(seated(request, member.campaign_id)))


@router.post("/join", response=shapes.Campaign, openapi_extra=takes(Joining))
def join(request: HttpRequest) -> shapes.Campaign:
    """Join a campaign as a player. Joining twice changes nothing."""
    args, account = checked(Joining, sent(request)), caller(request)
    campaign = invites.campaign_for(request, args.invite)
    opening.join(campaign, account, name=args.name or account.name)
    return described(seated(request, campaign.id))


@router.get("/campaigns/{campaign}", response=shapes.Campaign)
def read_campaign(request: HttpRequest, campaign: str) -> shapes.Campaign:
    """A campaign, with its people, sessions, clock and options."""
    return described(seated(request, campaign))


@router.get("/solo", response=list[shapes.Place])
def list_solo_characters(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[Place]:
    """Your characters that have no table yet. `bring_character` takes one's id."""
    return one_page(request, response, _by_name(solo_characters_of(caller(request))), paging)


@router.post("/solo", response=shapes.Campaign, openapi_extra=takes(NewSolo))
def open_solo(request: HttpRequest) -> shapes.Campaign:
    """Get a private campaign in which to make a character without a table."""
    member = empty_solo(caller(request), checked(NewSolo, sent(request)).game)
    return described(seated(request, member.campaign_id))


def _by_name(places: list[Place]) -> list[Place]:
    """Not by when each was last played, which a secret entry would change."""
    return sorted(places, key=lambda place: (place.name.casefold(), place.id))


def described(sight: Sight) -> shapes.Campaign:
    invite = people.invite(sight)
    return shapes.Campaign.model_validate(
        {
            **vars(scripts.campaign_facts(sight)),
            **({"invite": invite.code} if invite else {}),
            "me": scripts.habits(sight),
            "members": people.people(sight).people,
            "sessions": sessions.sessions(sight),
        }
    )
