"""What one person has on this server, for their home page."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from campaigns.models import Account
from campaigns.solo import solo_seats
from rules.games import all_games


@dataclass(frozen=True)
class Place:
    id: str
    name: str
    game: str
    game_name: str
    url: str
    referee: bool
    played_at: datetime


def campaigns_of(account: Account) -> list[Place]:
    members = account.memberships.filter(
        removed=False, campaign__solo=False, campaign__removed_at=None
    )
    return [
        Place(
            id=member.campaign.id,
            name=member.campaign.name,
            game=member.campaign.game,
            game_name=all_games()[member.campaign.game].name,
            url=reverse("resume", args=[member.campaign.id]),
            referee=member.referee,
            played_at=member.campaign.played_at,
        )
        for member in members.select_related("campaign").order_by("-campaign__played_at")
    ]


def solo_characters_of(account: Account) -> list[Place]:
    return [
        Place(
            id=seat.character.id,
            name=seat.character.name,
            game=seat.campaign.game,
            game_name=all_games()[seat.campaign.game].name,
            url=reverse("sheet", args=[seat.campaign.id, seat.character.id]),
            referee=False,
            played_at=seat.campaign.played_at,
        )
        for seat in solo_seats(account.id).order_by("-campaign__played_at")
    ]
