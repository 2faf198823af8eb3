"""Leases on an outbox, so that one sender at a time has it, in whichever process.

A lease is a mark in the webhook's row and not a lock, so no transaction waits on Discord.
"""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import DurationField, Exists, ExpressionWrapper, OuterRef, QuerySet
from django.db.models.functions import Greatest, Now

from campaigns.discord.addresses import origin_of
from campaigns.discord.client import TIMEOUT_SECONDS, Outcome, Reply
from campaigns.discord.messages import MAX_MESSAGE_LENGTH, length
from campaigns.models import Outgoing, Webhook
from sheets.ids import new_id

DURATION = timedelta(seconds=3 * TIMEOUT_SECONDS)
# Between two messages to one channel, so that a flurry of taps becomes one message.
GAP_SECONDS = 0.5
MAX_BACKOFF_SECONDS = 600
_MAX_ROWS_PER_MESSAGE = 100


@dataclass(frozen=True)
class Lease:
    campaign: str
    holder: str
    address: str
    failures: int
    rows: tuple[int, ...]
    text: str


def _with_work() -> QuerySet[Webhook]:
    waiting = Exists(Outgoing.objects.filter(webhook=OuterRef("pk")))
    return Webhook.objects.filter(waiting, paused=False, stopped=False)


def next_due() -> tuple[str, float] | None:
    """The campaign whose outbox is due first, and the seconds until it is."""
    wait = ExpressionWrapper(Greatest("not_before", "held_until") - Now(), DurationField())
    first = _with_work().annotate(wait=wait).order_by("wait").values_list("pk", "wait").first()
    return (first[0], first[1].total_seconds()) if first else None


@transaction.atomic
def acquire(campaign: str) -> Lease | None:
    """Of any number of callers, at most one gets the lease."""
    due = _with_work().filter(pk=campaign, not_before__lte=Now(), held_until__lte=Now())
    holder = new_id()
    if not due.update(holder=holder, held_until=Now() + DURATION):
        return None
    webhook = Webhook.objects.get(pk=campaign)
    batch = _batch(list(webhook.outbox.order_by("id")[:_MAX_ROWS_PER_MESSAGE]))
    if not batch:
        transaction.set_rollback(True)
        return None
    rows, text = tuple(row.pk for row in batch), "\n".join(row.text for row in batch)
    return Lease(campaign, holder, webhook.address, webhook.failures, rows, text)


def _batch(waiting: list[Outgoing]) -> list[Outgoing]:
    total = -1
    for count, row in enumerate(waiting):
        total += 1 + length(row.text)
        if count and (waiting[0].alone or total > MAX_MESSAGE_LENGTH):
            return waiting[:count]
    return waiting


def release(lease: Lease, reply: Reply) -> None:
    with transaction.atomic():
        rows = Outgoing.objects.filter(id__in=lease.rows)
        values: dict[str, Any] = {"error": reply.reason, "error_at": Now()} if reply.reason else {}
        wait = max(reply.wait, GAP_SECONDS)
        if reply.outcome is Outcome.SENT:
            rows.delete()
            values |= {"sent_at": Now(), "failures": 0}
        elif reply.outcome is Outcome.REFUSED and len(lease.rows) > 1:
            rows.update(alone=True)
            values = {}
        elif reply.outcome is Outcome.REFUSED:
            rows.delete()
        elif reply.outcome is Outcome.FAILED:
            values["failures"] = lease.failures + 1
            wait = max(wait, min(2 ** min(lease.failures, 20), MAX_BACKOFF_SECONDS))
        elif reply.outcome is Outcome.STOPPED:
            values["stopped"] = True
        until = Greatest("not_before", Now() + timedelta(seconds=wait))
        held = Webhook.objects.filter(pk=lease.campaign, holder=lease.holder)
        # The referee may have saved another address meanwhile, of which this says nothing.
        held.filter(address=lease.address).update(not_before=until, **values)
        held.update(holder="", held_until=Now())
    if reply.is_global:
        neighbours = Webhook.objects.filter(address__startswith=origin_of(lease.address))
        neighbours.update(not_before=until)
