"""Deleting a campaign, bringing it back, and purging whatever is past bringing back."""

import asyncio
import logging

from django.db import connection
from django.utils import timezone

from campaigns.accounts import users
from campaigns.accounts.selectors.campaigns import deleted_by
from campaigns.archives.commands.erasure import erase_removed
from campaigns.engine.db.bulk import batch_transaction
from campaigns.engine.retention import grace_cutoff
from campaigns.engine.transaction import lock_campaign
from campaigns.models import Account, Campaign, Member, Outgoing, PrivateNote
from rules.refusal import Forbidden, NotFound
from sheets.models import Character, Deck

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
    for key in list(Campaign.objects.filter(removed_at__lte=grace_cutoff()).values_list("id")):
        purge(key[0])
    for campaign in list(Campaign.objects.filter(removed_at=None)):
        erase_removed(campaign, before=grace_cutoff())


def purge(campaign: str) -> None:
    """Only if its time is up. In short steps, so that a long log holds up nobody's play."""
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
