"""The shop's stock and prices.

Whatever lies outside the deck is in plain sight. So a closed shop's stock waits in the deck, listed
in its wares, and is put out when it opens.
"""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.cards.reading import in_play
from campaigns.gate.ledger import Ledger
from campaigns.state import State
from campaigns.treasure.customs import Shop, Ware, customs_of, keep_customs
from campaigns.treasure.places import lies_in
from sheets.models import Card


def stock(state: State) -> list[Card]:
    shop = customs_of(state).shop
    waiting = shop.wares and not shop.open
    return [
        card
        for card in (state.cards.values() if waiting else in_play(state))
        if (place := lies_in(state, card)) == Card.Place.SHOP
        or (place == Card.Place.DECK and not shop.open and card.id in shop.wares)
    ]


def price_of(shop: Shop, card: Card) -> int:
    price = shop.wares.get(card.id, Ware()).price
    return card.gold if price is None else price


def is_endless(shop: Shop, card: Card) -> bool:
    return shop.wares.get(card.id, Ware()).endless


def offer_for(shop: Shop, card: Card) -> int:
    """What the shop pays for a card, rounded down."""
    return card.gold * shop.rate // 100


def listing(shop: Shop, cards: Iterable[Card]) -> Shop:
    """The shop with just these wares, each at the price it had."""
    return replace(shop, wares={card.id: shop.wares.get(card.id, Ware()) for card in cards})


def keep_shop(ledger: Ledger, state: State, shop: Shop) -> None:
    keep_customs(ledger, state, replace(customs_of(state), shop=shop))
