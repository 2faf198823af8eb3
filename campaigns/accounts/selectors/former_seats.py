"""What somebody without a seat may know of a table: why they lost one, or that they have asked."""

from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.selectors.seats import dice_of
from campaigns.models import Account, Campaign, Change, Handover, Member, SeatRequest
from rules.log import Die


@dataclass(frozen=True)
class FormerSeat:
    campaign: str
    # As it was called when they left.
    name: str
    heading: str
    why: str
    advice: str
    at: datetime
    # The seat that they may ask for again, with no invite.
    member: str = ""

    @property
    def url(self) -> str:
        return reverse("seat", args=[self.campaign])


@dataclass(frozen=True)
class OwnRequest:
    name: str
    dice: tuple[Die, ...]
    refused: bool
    url: str


def own_requests(account: Account) -> dict[str, OwnRequest]:
    """By the id of the campaign."""
    found = SeatRequest.objects.filter(
        account=account,
        expires_at__gt=timezone.now(),
        member__removed=False,
        member__campaign__removed_at=None,
    )
    return {
        one.member.campaign_id: OwnRequest(
            one.member.name,
            dice_of(one),
            one.refused,
            reverse("seat", args=[one.member.campaign_id]),
        )
        for one in found.select_related("member")
    }


def former_seats(account: Account) -> dict[str, FormerSeat]:
    """By the id of the campaign, and the latest first. A founder's own deletions are not here."""
    members = list(account.memberships.select_related("campaign"))
    handovers = Handover.objects.filter(former=account).exclude(
        member__campaign__in=[member.campaign_id for member in members]
    )
    found = [
        *map(_moved, handovers.select_related("member__campaign").order_by("made_at")),
        *filter(None, map(_lost, members)),
    ]
    latest = {seat.campaign: seat for seat in found}
    return dict(sorted(latest.items(), key=lambda pair: pair[1].at, reverse=True))


def _lost(member: Member) -> FormerSeat | None:
    campaign = member.campaign
    if member.removed:
        removals = Change.objects.filter(row=member.id, field="removed").order_by("-id")
        at = removals.values_list("entry__made_at", flat=True).first() or member.created_at
        name = _name_at(campaign, at)
        why = f"A referee has removed you from {name}."
        advice = "If that was a mistake, they can undo it or send you the new invite."
        return FormerSeat(campaign.id, name, "You are no longer at this table", why, advice, at)
    if campaign.removed_at and not member.founder:
        why = f"The referee has deleted {campaign.name}."
        advice = "They can restore it for 30 days, and your seat would then be as you left it."
        heading = "This campaign is deleted"
        return FormerSeat(campaign.id, campaign.name, heading, why, advice, campaign.removed_at)
    return None


def _moved(handover: Handover) -> FormerSeat:
    member, notes = handover.member, handover.private_notes
    name = _name_at(member.campaign, handover.made_at)
    how = f"{handover.referee} let it in" if handover.referee else "It opened a referee’s link"
    why = f"Your seat in {name} has moved to another device. {how}."
    if notes:
        why += f" Your {'private note' if notes == 1 else f'{notes} private notes'} went with it."
    gone = member.removed or member.founder or member.campaign.removed_at
    may_ask = handover.may_ask_back and not gone
    advice = "If that device is yours, play on there."
    advice += " If not, ask for your seat back." if may_ask else " If not, tell your referee."
    return FormerSeat(
        campaign=member.campaign_id,
        name=name,
        heading="Your seat has moved",
        why=why,
        advice=advice,
        at=handover.made_at,
        member=member.id if may_ask else "",
    )


def _name_at(campaign: Campaign, at: datetime) -> str:
    later = Change.objects.filter(row=campaign.id, field="name", entry__made_at__gt=at)
    renaming = later.order_by("id").first()
    return str(renaming.images[0]) if renaming else campaign.name
