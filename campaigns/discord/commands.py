"""A referee's changes to a campaign's webhook."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models.functions import Now

from campaigns.discord import addresses, outbox
from campaigns.discord.messages import escaped
from campaigns.discord.selectors import webhook_of
from campaigns.engine.lock import lock_campaign
from campaigns.models import Member, Webhook
from rules.refusal import Refusal


def set_address(member: Member, address: str) -> None:
    """Whatever is waiting goes to the new address."""
    with _locked_webhook(member) as webhook:
        if not addresses.allowed(address):
            raise Refusal(
                "That is not a Discord webhook’s address. "
                "One begins https://discord.com/api/webhooks/ and ends in a long code.",
                field="address",
            )
        fresh = {"address": address, "stopped": False, "failures": 0, "error": "", "error_at": None}
        # Saving the same address again is no way round Discord's rate limit.
        moved = {} if webhook and webhook.address == address else {"not_before": Now()}
        Webhook.objects.update_or_create(campaign_id=member.campaign_id, defaults=fresh | moved)


def set_paused(member: Member, *, paused: bool) -> None:
    with _locked_webhook(member) as webhook:
        Webhook.objects.filter(pk=_required(webhook).pk).update(paused=paused)


def send_test(member: Member) -> None:
    with _locked_webhook(member) as found:
        webhook = _required(found)
        if webhook.stopped:
            raise Refusal("Nothing can be sent until you save an address that works.")
        if webhook.paused:
            raise Refusal("Nothing is sent during a pause. Resume first.")
        text = f"A test from KIWF Table: the log of **{escaped(member.campaign.name)}** comes here."
        if not outbox.queue(webhook, [text]):
            raise Refusal("Too much is waiting already. Try again once it has been sent.")


def remove(member: Member) -> None:
    with _locked_webhook(member) as webhook:
        if webhook:
            webhook.delete()


@contextmanager
def _locked_webhook(member: Member) -> Iterator[Webhook | None]:
    """Under the campaign's lock, so that each entry falls clearly before or after the change."""
    with lock_campaign(member.campaign_id) as state:
        yield webhook_of(state.members[member.id])
        outbox.wake_senders()


def _required(webhook: Webhook | None) -> Webhook:
    if webhook is None:
        raise Refusal("This campaign has no webhook. Save an address first.")
    return webhook
