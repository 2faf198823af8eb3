"""Giving a member's seat to another account, and with it what the table holds of theirs."""

from campaigns.accounts import users
from campaigns.accounts.selectors.seats import may_give_up
from campaigns.engine.command import CommandContext
from campaigns.models import (
    Account,
    Change,
    Entry,
    Handover,
    Member,
    OneTimeLink,
    PrivateNote,
    SeatRequest,
)
from campaigns.models.table import MAX_SAVED
from rules.refusal import Refusal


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
    SeatRequest.objects.filter(member__campaign=member.campaign_id, account=account).delete()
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
