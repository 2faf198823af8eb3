"""Opening a campaign, and the ways into one."""

from random import SystemRandom

from django.db import transaction

from campaigns.accounts import admission, seat_requests, throttle
from campaigns.engine.listeners import CAMPAIGN_OPENED
from campaigns.gate.command import Act, Done
from campaigns.gate.record import locked, record
from campaigns.handover import hand_over
from campaigns.models import Account, Campaign, Member
from campaigns.projection.seats import may_give_up
from rules.clock import FIRST_MORNING
from rules.dice.source import Dice
from rules.games import all_games
from rules.log import LogLine
from rules.refusal import NotFound, Refusal
from rules.words import listed
from sheets.models import Deck

MOST_MEMBERS = 100
BAD_INVITE = "This invite does not work. Ask the referee for the current one."


@transaction.atomic
def open_campaign(account: Account, *, name: str, game: str, solo: bool = False) -> Member:
    if game not in all_games():
        raise Refusal(f"Game must be {listed(all_games(), 'or')}.", field="game")
    if not solo:
        admission.refuse_unless_referee(account)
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


def invited_to(invite: str) -> Campaign | None:
    well_formed = invite.isascii() and invite.isalnum()
    inviting = Campaign.objects.filter(solo=False, removed_at=None)
    return inviting.filter(invite=invite).first() if well_formed else None


def join(campaign: Campaign, account: Account, *, name: str) -> Member:
    """Give a new seat to someone who holds the invite. Joining twice changes nothing."""
    with locked(campaign.id) as state:
        if state.campaign.invite != campaign.invite or state.campaign.removed_at:
            raise NotFound(BAD_INVITE)
        member = state.member_of(account.id)
        if member and not member.removed:
            return member
        if sum(not m.removed for m in state.members.values()) >= MOST_MEMBERS:
            raise Refusal(f"This table is full: it seats {MOST_MEMBERS}.")
        seat_requests.made_by(account, campaign.id).delete()
        returning = member is not None
        member = member or Member(campaign=state.campaign, account=account, name=name)
        act = Act(state, member, Dice(SystemRandom()))
        if returning:
            act.ledger.set(member, removed=False, referee=False, name=name)
        else:
            act.ledger.add(member)
        record(act, Done((LogLine(f"{name} joins the table."),), undoable=False), "join")
        return member


def take_over(place: Member, account: Account) -> Member:
    """Seat someone who holds a referee's link to a member's place."""
    with locked(place.campaign_id) as state:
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
        act = Act(state, member, Dice(SystemRandom()))
        hand_over(act, member, account)
        beat = LogLine(f"{member.name}’s seat is taken up again through a link from the referee.")
        record(act, Done((beat,), undoable=False), "take_over")
        return member
