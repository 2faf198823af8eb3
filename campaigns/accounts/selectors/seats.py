"""Seats to ask for, requests that wait for a referee, and why somebody has lost a seat."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Account, Campaign, Change, Handover, Member, SeatRequest
from campaigns.models.search_terms import fold
from rules.controls import Tap, primary, tap
from rules.log import Die
from rules.words import listed


@dataclass(frozen=True)
class SeatView:
    member: str
    name: str
    characters: tuple[str, ...]
    referee: bool

    @property
    def role(self) -> str:
        """Follows "the Mira who"."""
        if self.referee:
            return "is a co-referee"
        return f"plays {listed(self.characters, 'and')}" if self.characters else "joined earlier"

    def goes_by(self, name: str) -> bool:
        return fold(name) in map(fold, (self.name, *self.characters))


@dataclass(frozen=True)
class RequestView:
    id: str
    seat: SeatView
    dice: tuple[Die, ...]
    # Somebody else asks for the same seat.
    contested: bool
    # What the asker is called at the table now, if they have joined it a second time.
    seated_as: str
    grant: Tap
    refuse: Tap


@dataclass(frozen=True)
class Requests:
    waiting: tuple[RequestView, ...]
    grant_all: Tap | None
    refuse_all: Tap | None


def may_give_up(state: State, own: Member, wanted: Member) -> bool:
    """Whether `own` can be the same person's second place, rather than somebody else's only one."""
    if own.removed:
        return True
    plays = any(s.member_id == own.id and not s.character.removed for s in state.seats.values())
    return not own.referee and (fold(own.name) == fold(wanted.name) or not plays)


def seats_to_ask_for(campaign: Campaign, own: Member | None) -> list[SeatView]:
    """As any player knows them, for whoever holds the invite."""
    viewer = public_viewer(State(campaign))
    others = (member for member in viewer.members if not member.founder and member != own)
    return [_seat(viewer, m) for m in others if own is None or may_give_up(viewer.state, own, m)]


def waiting_in(campaign: str) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(
        member__campaign=campaign,
        member__removed=False,
        member__founder=False,
        refused=False,
        expires_at__gt=timezone.now(),
    ).order_by("expires_at")


def seat_requests(viewer: Viewer) -> Requests | None:
    if not viewer.referee:
        return None
    state, waiting_here = viewer.state, partial(waiting_in, viewer.campaign_id)
    # Time can only end requests, so a table that has none makes no query until the next is made.
    asked = (state.stamp(SeatRequest), *(member.removed for member in state.members.values()))
    if not state.keep(SeatRequest, asked, lambda: waiting_here().exists()):
        return None
    found = list(waiting_here().exclude(member=viewer.member))
    if not found:
        return None
    askers = Counter(request.member_id for request in found)
    waiting = tuple(_request(viewer, one, contested=askers[one.member_id] > 1) for one in found)
    every = tuple(one.id for one in waiting)
    # A co-referee reads every secret, so that seat takes a tap of its own.
    plain = tuple(one.id for one in waiting if not (one.contested or one.seat.referee))
    label = f"Let all {len(plain)} in" if plain == every else f"Let the {len(plain)} unmarked in"
    return Requests(
        waiting,
        primary(tap(label, "grant_seats", requests=plain)) if len(plain) > 1 else None,
        tap("Refuse all", "refuse_seats", requests=every) if len(every) > 1 else None,
    )


def dice_of(request: SeatRequest) -> tuple[Die, ...]:
    return tuple(Die(int(face)) for face in request.dice)


def _request(viewer: Viewer, request: SeatRequest, *, contested: bool) -> RequestView:
    seat = _seat(viewer, viewer.state.members[request.member_id])
    return RequestView(
        id=request.id,
        seat=seat,
        dice=dice_of(request),
        contested=contested,
        seated_as=next((m.name for m in viewer.members if m.account_id == request.account_id), ""),
        grant=primary(tap("Let in", "grant_seats", requests=(request.id,))),
        refuse=tap("Refuse", "refuse_seats", requests=(request.id,)),
    )


def _seat(viewer: Viewer, member: Member) -> SeatView:
    seats = viewer.state.seats
    played = tuple(c.name for c in viewer.table.party if seats[c.id].member_id == member.id)
    return SeatView(member.id, member.name, played, member.referee)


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
