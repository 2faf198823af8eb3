"""Asking for a seat from another device, the referee's answer, and handing the seat over."""

import secrets
from datetime import timedelta
from typing import Annotated

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from campaigns.accounts import users
from campaigns.accounts.selectors.seats import may_give_up, waiting_in
from campaigns.engine.command import CommandContext, CommandResult, command
from campaigns.engine.lock import lock_campaign
from campaigns.models import (
    Account,
    Campaign,
    Change,
    Entry,
    Handover,
    Member,
    OneTimeLink,
    PrivateNote,
    SeatRequest,
)
from campaigns.models.table import MAX_SAVED
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import NotFound, Refusal

REQUEST_LIFETIME = timedelta(days=7)
MAX_WAITING = 100
NO_SUCH_SEAT = "That seat is no longer at the table."
_DICE = 3


class OnRequests(Args):
    requests: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_WAITING)]


@command(Who.REFEREE)
def grant_seats(ctx: CommandContext, args: OnRequests) -> CommandResult:
    """Give each of these askers the seat that they ask for, with its holder's private notes."""
    requests = _waiting(ctx, args)
    if len({request.member_id for request in requests}) < len(requests):
        raise Refusal("Two of these ask for the same seat. Let in one of them.")
    lines = []
    for request in requests:
        member = ctx.state.members[request.member_id]
        # An earlier asker may have given up this seat for another.
        if not member.removed:
            hand_over(ctx, member, request.account, vouched_by=ctx.member.name)
            lines.append(LogLine(f"{member.name} is back at the table, on another device."))
    return CommandResult(tuple(lines), undoable=False)


@command(Who.REFEREE)
def refuse_seats(ctx: CommandContext, args: OnRequests) -> CommandResult:
    """Turn these requests for seats down. The seats stay with their holders."""
    lines = []
    for request in _waiting(ctx, args):
        request.refused = True
        request.save(update_fields=["refused"])
        former = Handover.objects.filter(member=request.member_id, former=request.account_id)
        former.update(may_ask_back=False)
        name = ctx.state.members[request.member_id].name
        lines.append(LogLine(f"A request for {name}’s seat is refused.", secret=True))
    return CommandResult(tuple(lines), undoable=False)


def _waiting(ctx: CommandContext, args: OnRequests) -> list[SeatRequest]:
    """Another referee may have answered some of them, or their askers withdrawn them."""
    found = waiting_in(ctx.state.campaign.id).filter(id__in=args.requests)
    if not (requests := list(found.exclude(member=ctx.member).select_related("account"))):
        raise NotFound("That request is no longer waiting.")
    return requests


def request_seat(campaign: Campaign, member: str, account: Account) -> None:
    """For whoever holds the invite of `campaign`, or held that seat. Twice counts as once.

    A request is no part of play, so it is in no log until answered.
    """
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
        requests_by(account, campaign.id).delete()
        now = timezone.now()
        SeatRequest.objects.filter(member__campaign=campaign, expires_at__lte=now).delete()
        taken = list(waiting.values_list("dice", flat=True))
        if len(taken) >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} requests are waiting already. Tell the referee.")
        dice, expires_at = _unique_dice(taken), now + REQUEST_LIFETIME
        SeatRequest.objects.create(member=seat, account=account, dice=dice, expires_at=expires_at)


def withdraw_request(account: Account, campaign: str) -> None:
    if (waiting := requests_by(account, campaign).filter(refused=False)).exists():
        with lock_campaign(campaign):
            waiting.delete()


def requests_by(account: Account, campaign: str) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.filter(account=account, member__campaign=campaign)


def _unique_dice(taken: list[str]) -> str:
    while (faces := "".join(secrets.choice("123456") for _ in range(_DICE))) in taken:
        pass
    return faces


def hand_over(
    ctx: CommandContext, member: Member, account: Account, *, vouched_by: str = ""
) -> None:
    """Outside the ledger: no undo may move a seat.

    A referee who vouches for the person gives them their private notes too. A link can reach
    anybody, so it brings only a guest's notes, to which there is no other way back.
    """
    former = member.account
    if former == account:
        return
    second = ctx.state.member_of(account.id)
    if second and not may_give_up(ctx.state, second, member):
        raise Refusal(
            f"{second.name} already has a place at this table, and cannot take {member.name}’s."
        )
    if second:
        _merge(ctx, second, into=member)
    member.account = account
    member.save(update_fields=["account", "saved_rolls"])

    notes = PrivateNote.objects.filter(campaign=member.campaign_id, account=former)
    if not vouched_by and former.has_usable_password():
        notes = notes.none()
    count = notes.filter(removed=False).count()
    notes.update(account=account)

    OneTimeLink.objects.filter(member=member).delete()
    requests_by(account, member.campaign_id).delete()
    SeatRequest.objects.filter(member=member).update(refused=True)
    Handover.objects.filter(member__campaign=member.campaign_id, former=account).delete()
    Handover.objects.create(member=member, former=former, referee=vouched_by, private_notes=count)
    users.delete_unused_placeholders([former.id])


def make_membership_final(member: Member) -> None:
    """Let no undo change whether this member is at the table, or a referee."""
    changes = Change.objects.filter(row=member.id, field__in=("removed", "referee"))
    Entry.objects.filter(id__in=changes.values("entry")).update(undoable=False)


def _merge(ctx: CommandContext, second: Member, *, into: Member) -> None:
    """One person has one place at a table. The second stays only as a name in the log."""
    for seat in ctx.state.seats.values():
        owner, borrower = (
            into.id if key == second.id else key for key in (seat.member_id, seat.lent_to_id)
        )
        ctx.ledger.set(seat, member_id=owner, lent_to_id=None if borrower == owner else borrower)
    more = [roll for roll in second.saved_rolls if roll not in into.saved_rolls]
    into.saved_rolls = [*into.saved_rolls, *more][:MAX_SAVED]
    gone = users.placeholder_account(users.GONE)
    gone.save()
    second.account, second.saved_rolls, second.recent_rolls = gone, [], []
    second.save(update_fields=["account", "saved_rolls", "recent_rolls"])
    ctx.ledger.remove(second)
    make_membership_final(second)
    OneTimeLink.objects.filter(member=second).delete()
    SeatRequest.objects.filter(member=second).delete()
