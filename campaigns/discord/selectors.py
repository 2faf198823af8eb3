"""What a referee is shown of a campaign's webhook."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.discord import addresses
from campaigns.models import Member, Webhook
from rules.refusal import Forbidden


@dataclass(frozen=True)
class MirrorView:
    masked_address: str
    paused: bool
    stopped: bool
    retrying: bool
    waiting: int
    left_out: int
    sent_at: datetime | None
    error: str
    error_at: datetime | None


def mirror_view(member: Member) -> MirrorView | None:
    webhook = webhook_of(member)
    if webhook is None:
        return None
    return MirrorView(
        masked_address=addresses.masked(webhook.address),
        paused=webhook.paused,
        stopped=webhook.stopped,
        retrying=webhook.failures > 0,
        waiting=webhook.outbox.count(),
        left_out=webhook.left_out,
        sent_at=webhook.sent_at,
        error=webhook.error,
        error_at=webhook.error_at,
    )


def webhook_of(member: Member) -> Webhook | None:
    if member.removed or not member.referee:
        raise Forbidden("Only the referee can connect this campaign to Discord.")
    return Webhook.objects.filter(pk=member.campaign_id).first()
