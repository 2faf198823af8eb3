"""A campaign's Discord webhook and its outbox."""

from django.db import models
from django.db.models.functions import Now

from campaigns.models.table import Campaign


class Webhook(models.Model):
    """Where a campaign's public log is mirrored. It is not play state, so nothing here is logged.

    Deadlines are by the database's clock, the one clock that every host shares.
    """

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="webhook"
    )
    # Whoever knows this can post to the channel.
    address = models.TextField()
    paused = models.BooleanField(default=False)
    # Discord will take nothing more at this address, and `error` says why.
    stopped = models.BooleanField(default=False)
    error = models.TextField(blank=True)
    error_at = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    # Failures in a row, each of which doubles the wait.
    failures = models.PositiveIntegerField(default=0)
    not_before = models.DateTimeField(db_default=Now())
    # The one sender at work. Its lease expires, in case its process is killed.
    holder = models.CharField(max_length=12, blank=True)
    held_until = models.DateTimeField(db_default=Now())
    # Entries that found the outbox full, which the channel has yet to be told of.
    left_out = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Webhook of {self.campaign_id}"


class Outgoing(models.Model):
    """Text that waits for Discord: escaped already, and short enough to be a message."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="outbox")
    text = models.TextField()
    # It was in a message that Discord refused, and may or may not be the part at fault.
    alone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Outgoing {self.pk}"
