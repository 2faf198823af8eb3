"""Deleting an account, without taking anything from the people that it played with."""

from random import SystemRandom

from django.db import transaction
from django.db.models import Q

from campaigns.accounts import users
from campaigns.accounts.commands.seats import make_membership_final
from campaigns.accounts.sessions import close_streams_of
from campaigns.archives.commands import campaign_deletion
from campaigns.engine.command import CommandContext, CommandResult
from campaigns.engine.execution import lock_campaign, write_entry
from campaigns.engine.history import grace_cutoff
from campaigns.engine.state import State
from campaigns.models import Account, Audience, Campaign, Member, OneTimeLink
from rules.dice.source import Dice
from rules.log import LogLine


def heir_of(founder: Member) -> Member | None:
    """The co-referee who has sat longest, or else the player."""
    others = Member.objects.filter(
        ~Q(account__handle__regex=users.PLACEHOLDER),
        campaign=founder.campaign_id,
        campaign__removed_at=None,
        founder=False,
        removed=False,
    )
    return others.order_by("-referee", "created_at").first()


def delete_account(account: Account) -> None:
    with transaction.atomic():
        campaigns = list(account.memberships.order_by("campaign").values_list("campaign", "id"))
        for campaign, member in campaigns:
            with lock_campaign(campaign) as state:
                if state.members[member].account_id == account.id:
                    _leave(state, state.members[member])
        close_streams_of(account.id)
        Account.objects.filter(id=account.id).delete()
    for campaign, _ in campaigns:
        campaign_deletion.purge(campaign)


def _leave(state: State, member: Member) -> None:
    heir = heir_of(member) if member.founder else None
    gone = users.placeholder_account(users.GONE)
    gone.save()
    member.account, member.saved_rolls, member.recent_rolls = gone, [], []
    member.founder = member.founder and heir is None
    member.save()
    OneTimeLink.objects.filter(member=member).delete()
    if member.founder:
        Campaign.objects.filter(id=member.campaign_id).update(removed_at=grace_cutoff())
        return
    if not member.removed:
        ctx = CommandContext(state, member, Dice(SystemRandom()))
        beats = [LogLine(f"{member.name} has left the table for good.")]
        ctx.ledger.remove(member)
        if heir:
            ctx.ledger.set(heir, referee=True, rolls_for=Audience.TABLE.value)
            Member.objects.filter(id=heir.id).update(founder=True)
            make_membership_final(heir)
            beats.append(LogLine(f"The campaign is now {heir.name}’s."))
        write_entry(ctx, CommandResult(tuple(beats), undoable=False), "leave")
    make_membership_final(member)
