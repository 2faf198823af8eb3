"""Deleting a campaign or an account, restoring what was deleted, and purging what has expired."""

import asyncio
import logging
from random import SystemRandom

from django.db import connection, transaction
from django.utils import timezone

from campaigns.accounts import users
from campaigns.accounts.commands.seats import make_membership_final
from campaigns.accounts.selectors.campaigns import deleted_by
from campaigns.accounts.sessions import close_streams_of
from campaigns.archives.commands.erasure import campaigns_to_erase_in, erase_removed
from campaigns.archives.selectors.deletion import heir_of, recently_deleted
from campaigns.engine.command import CommandContext, CommandResult, command, logged
from campaigns.engine.db.bulk import batch_transaction
from campaigns.engine.execution import write_entry
from campaigns.engine.game_moves import MAX_CREATURES
from campaigns.engine.history import grace_cutoff
from campaigns.engine.lock import lock_campaign
from campaigns.engine.state import State
from campaigns.models import Account, Audience, Campaign, Member, OneTimeLink, Outgoing, PrivateNote
from rules.dice.source import Dice
from rules.log import LogLine
from rules.moves import Args, Id, Who
from rules.refusal import Forbidden, NotFound, Refusal
from sheets.models import Card, Character, Deck

logger = logging.getLogger(__name__)

_FIRST_PURGE_SECONDS = 60
_BETWEEN_PURGES_SECONDS = 60 * 60
_BATCH_SIZE = 500


def delete_campaign(member: Member) -> None:
    if not member.founder:
        raise Forbidden("Only whoever opened this campaign can delete it.")
    # Not play state: it is in no log, and comes back exactly as it was left.
    with lock_campaign(member.campaign_id):
        here = Campaign.objects.filter(id=member.campaign_id, removed_at=None)
        here.update(removed_at=timezone.now())
        Outgoing.objects.filter(webhook=member.campaign_id).delete()


def restore_campaign(account: Account, campaign: str) -> None:
    if not deleted_by(account).filter(id=campaign).update(removed_at=None):
        raise NotFound("You have deleted no such campaign in the last 30 days.")


def purge_expired() -> None:
    PrivateNote.objects.filter(removed_at__lte=grace_cutoff()).delete()
    for (key,) in list(Campaign.objects.filter(removed_at__lte=grace_cutoff()).values_list("id")):
        purge(key)
    for campaign in campaigns_to_erase_in():
        erase_removed(campaign)


def purge(campaign: str) -> None:
    """Only once its grace period is over. In small batches, so that a long log blocks nobody."""
    while _purge_batch(campaign):
        pass


def purge_now(campaign: str) -> None:
    Campaign.objects.filter(id=campaign).update(removed_at=grace_cutoff())
    purge(campaign)


@batch_transaction()
def _purge_batch(key: str) -> bool:
    expired = Campaign.objects.filter(id=key, removed_at__lte=grace_cutoff())
    campaign = expired.select_for_update().first()
    if campaign is None:
        return False
    if entries := list(campaign.entries.order_by("-number").values_list("id")[:_BATCH_SIZE]):
        campaign.entries.filter(id__in=[entry for (entry,) in entries]).delete()
        return True
    if seated := list(campaign.seats.values_list("character", flat=True)[:_BATCH_SIZE]):
        Character.objects.filter(id__in=seated).delete()
        return True
    accounts = list(campaign.members.values_list("account", flat=True))
    campaign.delete()
    Deck.objects.filter(id=campaign.deck_id).delete()
    users.delete_unused_placeholders(accounts)
    return False


async def purge_hourly() -> None:
    """A background task of every server process."""
    await asyncio.sleep(_FIRST_PURGE_SECONDS)
    while True:
        await asyncio.to_thread(_purge_and_log_errors)
        await asyncio.sleep(_BETWEEN_PURGES_SECONDS)


def _purge_and_log_errors() -> None:
    try:
        purge_expired()
    except Exception:
        logger.exception("Could not purge what was deleted")
    finally:
        connection.close()


def delete_account(account: Account) -> None:
    """It takes nothing from the people that the account played with."""
    with transaction.atomic():
        campaigns = list(account.memberships.order_by("campaign").values_list("campaign", "id"))
        for campaign, member in campaigns:
            with lock_campaign(campaign) as state:
                if state.members[member].account_id == account.id:
                    _leave(state, state.members[member])
        close_streams_of(account.id)
        Account.objects.filter(id=account.id).delete()
    for campaign, _ in campaigns:
        purge(campaign)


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


class RemovedCharacter(Args):
    removed: Id


class RemovedCard(Args):
    card: Id


@command(Who.ANYONE)
def restore_character(ctx: CommandContext, args: RemovedCharacter) -> CommandResult:
    """Bring back the character with the id `removed`. A player can if they removed it."""
    _refuse_unless_listed(ctx, args.removed, "restore_character")
    if len(ctx.table.creatures) >= MAX_CREATURES:
        raise Refusal(f"A campaign holds at most {MAX_CREATURES} characters and foes.")
    game, character = ctx.state.game, Character.objects.get(id=args.removed)
    # Whatever fight it was in has gone on without it.
    sheet = game.sheet.dump(game.for_transfer(game.sheet.load(character.sheet)))
    ctx.ledger.set(character, removed=False, sheet=sheet)
    return logged(f"{character.name} is back at the table.", secret=character.hidden)


@command(Who.REFEREE, topic="cards")
def restore_card(ctx: CommandContext, args: RemovedCard) -> CommandResult:
    """Bring back a discarded card, to where it was."""
    _refuse_unless_listed(ctx, args.card, "restore_card")
    card = Card.objects.get(id=args.card)
    ctx.ledger.set(card, removed=False)
    secret = not ctx.state.in_the_open(card)
    return logged(f"The card {card.name} is back.", secret=secret, card=card.id)


def _refuse_unless_listed(ctx: CommandContext, key: str, name: str) -> None:
    listed = recently_deleted(ctx.viewer)
    if not any(one.id == key and one.restore.command == name for one in listed):
        raise NotFound("That is not among the things deleted in the last 30 days.")
