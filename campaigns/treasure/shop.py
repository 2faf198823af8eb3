"""The shop's stock and prices.

Whatever lies outside the deck is in plain sight. So a closed shop's stock waits in the deck, listed
in its wares, and is put out when it opens.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from campaigns.cards.places import cards_in, lies_in
from campaigns.engine.ledger import Ledger
from campaigns.engine.state import State
from campaigns.treasure.settings import Shop, Ware, save_settings, settings_of
from sheets.models import Card


def stock(state: State) -> list[Card]:
    shop = settings_of(state).shop
    listed = (card for key in shop.wares if not shop.open and (card := state.cards.get(key)))
    waiting = [card for card in listed if is_set_aside(state, card)]
    cards = [*waiting, *cards_in(state, Card.Place.SHOP)]
    return sorted(cards, key=lambda card: (card.created_at, card.id))


def is_set_aside(state: State, card: Card) -> bool:
    """Whether it is stock of the closed shop."""
    shop = settings_of(state).shop
    return not shop.open and card.id in shop.wares and lies_in(state, card) == Card.Place.DECK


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


def save_shop(ledger: Ledger, state: State, shop: Shop) -> None:
    save_settings(ledger, state, replace(settings_of(state), shop=shop))


def set_aside_ids(state: State) -> Collection[str]:
    shop = settings_of(state).shop
    return () if shop.open else shop.wares
