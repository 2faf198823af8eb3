"""Giving every row of an archive a new id, wherever that id appears."""

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

from sheets.ids import LENGTH, LETTERS

ID = re.compile(f"[{LETTERS}]{{{LENGTH}}}")
_ID_IN_JSON = re.compile(f"(?<![a-z0-9]){ID.pattern}(?![a-z0-9])".encode())
_DIGITS = sorted(LETTERS)
_BASE = len(_DIGITS)
_AS_NUMERAL = str.maketrans("".join(_DIGITS), "0123456789abcdefghijklmnopqrstuvwxyz"[:_BASE])


class IdSet:
    """A sorted set of ids at eight bytes each, since a log has hundreds of thousands."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._numbers = array("q", sorted(map(_number, keys)))

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[str]:
        return map(_as_id, self._numbers)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and bool(ID.fullmatch(key)) and self.index(key) is not None

    def index(self, key: str) -> int | None:
        number = _number(key)
        at = bisect_left(self._numbers, number)
        return at if at < len(self._numbers) and self._numbers[at] == number else None

    def has_duplicates(self) -> bool:
        return any(one == other for one, other in pairwise(self._numbers))


class IdMapping:
    """It works on JSON as text, since only a game knows where in its state ids stand.

    New ids sort as the old ones did, so that nothing which is ordered by id changes places.
    """

    def __init__(self, old: IdSet, generator: Random) -> None:
        self._old = old
        share = _BASE**LENGTH // max(1, len(old))
        self._new = array("q", (n * share + generator.randrange(share) for n in range(len(old))))
        self._cached_id = lru_cache(maxsize=1024)(lambda key: self.new_id(key.decode()).encode())

    def new_id(self, key: str) -> str:
        """What only looks like an id stays as it is."""
        at = self._old.index(key)
        return key if at is None else _as_id(self._new[at])

    def replace_in(self, line: bytes) -> bytes:
        return _ID_IN_JSON.sub(lambda found: self._cached_id(found[0]), line)


def _number(key: str) -> int:
    return int(key.translate(_AS_NUMERAL), _BASE)


def _as_id(number: int) -> str:
    key = ""
    for _ in range(LENGTH):
        number, digit = divmod(number, _BASE)
        key = _DIGITS[digit] + key
    return key
