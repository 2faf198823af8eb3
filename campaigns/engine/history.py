"""Reading the ledger's history: rows as they once stood, and when they were deleted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar

from django.db.models import Model, OuterRef, QuerySet, Subquery
from django.db.models.lookups import LessThanOrEqual
from django.utils import timezone

from campaigns.models import Audience, Change

RowT = TypeVar("RowT", bound=Model)
# How long what is deleted can be restored.
GRACE_PERIOD = timedelta(days=30)


class Revision(NamedTuple):
    """One change to one column, with what there is to know of its entry."""

    number: int
    field: str
    before: object
    after: object
    public: bool
    undone: bool
    is_undo: bool

    @property
    def in_force(self) -> bool:
        return not (self.undone or self.is_undo)


def revisions_of(rows: Iterable[str], fields: Iterable[str]) -> defaultdict[str, list[Revision]]:
    """By the id of the row, oldest first. Undone ones too, since each once set the value."""
    changes = Change.objects.filter(row__in=rows, field__in=fields).order_by("id")
    of_entry = ("entry__number", "entry__audience", "entry__undone", "entry__is_undo")
    found = defaultdict(list)
    for row, field, images, number, audience, undone, is_undo in changes.values_list(
        "row", "field", "images", *of_entry
    ):
        public = audience == Audience.TABLE
        found[row].append(Revision(number, field, images[0], images[1], public, undone, is_undo))
    return found


def as_it_was(row: RowT, revisions: Sequence[Revision], number: int) -> RowT:
    """A copy to read, never to save, of the row as it stood just after the entry with `number`."""
    then = copy(row)
    for revision in reversed(revisions):
        if revision.number <= number:
            break
        setattr(then, revision.field, revision.before)
    return then


def grace_cutoff() -> datetime:
    """What was deleted before this is past bringing back."""
    return timezone.now() - GRACE_PERIOD


def removed_before(rows: QuerySet[Any], before: datetime) -> QuerySet[Any]:
    removals = Change.objects.filter(row=OuterRef("id"), field="removed").order_by("-id")
    removed_at = Subquery(removals.values("entry__made_at")[:1])
    return rows.filter(LessThanOrEqual(removed_at, before), removed=True)
