"""A campaign's library as the rules read it, cached until its stamp changes."""

import json
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.db.stamps import stamp_of
from campaigns.models import Campaign, Shelved
from rules.cache import cached, size_of
from rules.codec import Codec
from rules.games import all_games
from rules.shelves import Shelf

_TEXTS = Prepared(
    lambda campaign, shelf: Shelved.objects.filter(
        campaign=campaign, shelf=shelf, removed=False, proposed_by=None
    ).values_list("key", Cast("data", TextField()))
)


class Library(Mapping[str, Mapping[str, object]]):
    """A campaign's shelves, each loaded when a rule first uses it."""

    def __init__(self, campaign: Campaign, shelves: frozenset[str]) -> None:
        self._shelves = shelves
        self._cache_key = (campaign.id, stamp_of(campaign, Shelved).now, campaign.game)

    def __getitem__(self, key: str) -> Mapping[str, object]:
        if key not in self._shelves:
            raise KeyError(key)
        return _read_shelf(*self._cache_key, key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._shelves)

    def __len__(self) -> int:
        return len(self._shelves)


def _own_bytes(things: Mapping[str, object], *cache_key: str) -> int:
    """Starters that nobody has changed are shared, and cost a campaign only their keys."""
    starters = _shelf(*cache_key[-2:]).starters()
    return size_of(*things, *(one for key, one in things.items() if one != starters.get(key)))


def _shelf(game: str, key: str) -> Shelf[Any]:
    return next(shelf for shelf in all_games()[game].shelves if shelf.key == key)


@cached(megabytes=200, weigh=_own_bytes)
def _read_shelf(campaign: str, stamp: str, game: str, key: str) -> Mapping[str, object]:
    shelf = _shelf(game, key)
    texts = _TEXTS.values(campaign, key)
    things = {sys.intern(name): _load_thing(shelf.codec, text) for name, text in texts}
    return dict(sorted(things.items(), key=lambda pair: (pair[1].name.casefold(), pair[0])))


@cached(megabytes=32)
def _load_thing(codec: Codec[Any], text: str) -> Any:
    """Most of a library is starters that nobody has changed, which all campaigns can share."""
    return codec.load(json.loads(text))
