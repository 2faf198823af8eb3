"""A deck's cards by id, loaded lazily, since there may be thousands."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from functools import cached_property

from django.db.models import QuerySet

from campaigns.engine.db.prepared import Prepared
from campaigns.engine.snapshots import Row, Rows
from campaigns.models import Campaign
from sheets.models import Card

_UNTOUCHED: dict[str, object] = {
    "holder_id": None,
    "place": Card.Place.DECK,
    "shown": False,
    "learned": [],
    "told": {},
    "stages": {},
    "offers": {},
}


def cards_of(deck: str) -> QuerySet[Card]:
    return Card.objects.filter(deck=deck, removed=False).order_by("created_at", "id")


CARDS_IN_PLAY = Rows(Card, lambda deck: cards_of(deck).exclude(**_UNTOUCHED))
_ONE = Prepared(lambda deck, key: cards_of(deck).filter(id=key))


class DeckCards(Mapping[str, Card]):
    """Oldest first. A card is one instance however it is reached, so a change to it is seen."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._deck = campaign, campaign.deck_id
        self._loaded: dict[str, Card] = {}
        self._has_all = self._has_touched = False

    def __getitem__(self, key: str) -> Card:
        if key not in self._loaded and not self._has_all and key.isprintable():
            row = self._rows.get(key)
            self._remember([CARDS_IN_PLAY.instance(row)] if row else _ONE(self._deck, key))
        return self._loaded[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def values(self) -> ValuesView[Card]:
        return self._all.values()

    def items(self) -> ItemsView[str, Card]:
        return self._all.items()

    def fingerprint(self, key: str) -> int:
        """Of a card in play, as it was stored when they were read."""
        return row.fingerprint if (row := self._rows.get(key)) else 0

    @cached_property
    def _rows(self) -> Mapping[str, Row]:
        return CARDS_IN_PLAY.read(self._campaign, self._deck)

    def in_play(self) -> list[Card]:
        """Every card that has left the deck, or that anyone knows something of."""
        if not (self._has_all or self._has_touched):
            self._remember([*map(CARDS_IN_PLAY.instance, self._rows.values())])
            self._has_touched = True
        touched = (
            card
            for card in list(self._loaded.values())
            if any(getattr(card, column) != blank for column, blank in _UNTOUCHED.items())
        )
        return sorted(touched, key=lambda card: (card.created_at, card.id))

    @cached_property
    def _all(self) -> dict[str, Card]:
        cards = self._remember(list(cards_of(self._deck)))
        self._has_all = True
        return {card.id: card for card in cards}

    def _remember(self, cards: list[Card]) -> list[Card]:
        return [self._loaded.setdefault(card.id, card) for card in cards]
