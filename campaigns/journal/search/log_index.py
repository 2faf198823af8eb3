"""Finding entries by their folded words. PostgreSQL has an index for it; SQLite reads them all."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import BooleanField, F, Q, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.models import Entry

_RECENT_ENTRIES = 1500
# The expression that the index `entry_words` is built on. It needs no extension.
_INDEXED = "array_to_tsvector(string_to_array(ltrim(words || secret_words), ' '))  %s::tsquery"


def newest_matching(
    entries: QuerySet[Entry], terms: Sequence[str], *, secrets: bool, below: int, count: int
) -> list[Entry]:
    """A common word is found among the latest entries at once, and a rare one by the index."""
    for term in terms:
        found_in = Q(words__contains=term)
        entries = entries.filter(found_in | Q(secret_words__contains=term) if secrets else found_in)
    recent = entries.filter(number__lt=below, number__gte=below - _RECENT_ENTRIES)
    found = list(recent.order_by("-number")[:count])
    if len(found) == count or below <= _RECENT_ENTRIES:
        return found
    older = _by_index(entries.filter(number__lt=below - _RECENT_ENTRIES), terms)
    return [*found, *older[: count - len(found)]]


def _by_index(entries: QuerySet[Entry], terms: Sequence[str]) -> QuerySet[Entry]:
    if connection.vendor != "postgresql":
        return entries.order_by("-number")
    # Folded words hold no quote or backslash.
    query = " & ".join(f"'{word}':*" for term in terms for word in term.split())
    indexed = RawSQL(_INDEXED, [query], BooleanField())
    # Ordered by the bare number, the planner would walk the whole log in hope of an early match.
    return entries.filter(indexed).order_by((F("number") + 0).desc())
