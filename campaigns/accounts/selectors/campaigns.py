"""One account's campaigns and solo characters, for its home page."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.engine.history import GRACE_PERIOD, grace_cutoff
from campaigns.models import Account, Campaign, Entry, Seat
from rules.games import all_games
from sheets.models import Character


@dataclass(frozen=True)
class HomeLink:
    id: str
    name: str
    game: str
    game_name: str
    url: str
    referee: bool
    played_at: datetime


def campaigns_of(account: Account) -> list[HomeLink]:
    members = account.memberships.filter(
        removed=False, campaign__solo=False, campaign__removed_at=None
    )
    return [
        _link(one.campaign, one.campaign, reverse("resume", args=[one.campaign_id]), one.referee)
        for one in members.select_related("campaign").order_by("-campaign__played_at")
    ]


def solo_characters_of(account: Account) -> list[HomeLink]:
    return [
        _link(s.character, s.campaign, reverse("sheet", args=[s.campaign_id, s.character_id]))
        for s in solo_seats(account.id).order_by("-campaign__played_at")
    ]


def _link(to: Campaign | Character, within: Campaign, url: str, referee: bool = False) -> HomeLink:
    game_name = all_games()[within.game].name
    return HomeLink(to.id, to.name, within.game, game_name, url, referee, within.played_at)


def deleted_by(account: Account) -> QuerySet[Campaign]:
    founded = account.memberships.filter(founder=True).values("campaign")
    return Campaign.objects.filter(id__in=founded, removed_at__gt=grace_cutoff())


@dataclass(frozen=True)
class DeletedCampaign:
    id: str
    name: str
    until: datetime


def deleted_campaigns(account: Account) -> list[DeletedCampaign]:
    found = deleted_by(account).order_by("-removed_at").values_list("id", "name", "removed_at")
    return [DeletedCampaign(key, name, at + GRACE_PERIOD) for key, name, at in found if at]


def deleted_solo_characters(account: Account) -> list[tuple[str, str]]:
    """Each one's name and where to restore it. Nothing else leads to its campaign any more."""
    removals = Entry.objects.filter(
        member__in=account.memberships.filter(campaign__solo=True, campaign__removed_at=None),
        command="remove_character",
        made_at__gt=grace_cutoff(),
        character__removed=True,
    )
    found = removals.order_by("-made_at").values_list("character__name", "campaign")
    return [(name, reverse("settings", args=[key])) for name, key in dict.fromkeys(found)]


def brought_by(account: str) -> Q:
    """Seats that this person still holds. If they lose one, they have the solo original again."""
    held = Q(member__account=account, member__removed=False, character__removed=False)
    return held & Q(campaign__removed_at=None)


def solo_seats(account: str) -> QuerySet[Seat]:
    """Characters made without a table. Each has a campaign of its own, for one write path."""
    at_a_table = Seat.objects.filter(brought_by(account), came_from=OuterRef("character"))
    return Seat.objects.filter(
        ~Exists(at_a_table),
        campaign__solo=True,
        campaign__removed_at=None,
        member__account=account,
        character__removed=False,
    ).select_related("character", "campaign")
