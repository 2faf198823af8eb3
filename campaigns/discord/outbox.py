"""Queueing messages in the outbox, under the campaign's lock, which keeps them in order."""

from functools import partial

from campaigns.discord.messages import pieces
from campaigns.engine.command import CommandContext
from campaigns.engine.db.notifications import notify
from campaigns.engine.db.stamps import stamp_of
from campaigns.engine.selectors.public import public_entry, retracted_by
from campaigns.engine.snapshots import SNAPSHOTS
from campaigns.models import Entry, Outgoing, Webhook
from rules.words import counted

TOPIC = "discord"
MAX_WAITING = 1000


def mirror(ctx: CommandContext, entry: Entry) -> None:
    campaign, read = entry.campaign, partial(_webhook_of, entry.campaign_id)
    stamp = stamp_of(campaign, Webhook).now
    if not SNAPSHOTS.keep(campaign, Webhook, stamp, lambda: read() is not None):
        return
    if (public := public_entry(entry)) is None or (webhook := read()) is None:
        return
    for text in (text for retracted in retracted_by(entry) for text in pieces(retracted)):
        if waiting := webhook.outbox.filter(text=text).order_by("id").last():
            waiting.delete()
    if not (webhook.paused or queue(webhook, pieces(public))):
        webhook.left_out += 1
        webhook.save(update_fields=["left_out"])


def _webhook_of(campaign: str) -> Webhook | None:
    return Webhook.objects.filter(pk=campaign).first()


def queue(webhook: Webhook, texts: list[str]) -> bool:
    """All of the texts or, if the outbox has no room for them, none."""
    if webhook.left_out:
        missed = counted(webhook.left_out, "entry", "entries")
        texts = [f"*{missed} could not be sent. The campaign’s log has everything.*", *texts]
    if webhook.outbox.count() + len(texts) > MAX_WAITING:
        return False
    Outgoing.objects.bulk_create(Outgoing(webhook=webhook, text=text) for text in texts)
    if webhook.left_out:
        webhook.left_out = 0
        webhook.save(update_fields=["left_out"])
    wake_senders()
    return True


def wake_senders() -> None:
    notify(TOPIC)
