"""Opening a campaign, and the ways into one."""

from collections import Counter
from random import SystemRandom

from django.db import transaction

from campaigns.accounts import admission, people, throttle
from campaigns.gate.command import Act, Done
from campaigns.gate.record import locked, record
from campaigns.keeping.rows import insert_new
from campaigns.models import Account, Campaign, Member, Shelved
from campaigns.random_tables.starters import starter_rows
from campaigns.search.folding import fold
from campaigns.state import State
from rules.clock import FIRST_MORNING
from rules.dice.source import Dice
from rules.games import all_games
from rules.refusal import NotFound, Refusal
from rules.story import Beat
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
    starters = (
        Shelved(campaign=campaign, shelf=shelf.key, key=key, data=shelf.codec.dump(thing))
        for shelf in rules.shelves
        for key, thing in shelf.starters().items()
    )
    insert_new(Shelved, [*starters, *starter_rows(campaign)])
    return Member.objects.create(
        campaign=campaign, account=account, name=account.name, referee=True, founder=True
    )


def invited_to(invite: str) -> Campaign | None:
    well_formed = invite.isascii() and invite.isalnum()
    inviting = Campaign.objects.filter(solo=False, removed_at=None)
    return inviting.filter(invite=invite).first() if well_formed else None


def waiting_places(campaign: Campaign) -> list[Member]:
    """Imported places that the invite can fill. A co-referee's, or a namesake's, takes a link."""
    vacant = campaign.members.filter(account__handle__regex=f"^{people.VACANT}", removed=False)
    players = list(vacant.filter(referee=False).order_by("created_at"))
    bearers = Counter(fold(member.name) for member in players)
    return [member for member in players if bearers[fold(member.name)] == 1]


def join(campaign: Campaign, account: Account, *, name: str) -> Member:
    """Seat someone who holds the invite. Joining twice changes nothing."""
    with locked(campaign.id) as state:
        if state.campaign.invite != campaign.invite or state.campaign.removed_at:
            raise NotFound(BAD_INVITE)
        member = next((m for m in state.members.values() if m.account_id == account.id), None)
        if member and not member.removed:
            return member
        waiting = [] if member else waiting_places(state.campaign)
        if place := next((m for m in waiting if fold(m.name) == fold(name)), None):
            return _hand_to(account, state, state.members[place.id], "the invite")
        if sum(not m.removed for m in state.members.values()) >= MOST_MEMBERS:
            raise Refusal(f"This table is full: it seats {MOST_MEMBERS}.")
        returning = member is not None
        member = member or Member(campaign=state.campaign, account=account, name=name)
        act = Act(state, member, Dice(SystemRandom()))
        if returning:
            act.ledger.set(member, removed=False, referee=False, name=name)
        else:
            act.ledger.add(member)
        record(act, Done((Beat(f"{name} joins the table."),), undoable=False), "join")
        return member


def take_over(place: Member, account: Account) -> Member:
    """Hand a member's place and characters to another account. The old one keeps all else."""
    with locked(place.campaign_id) as state:
        member = state.members[place.id]
        if member.removed or state.campaign.removed_at:
            raise NotFound("That seat is no longer at the table.")
        if member.account_id == account.id:
            return member
        if any(other.account_id == account.id for other in state.members.values()):
            raise Refusal(
                "You already have a place at this table. "
                "This link is for the player who lost theirs: open it on their device."
            )
        return _hand_to(account, state, member, "a link from the referee")


def _hand_to(account: Account, state: State, member: Member, through: str) -> Member:
    was, member.account = member.account_id, account
    member.save(update_fields=["account"])
    people.forget_stand_ins([was])
    beat = Beat(f"{member.name}’s seat is taken up again through {through}.")
    record(Act(state, member, Dice(SystemRandom())), Done((beat,), undoable=False), "take_over")
    return member
