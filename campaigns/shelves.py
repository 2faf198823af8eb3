"""A campaign's library as the rules read it, remembered until its stamp changes."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast

from campaigns.models import Campaign, Shelved
from rules.codec import Codec
from rules.games import all_games


class Library(Mapping[str, Mapping[str, object]]):
    """A campaign's shelves, each read when a rule first reaches for it."""

    def __init__(self, campaign: Campaign, shelves: frozenset[str]) -> None:
        self._shelves = shelves
        self._edition = (campaign.id, campaign.library_stamp, campaign.game)

    def __getitem__(self, key: str) -> Mapping[str, object]:
        if key not in self._shelves:
            raise KeyError(key)
        return _read_shelf(*self._edition, key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._shelves)

    def __len__(self) -> int:
        return len(self._shelves)


# A fight reads two shelves, so this is room for two thousand tables.
@lru_cache(maxsize=4096)
def _read_shelf(campaign: str, stamp: str, game: str, key: str) -> Mapping[str, object]:
    shelf = next(shelf for shelf in all_games()[game].shelves if shelf.key == key)
    rows = Shelved.objects.filter(campaign=campaign, shelf=key, removed=False, proposed_by=None)
    texts = rows.values_list("key", Cast("data", TextField()))
    things = {name: _thing(shelf.codec, text) for name, text in texts}
    return dict(sorted(things.items(), key=lambda pair: (pair[1].name.casefold(), pair[0])))


@lru_cache(maxsize=4096)
def _thing(codec: Codec[Any], text: str) -> Any:
    """Most of a library is starters that nobody has changed, which all campaigns can share."""
    return codec.load(json.loads(text))
