"""Taking a seat: by the invite, or by a referee's link."""

from random import SystemRandom

from campaigns.accounts.commands import seat_requests
from campaigns.accounts.commands.handover import hand_over
from campaigns.accounts.invites import BAD_INVITE
from campaigns.accounts.selectors.seats import may_give_up
from campaigns.engine.command import CommandContext, CommandResult
from campaigns.engine.transaction import lock_campaign, write_entry
from campaigns.models import Account, Campaign, Member
from rules.dice.source import Dice
from rules.log import LogLine
from rules.refusal import NotFound, Refusal

MAX_MEMBERS = 100


def join(campaign: Campaign, account: Account, *, name: str) -> Member:
    """Give a new seat to someone who holds the invite. Joining twice changes nothing."""
    with lock_campaign(campaign.id) as state:
        if state.campaign.invite != campaign.invite or state.campaign.removed_at:
            raise NotFound(BAD_INVITE)
        member = state.member_of(account.id)
        if member and not member.removed:
            return member
        if sum(not m.removed for m in state.members.values()) >= MAX_MEMBERS:
            raise Refusal(f"This table is full: it seats {MAX_MEMBERS}.")
        seat_requests.made_by(account, campaign.id).delete()
        returning = member is not None
        member = member or Member(campaign=state.campaign, account=account, name=name)
        ctx = CommandContext(state, member, Dice(SystemRandom()))
        if returning:
            ctx.ledger.set(member, removed=False, referee=False, name=name)
        else:
            ctx.ledger.add(member)
        write_entry(
            ctx, CommandResult((LogLine(f"{name} joins the table."),), undoable=False), "join"
        )
        return member


def take_over(place: Member, account: Account) -> Member:
    """Seat someone who holds a referee's link to a member's place."""
    with lock_campaign(place.campaign_id) as state:
        member = state.members[place.id]
        if member.removed or state.campaign.removed_at:
            raise NotFound(seat_requests.NO_SUCH_SEAT)
        if member.account_id == account.id:
            return member
        own = state.member_of(account.id)
        if own and not may_give_up(state, own, member):
            raise Refusal(
                "You already have a place at this table. "
                "This link is for the player who lost theirs: open it on their device."
            )
        ctx = CommandContext(state, member, Dice(SystemRandom()))
        hand_over(ctx, member, account)
        beat = LogLine(f"{member.name}’s seat is taken up again through a link from the referee.")
        write_entry(ctx, CommandResult((beat,), undoable=False), "take_over")
        return member
