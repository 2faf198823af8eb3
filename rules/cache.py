"""A cache bounded by bytes, for user-written values whose size an entry count says nothing of."""

import gc
import sys
from collections.abc import Callable, Hashable
from enum import EnumType
from functools import wraps
from operator import itemgetter
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar

from cachetools import FIFOCache

from rules.codec import Codec

P = ParamSpec("P")
R = TypeVar("R")

_MEGABYTE = 1_000_000
# The cache's own records of an entry, and the fields of an instance, which `getsizeof` leaves out.
_ENTRY_BYTES = 500
_OBJECT_BYTES = 24
_CODE = frozenset({type, EnumType, FunctionType, ModuleType, Codec})


def size_of(*values: object) -> int:
    """Roughly the bytes of memory that they keep alive, not counting classes and functions."""
    found: dict[int, object] = {}
    level = list(values)
    while level:
        new = {id(one): one for one in level if type(one) not in _CODE and id(one) not in found}
        found |= new
        level = gc.get_referents(*new.values())
    return sum(map(sys.getsizeof, found.values())) + _OBJECT_BYTES * len(found)


class _Key(tuple[Hashable, ...]):
    """Caches its hash: insertion and eviction hash a key many times, and it may be a sheet."""

    hashed: int

    def __hash__(self) -> int:
        return self.hashed


def cached(
    *, megabytes: float, weigh: Callable[..., int] = size_of
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Memoize a function. `weigh(result, *arguments)` gives the bytes of each.

    Eviction is FIFO and not LRU, so that a hit is one lookup and takes no lock.
    """

    def decorate(work: Callable[P, R]) -> Callable[P, R]:
        entries: FIFOCache[Hashable, tuple[R, int]] = FIFOCache(
            megabytes * _MEGABYTE, getsizeof=itemgetter(1)
        )
        lock = Lock()

        @wraps(work)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
            asked: tuple[Any, ...] = (*args, *kwargs.items()) if kwargs else args
            try:
                return entries[asked][0]
            except KeyError:
                pass
            result = work(*args, **kwargs)
            size = _ENTRY_BYTES + weigh(result, *asked)
            if size <= entries.maxsize:
                key = _Key(asked)
                key.hashed = hash(asked)
                with lock:
                    entries[key] = (result, size)
            return result

        return remembering

    return decorate
