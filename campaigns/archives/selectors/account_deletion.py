"""What deleting an account would do, for its owner to read first."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.accounts.selectors.campaigns import solo_characters_of
from campaigns.archives.commands.account_deletion import heir_of
from campaigns.models import Account


@dataclass(frozen=True)
class AffectedCampaign:
    name: str
    # Where to take a copy first.
    url: str
    heir: str = ""


@dataclass(frozen=True)
class DeletionPreview:
    lost: tuple[AffectedCampaign, ...]
    handed_on: tuple[AffectedCampaign, ...]
    left: tuple[AffectedCampaign, ...]


def deletion_preview(account: Account) -> DeletionPreview:
    lost, handed_on, left = [], [], []
    members = account.memberships.filter(
        removed=False, campaign__solo=False, campaign__removed_at=None
    )
    for member in members.select_related("campaign").order_by("campaign__name"):
        name, url = member.campaign.name, reverse("keeping", args=[member.campaign_id])
        if not member.founder:
            left.append(AffectedCampaign(name, url))
        elif heir := heir_of(member):
            handed_on.append(AffectedCampaign(name, url, heir.name))
        else:
            lost.append(AffectedCampaign(name, url))
    lost += [AffectedCampaign(link.name, link.url) for link in solo_characters_of(account)]
    return DeletionPreview(tuple(lost), tuple(handed_on), tuple(left))
