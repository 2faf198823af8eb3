"""Becoming a member: by opening a campaign, by its invite, or by a referee's link."""

from django.db import transaction
from django.http import HttpRequest

from campaigns.accounts import sign_up_policy, throttle
from campaigns.accounts.commands.seats import NO_SUCH_SEAT, hand_over, requests_by
from campaigns.accounts.selectors.seats import may_give_up
from campaigns.engine.command import CommandContext, CommandResult
from campaigns.engine.execution import lock_campaign, write_entry
from campaigns.engine.registries import CAMPAIGN_OPENED
from campaigns.models import Account, Campaign, Member
from rules.clock import FIRST_MORNING
from rules.games import all_games
from rules.log import LogLine
from rules.refusal import NotFound, Refusal
from rules.words import listed
from sheets.models import Deck

MAX_MEMBERS = 100
BAD_INVITE = "This invite does not work. Ask the referee for the current one."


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
        requests_by(account, campaign.id).delete()
        returning = member is not None
        member = member or Member(campaign=state.campaign, account=account, name=name)
        ctx = CommandContext(state, member)
        if returning:
            ctx.ledger.set(member, removed=False, referee=False, name=name)
        else:
            ctx.ledger.add(member)
        line = LogLine(f"{name} joins the table.")
        write_entry(ctx, CommandResult((line,), undoable=False), "join")
        return member


def take_over(place: Member, account: Account) -> Member:
    """Seat someone who holds a referee's link to a member's place."""
    with lock_campaign(place.campaign_id) as state:
        member = state.members[place.id]
        if member.removed or state.campaign.removed_at:
            raise NotFound(NO_SUCH_SEAT)
        if member.account_id == account.id:
            return member
        own = state.member_of(account.id)
        if own and not may_give_up(state, own, member):
            raise Refusal(
                "You already have a place at this table. "
                "This link is for the player who lost theirs: open it on their device."
            )
        ctx = CommandContext(state, member)
        hand_over(ctx, member, account)
        line = LogLine(f"{member.name}’s seat is taken up again through a link from the referee.")
        write_entry(ctx, CommandResult((line,), undoable=False), "take_over")
        return member


@transaction.atomic
def open_campaign(account: Account, *, name: str, game: str, solo: bool = False) -> Member:
    if game not in all_games():
        raise Refusal(f"Game must be {listed(all_games(), 'or')}.", field="game")
    if not solo:
        sign_up_policy.refuse_unless_referee(account)
    throttle.NEW_CAMPAIGNS.count(account.id)
    rules = all_games()[game]
    campaign = Campaign.objects.create(
        name=name,
        game=game,
        solo=solo,
        clock=FIRST_MORNING,
        deck=Deck.objects.create(),
        options=rules.options.dump(rules.options.type()),
        scene=rules.scene.dump(rules.scene.type()),
    )
    for listener in CAMPAIGN_OPENED:
        listener(campaign)
    return Member.objects.create(
        campaign=campaign, account=account, name=account.name, referee=True, founder=True
    )


def empty_solo(account: Account, game: str) -> Member:
    """A solo campaign to make a character in. One that was opened and left empty is used again."""
    empty = Campaign.objects.filter(solo=True, game=game, revision=0, seats=None, removed_at=None)
    found = account.memberships.filter(campaign__in=empty).first()
    return found or open_campaign(account, name="On your own", game=game, solo=True)


def campaign_for_invite(request: HttpRequest, invite: str) -> Campaign:
    """Takes the code, or the whole link."""
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    code = invite.strip().rstrip("/").rpartition("/")[2]
    matching = Campaign.objects.filter(invite=code, solo=False, removed_at=None)
    campaign = matching.first() if code.isascii() and code.isalnum() else None
    if campaign is None:
        raise NotFound(BAD_INVITE, field="invite")
    attempt.delete()
    return campaign
