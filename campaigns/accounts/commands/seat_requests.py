"""Asking a referee for a seat. A request is no part of play, so it is in no log until answered."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.accounts.selectors.seats import may_give_up, waiting_in
from campaigns.engine.transaction import lock_campaign
from campaigns.models import Account, Campaign, SeatRequest
from rules.refusal import NotFound, Refusal

LIFETIME = timedelta(days=7)
MAX_WAITING = 100
NO_SUCH_SEAT = "That seat is no longer at the table."
_DICE = 3


def ask(campaign: Campaign, member: str, account: Account) -> None:
    """For whoever holds the invite of `campaign`, or held that seat. Twice counts as once."""
    with lock_campaign(campaign.id) as state:
        seat = state.members.get(member)
        closed = state.campaign.removed_at or state.campaign.invite != campaign.invite
        if closed or seat is None or seat.removed or seat.founder:
            raise NotFound(NO_SUCH_SEAT)
        own = state.member_of(account.id)
        waiting = waiting_in(campaign.id)
        if own == seat or waiting.filter(member=seat, account=account).exists():
            return
        if own and not may_give_up(state, own, seat):
            raise Refusal("You already have a place at this table.")
        made_by(account, campaign.id).delete()
        SeatRequest.objects.filter(
            member__campaign=campaign, expires_at__lte=timezone.now()
        ).delete()
        taken = list(waiting.values_list("dice", flat=True))
        if len(taken) >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} requests are waiting already. Tell the referee.")
        SeatRequest.objects.create(
            member=seat, account=account, dice=_throw(taken), expires_at=timezone.now() + LIFETIME
        )


def withdraw(account: Account, campaign: str) -> None:
    if (waiting := made_by(account, campaign).filter(refused=False)).exists():
        with lock_campaign(campaign):
            waiting.delete()


def made_by(account: Account, campaign: str) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(account=account, member__campaign=campaign)


def _throw(taken: list[str]) -> str:
    while (faces := "".join(secrets.choice("123456") for _ in range(_DICE))) in taken:
        pass
    return faces
