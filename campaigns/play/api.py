"""API routes for campaigns, characters, the table and the log.

A field that a response schema does not name is not sent.
"""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Query, Router, Status
from pydantic import Field

from campaigns.accounts.commands import membership
from campaigns.accounts.commands import membership as membership_commands
from campaigns.accounts.commands.membership import campaign_for_invite, empty_solo
from campaigns.accounts.selectors.campaigns import HomeLink, campaigns_of, solo_characters_of
from campaigns.api.pagination import Paging, add_next_link, paginate
from campaigns.api.requests import caller, json_body, openapi_body, viewer_of
from campaigns.api.schemas import Offer, ResponseSchema
from campaigns.api.widgets import as_json
from campaigns.engine.selectors.log import EntryView, log_page
from campaigns.engine.validation import validated
from campaigns.engine.viewer import Viewer
from campaigns.journal.api import Session
from campaigns.journal.selectors import sessions
from campaigns.play.selectors import api_values, characters, people
from rules.moves import Args, Id, Line, Name

campaigns_router = Router(tags=["Campaigns"], exclude_unset=True)
table_router = Router(tags=["The table"])
log_router = Router(tags=["The log"], exclude_unset=True)


class Place(ResponseSchema):
    id: str
    name: str
    game: str
    url: str
    referee: bool


class Member(ResponseSchema):
    id: str
    name: str
    role: Literal["referee", "player"]


class Me(ResponseSchema):
    member: str
    referee: bool
    plays: list[str]
    real_dice: bool
    rolls_for: str
    saved_rolls: list[str]
    saved_targets: list[int | None]
    recent_rolls: list[str]


class Campaign(ResponseSchema):
    id: str
    name: str
    game: str
    url: str
    solo: bool
    invite: str | None = Field(None, description="Sent only to a referee.")
    me: Me
    members: list[Member]
    sessions: list[Session]
    session: str | None = Field(description="The id of the session under way.")
    clock: int = Field(description="Game time in minutes since the campaign began.")
    options: dict[str, Any]


class Character(ResponseSchema):
    id: str
    name: str
    url: str
    status: Literal["alive", "dying", "dead", "retired"]
    sheet: dict[str, Any] = Field(description="Its fields are the game's own.")
    foe: bool
    gear: str
    player: str | None = Field(description="The id of the member who plays it.")


class Die(ResponseSchema):
    face: int | None
    sides: int
    look: str
    mark: str
    text: str


class Beat(ResponseSchema):
    text: str
    verdict: str
    tone: str
    dice: list[Die]
    secret: bool = Field(False, description="Sent only when true, and so only to a referee.")


class Entry(ResponseSchema):
    id: str
    command: str
    by: str
    mine: bool
    made_at: datetime
    about: list[str] = Field(description="The ids of the characters that it concerns.")
    audience: str
    text: str = Field(description="The sentences of its beats, joined.")
    beats: list[Beat]
    real_dice: bool
    undone: bool
    controls: list[Offer]


class NewSolo(Args):
    game: Id


class NewCampaign(NewSolo):
    name: Name


class Joining(Args):
    """`invite` is the code or the whole link. `name` is yours at this table."""

    invite: Line
    name: Name | None = None


