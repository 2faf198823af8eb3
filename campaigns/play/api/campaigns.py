"""Opening, joining and finding campaigns."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Query, Router, Status

from campaigns.accounts import invites
from campaigns.accounts.commands import campaigns, membership
from campaigns.accounts.commands.campaigns import empty_solo
from campaigns.accounts.selectors.campaigns import HomeLink, campaigns_of, solo_characters_of
from campaigns.api.pagination import Paging, paginate
from campaigns.api.requests import caller, json_body, openapi_body, viewer_of
from campaigns.engine.validation import validated
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.play.api import schemas
from campaigns.play.api.schemas import Campaign
from campaigns.play.selectors import api_views, people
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


@router.get("/campaigns", response=list[schemas.Place])
def list_campaigns(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[HomeLink]:
    """The campaigns at whose tables you sit, by name."""
    found = [replace(p, url=reverse("table", args=[p.id])) for p in campaigns_of(caller(request))]
    return paginate(request, response, _by_name(found), paging)


@router.post("/campaigns", response={201: Campaign}, openapi_extra=openapi_body(NewCampaign))
def open_campaign(request: HttpRequest) -> Status[Campaign]:
    """Open a campaign, with you as its referee."""
    args = validated(NewCampaign, json_body(request))
    member = campaigns.open_campaign(caller(request), name=args.name, game=args.game)
    return Status(201, campaign_response(viewer_of(request, member.campaign_id)))


@router.post("/join", response=Campaign, openapi_extra=openapi_body(Joining))
def join(request: HttpRequest) -> Campaign:
    """Join a campaign as a player. Joining twice changes nothing."""
    args, account = validated(Joining, json_body(request)), caller(request)
    campaign = invites.campaign_for(request, args.invite)
    membership.join(campaign, account, name=args.name or account.name)
    return campaign_response(viewer_of(request, campaign.id))


@router.get("/campaigns/{campaign}", response=Campaign)
def read_campaign(request: HttpRequest, campaign: str) -> Campaign:
    """A campaign, with its people, sessions, clock and options."""
    return campaign_response(viewer_of(request, campaign))


@router.get("/solo", response=list[schemas.Place])
def list_solo_characters(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[HomeLink]:
    """Your characters that have no table yet. `bring_character` takes one's id."""
    return paginate(request, response, _by_name(solo_characters_of(caller(request))), paging)


@router.post("/solo", response=Campaign, openapi_extra=openapi_body(NewSolo))
def open_solo(request: HttpRequest) -> Campaign:
    """Get a private campaign in which to make a character without a table."""
    member = empty_solo(caller(request), validated(NewSolo, json_body(request)).game)
    return campaign_response(viewer_of(request, member.campaign_id))


def _by_name(links: list[HomeLink]) -> list[HomeLink]:
    """Not by when each was last played, which a secret entry would change."""
    return sorted(links, key=lambda link: (link.name.casefold(), link.id))


def campaign_response(viewer: Viewer) -> Campaign:
    invite = people.invite(viewer)
    return Campaign.model_validate(
        {
            **vars(api_views.campaign_facts(viewer)),
            **({"invite": invite.code} if invite else {}),
            "me": api_views.member_facts(viewer),
            "members": people.people(viewer).people,
            "sessions": sessions.sessions(viewer),
        }
    )
