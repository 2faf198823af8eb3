"""What a referee is shown of a campaign's webhook."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.discord import addresses
from campaigns.engine.viewer import Viewer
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


def summary(viewer: Viewer) -> str:
    """Empty while no channel is connected."""
    if (webhook := webhook_of(viewer.member)) is None:
        return ""
    if webhook.stopped or webhook.paused:
        return "A channel is connected, but nothing is being sent to it."
    return "The log is being sent to a channel."


def webhook_of(member: Member) -> Webhook | None:
    if member.removed or not member.referee:
        raise Forbidden("Only the referee can connect this campaign to Discord.")
    return Webhook.objects.filter(pk=member.campaign_id).first()