@campaigns_router.get("/campaigns", response=list[Place])
def list_campaigns(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[HomeLink]:
    """The campaigns at whose tables you sit, by name."""
    found = [replace(p, url=reverse("table", args=[p.id])) for p in campaigns_of(caller(request))]
    return paginate(request, response, _by_name(found), paging)


@campaigns_router.post(
    "/campaigns", response={201: Campaign}, openapi_extra=openapi_body(NewCampaign)
)
def open_campaign(request: HttpRequest) -> Status[Campaign]:
    """Open a campaign, with you as its referee."""
    args = validated(NewCampaign, json_body(request))
    member = membership_commands.open_campaign(caller(request), name=args.name, game=args.game)
    return Status(201, campaign_response(viewer_of(request, member.campaign_id)))


@campaigns_router.post("/join", response=Campaign, openapi_extra=openapi_body(Joining))
def join(request: HttpRequest) -> Campaign:
    """Join a campaign as a player. Joining twice changes nothing."""
    args, account = validated(Joining, json_body(request)), caller(request)
    campaign = campaign_for_invite(request, args.invite)
    membership.join(campaign, account, name=args.name or account.name)
    return campaign_response(viewer_of(request, campaign.id))


@campaigns_router.get("/campaigns/{campaign}", response=Campaign)
def read_campaign(request: HttpRequest, campaign: str) -> Campaign:
    """A campaign, with its people, sessions, clock and options."""
    return campaign_response(viewer_of(request, campaign))


@campaigns_router.get("/solo", response=list[Place])
def list_solo_characters(
    request: HttpRequest, response: HttpResponse, paging: Query[Paging]
) -> list[HomeLink]:
    """Your characters that have no table yet. `bring_character` takes one's id."""
    return paginate(request, response, _by_name(solo_characters_of(caller(request))), paging)


@campaigns_router.post("/solo", response=Campaign, openapi_extra=openapi_body(NewSolo))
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
            **vars(api_values.campaign_facts(viewer)),
            **({"invite": invite.code} if invite else {}),
            "me": api_values.member_facts(viewer),
            "members": people.people(viewer),
            "sessions": sessions.sessions(viewer),
        }
    )


@table_router.get("/campaigns/{campaign}/characters", response=list[Character])
def list_characters(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[Paging]
) -> list[characters.CharacterFacts]:
    """The characters, past ones too. A referee also gets the foes."""
    return paginate(request, response, characters.all_facts(viewer_of(request, campaign)), paging)


@table_router.get("/campaigns/{campaign}/characters/{character}", response=Character)
def read_character(
    request: HttpRequest, campaign: str, character: str
) -> characters.CharacterFacts:
    """One character."""
    return characters.facts(viewer_of(request, campaign), character)


@table_router.get("/campaigns/{campaign}/characters/{character}/layout", response=Offer)
def read_layout(request: HttpRequest, campaign: str, character: str) -> Any:
    """All that a character's page shows, with its controls if you run the character."""
    viewer = viewer_of(request, campaign)
    return as_json(viewer.game.key, api_values.sheet(viewer, character))


@table_router.get("/campaigns/{campaign}/table", response=Offer)
def read_table(request: HttpRequest, campaign: str) -> Any:
    """The `evening`, the `board`, tiles for `characters` and `foes`, and `creation`."""
    viewer = viewer_of(request, campaign)
    return as_json(viewer.game.key, api_values.table(viewer))


class LogPaging(Paging):
    oldest_first: bool = False
    session: Annotated[str | None, Field(description="Only the session with this number.")] = None
    character: Annotated[str | None, Field(description="Only entries about this one.")] = None
    kind: Annotated[str | None, Field(description="rolls, changes, notes, cards or gold.")] = None


@log_router.get("/campaigns/{campaign}/log", response=list[Entry])
def read_log(
    request: HttpRequest, response: HttpResponse, campaign: str, paging: Query[LogPaging]
) -> list[Entry]:
    """The entries that you may read, newest first."""
    viewer = viewer_of(request, campaign)
    session = None if paging.session is None else sessions.session(viewer, paging.session).id
    page = log_page(
        viewer,
        past=paging.past,
        session=session,
        character=paging.character,
        kind=paging.kind,
        oldest_first=paging.oldest_first,
        size=paging.limit,
    )
    if page.more:
        add_next_link(request, response, past=page.more)
    return [_entry(viewer, view) for view in page.entries]


@log_router.get("/campaigns/{campaign}/log/{entry}", response=Entry)
def read_entry(request: HttpRequest, campaign: str, entry: str) -> Entry:
    """One entry, such as the one that a command has just answered with."""
    viewer = viewer_of(request, campaign)
    return _entry(viewer, api_values.entry(viewer, entry))


def _entry(viewer: Viewer, view: EntryView) -> Entry:
    entry = as_json(viewer.game.key, view)
    for beat in entry["beats"]:
        if not beat["secret"]:
            del beat["secret"]
    text = " ".join(beat.text for beat in view.beats)
    return Entry.model_validate({**entry, "text": text})
