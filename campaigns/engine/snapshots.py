"""What this process has read or worked out of its active campaigns, for all requests to share.

Each value is immutable, and is stored with the inputs that it came from. It serves while those are
equal, so nothing is ever invalidated, and an eviction costs only time.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from operator import attrgetter
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar, cast

from cachetools import LRUCache
from django.db.models import Model, QuerySet

from campaigns.engine.db.moments import is_one_moment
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

    def put(self, name: Hashable, kept: Kept) -> None:
        if (size := kept.size + _ENTRY_BYTES) <= self._entries.maxsize:
            with self._lock:
                self._entries[name] = kept._replace(size=size)

    def keep(
        self,
        campaign: Campaign,
        name: Hashable,
        inputs: object,
        make: Callable[[], T],
        weigh: Callable[[T], int] = size_of,
    ) -> T:
        """The value for these inputs. One that is made while a commit overtakes it is not kept."""
        if (kept := self.get((campaign.id, name))) and kept.inputs == inputs:
            return cast(T, kept.value)
        value = make()
        if is_one_moment(campaign):
            self.put((campaign.id, name), Kept(inputs, value, weigh(value)))
        return value

    def last(self, campaign: Campaign, name: Hashable) -> Kept | None:
        """Whatever its inputs were, for a value that is quicker to update than to make."""
        return self.get((campaign.id, name))

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


# Rows, and what the rules make of them.
SNAPSHOTS = Cache(megabytes=160)
# What selectors have made of those for one audience, with its HTML. It is far larger for each
# campaign, and so is kept apart, where it cannot crowd out the rows.
VIEWS = Cache(megabytes=32)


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
        return SNAPSHOTS.keep(campaign, self, inputs, partial(self._read, campaign, inputs), _weigh)

    def refresh(self, campaign: Campaign) -> None:
        """Bring them up to date now, if they are kept and only a few have changed."""
        kept = SNAPSHOTS.last(campaign, self)
        if kept and kept.inputs[0] == stamp_of(campaign, self._model).before:
            self.read(campaign, *kept.inputs[1], joined=kept.inputs[2])

    def _read(self, campaign: Campaign, inputs: tuple[Any, ...]) -> Mapping[str, Row]:
        stamp, kept = stamp_of(campaign, self._model), SNAPSHOTS.last(campaign, self)
        if kept and kept.inputs == (stamp.before, *inputs[1:]):
            rows = [row for key, row in kept.value.items() if key not in stamp.rows]
            rows += map(_row, self._some.values(tuple(stamp.rows), *inputs[1]))
        else:
            rows = [*map(_row, self._all.values(*inputs[1]))]
        rows.sort(key=lambda row: [row.values[at] for at in self._order])
        return {row.values[0]: row for row in rows}

    def instance(self, row: Row) -> M:
        """Of the caller's own, to change or to follow relations from. Its JSON is shared."""
        return self._model.from_db("default", self._columns, row.values[: len(self._columns)])

    def instances(self, campaign: Campaign, *arguments: Argument) -> dict[str, M]:
        return {key: self.instance(row) for key, row in self.read(campaign, *arguments).items()}


def _weigh(rows: Mapping[str, Row]) -> int:
    return sum(row.size for row in rows.values())


def _row(values: tuple[Any, ...]) -> Row:
    return Row(values, hash(repr(values)), size_of(values))
