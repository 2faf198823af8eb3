"""What this process has read or worked out of its active campaigns, for all requests to share.

Each value is immutable, and is stored with the inputs that it came from. It serves while those are
equal, so nothing is ever invalidated, and an eviction costs only time.
"""

from collections.abc import Callable, Hashable, Mapping
from operator import attrgetter
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar, cast

from cachetools import LRUCache
from django.db.models import Model, QuerySet

from campaigns.engine.db.prepared import Argument, Prepared
from campaigns.engine.db.stamps import stamp_of
from campaigns.models import Campaign
from rules.cache import size_of

T = TypeVar("T")
M = TypeVar("M", bound=Model)

# The cache's own records of an entry.
_ENTRY_BYTES = 500


class Kept(NamedTuple):
    inputs: Any
    value: Any
    size: int


class Cache:
    """Bounded by bytes. It holds one value for each name, and drops the least recently used."""

    def __init__(self, megabytes: float) -> None:
        self._entries: LRUCache[Hashable, Kept] = LRUCache(megabytes * 10**6, attrgetter("size"))
        self._lock = Lock()

    def get(self, name: Hashable) -> Kept | None:
        with self._lock:
            return self._entries.get(name)

    def put(self, name: Hashable, inputs: object, value: object, size: int) -> Kept:
        kept = Kept(inputs, value, size + _ENTRY_BYTES)
        if kept.size <= self._entries.maxsize:
            with self._lock:
                self._entries[name] = kept
        return kept

    def keep(
        self, name: Hashable, inputs: object, make: Callable[[], T], weigh: Callable[[T], int]
    ) -> T:
        if (kept := self.get(name)) and kept.inputs == inputs:
            return cast(T, kept.value)
        value = make()
        self.put(name, inputs, value, weigh(value))
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


# Rows, and what the rules make of them.
SNAPSHOTS = Cache(megabytes=160)
# What selectors have made of those for one audience, with its HTML. It is far larger for each
# campaign, and so is kept apart, where it cannot crowd out the rows.
VIEWS = Cache(megabytes=48)


def keep(
    campaign: Campaign,
    name: Hashable,
    inputs: object,
    make: Callable[[], T],
    weigh: Callable[[T], int] = size_of,
) -> T:
    """For a value that is made from its inputs, or read from the tables that they are stamps of."""
    return SNAPSHOTS.keep((campaign.id, name), inputs, make, weigh)


class Row(NamedTuple):
    values: tuple[Any, ...]
    # A hash of the values, and about how many bytes they take.
    fingerprint: int
    size: int


class Rows(Generic[M]):
    """One campaign's share of a table, as plain values by id.

    `query` makes the queryset from the arguments that `read` is given. If it joins another table,
    that table's stamp must be given too, as `joined`.
    """

    def __init__(
        self,
        model: type[M],
        query: Callable[..., QuerySet[M]],
        *,
        order: tuple[str, ...] = ("created_at", "id"),
        instead_of: str = "",
    ) -> None:
        """The column `instead_of` is deferred, and the query's annotations end each row."""
        self._model = model
        self._columns = [f.attname for f in model._meta.concrete_fields if f.name != instead_of]
        self._order = [self._columns.index(name) for name in order]

        def values(rows: QuerySet[M]) -> QuerySet[M, Any]:
            return rows.values_list(*self._columns, *rows.query.annotations)

        self._all = Prepared(lambda *arguments: values(query(*arguments)))
        self._some = Prepared(lambda ids, *arguments: values(query(*arguments).filter(id__in=ids)))

    def read(
        self, campaign: Campaign, *arguments: Argument, joined: object = None
    ) -> Mapping[str, Row]:
        if not all(arguments):
            return {}
        inputs = (stamp_of(campaign, self._model).now, arguments, joined)
        kept = SNAPSHOTS.get((campaign.id, self))
        if kept and kept.inputs != inputs:
            kept = self.patch(campaign)
        if not kept or kept.inputs != inputs:
            kept = self._store(campaign, inputs, self._all.values(*arguments), [])
        return cast(Mapping[str, Row], kept.value)

    def patch(self, campaign: Campaign) -> Kept | None:
        """If the last transaction only updated a few of the rows that are kept, read just those."""
        stamp, kept = stamp_of(campaign, self._model), SNAPSHOTS.get((campaign.id, self))
        if not kept or kept.inputs[0] != stamp.before:
            return None
        _, arguments, joined = kept.inputs
        rest = [row for key, row in kept.value.items() if key not in stamp.rows]
        changed = self._some.values(tuple(stamp.rows), *arguments)
        return self._store(campaign, (stamp.now, arguments, joined), changed, rest)

    def _store(
        self, campaign: Campaign, inputs: object, read: list[tuple[Any, ...]], rest: list[Row]
    ) -> Kept:
        rows = [*rest, *map(_row, read)]
        rows.sort(key=lambda row: [row.values[at] for at in self._order])
        found = {row.values[0]: row for row in rows}
        return SNAPSHOTS.put((campaign.id, self), inputs, found, sum(row.size for row in rows))

    def instance(self, row: Row) -> M:
        """Of the caller's own, to change or to follow relations from. Its JSON is shared."""
        return self._model.from_db("default", self._columns, row.values[: len(self._columns)])

    def instances(self, campaign: Campaign, *arguments: Argument) -> dict[str, M]:
        return {key: self.instance(row) for key, row in self.read(campaign, *arguments).items()}


def _row(values: tuple[Any, ...]) -> Row:
    return Row(values, hash(repr(values)), size_of(values))
