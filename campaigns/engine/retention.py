"""How long what is deleted can be restored."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.lookups import LessThanOrEqual
from django.utils import timezone

from campaigns.models import Change

GRACE_PERIOD = timedelta(days=30)


def grace_cutoff() -> datetime:
    """What was deleted before this is past bringing back."""
    return timezone.now() - GRACE_PERIOD


def removed_before(rows: QuerySet[Any], before: datetime) -> QuerySet[Any]:
    removals = Change.objects.filter(row=OuterRef("id"), field="removed").order_by("-id")
    removed_at = Subquery(removals.values("entry__made_at")[:1])
    return rows.filter(LessThanOrEqual(removed_at, before), removed=True)
