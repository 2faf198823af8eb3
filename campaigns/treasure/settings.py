"""A campaign's treasure settings: the shop, starting gear, the encumbrance rule and hirelings.

They are stored in `Deck.customs`, and read only through `SETTINGS`.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from campaigns.cards.selectors.places import cards_in, lies_in
from campaigns.engine.ledger import Ledger
from campaigns.engine.state import State
from rules.codec import Codec
from sheets.models import Card


@dataclass(frozen=True)
class Ware:
    # None for what the card is worth.
    price: int | None = None
    # Each buyer gets a copy, and the card itself stays in the shop.
    endless: bool = False


@dataclass(frozen=True)
class Shop:
    """Whatever lies outside the deck is in plain sight, so a closed shop's stock waits in the deck.

    It is listed in `wares`, and put out when the shop opens.
    """

    open: bool = False
    name: str = "The shop"
    # What it pays, in percent of a card's worth. At 0 it buys nothing.
    rate: int = 50
    # By card: prices, and while it is closed the list of its stock.
    wares: Mapping[str, Ware] = field(default_factory=dict)

    def ware(self, card: Card) -> Ware:
        return self.wares.get(card.id, Ware())

    def price_of(self, card: Card) -> int:
        price = self.ware(card).price
        return card.gold if price is None else price

    def offer_for(self, card: Card) -> int:
        """What it pays for a card, rounded down."""
        return card.gold * self.rate // 100

    def with_only(self, cards: Iterable[Card]) -> Self:
        """With just these wares, each at the price it had."""
        return replace(self, wares={card.id: self.ware(card) for card in cards})


@dataclass(frozen=True)
class StartingKit:
    """What a new character starts with."""

    # A number, or dice.
    gold: str = ""
    gear: str = ""
    # Cards of which each gets a copy.
    cards: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.gold or self.gear or self.cards)


@dataclass(frozen=True)
class EncumbranceRule:
    on: bool = False
    # Carried freely for each point of `trait`, or in all if there is no trait.
    pounds: int = 150
    trait: str = ""
    # Each further `step` pounds, or part of them, costs `feet` of speed.
    step: int = 25
    feet: int = 5
    # Gold to the pound. At 0 it weighs nothing.
    coins: int = 50
    # At 0 nobody is for hire.
    hireling_pounds: int = 100
    hireling_wage: int = 1


@dataclass(frozen=True)
class Hireling:
    id: str
    name: str
    employer: str


@dataclass(frozen=True)
class TreasureSettings:
    shop: Shop = Shop()
    outfit: StartingKit = StartingKit()
    # Characters who have taken the starting kit, turned it down, or were here before it.
    outfitted: tuple[str, ...] = ()
    # None until the referee first chooses, since the usual numbers depend on the game.
    carrying: EncumbranceRule | None = None
    hirelings: tuple[Hireling, ...] = ()


SETTINGS = Codec(TreasureSettings)


def settings_of(state: State) -> TreasureSettings:
    return state.load("treasure", SETTINGS, state.deck.customs)


def save_settings(ledger: Ledger, state: State, settings: TreasureSettings) -> None:
    ledger.set(state.deck, customs=SETTINGS.dump(settings))


def save_shop(ledger: Ledger, state: State, shop: Shop) -> None:
    save_settings(ledger, state, replace(settings_of(state), shop=shop))


def shop_stock(state: State) -> list[Card]:
    listed = (card for key in set_aside_ids(state) if (card := state.cards.get(key)))
    waiting = [card for card in listed if is_set_aside(state, card)]
    cards = [*waiting, *cards_in(state, Card.Place.SHOP)]
    return sorted(cards, key=lambda card: (card.created_at, card.id))


def is_set_aside(state: State, card: Card) -> bool:
    """Whether it is stock of the closed shop."""
    return card.id in set_aside_ids(state) and lies_in(state, card) == Card.Place.DECK


def set_aside_ids(state: State) -> Collection[str]:
    shop = settings_of(state).shop
    return () if shop.open else shop.wares


def kit_cards(state: State, kit: StartingKit) -> list[Card]:
    """One that has since been discarded drops out."""
    return [state.cards[key] for key in kit.cards if key in state.cards]


def kit_parts(state: State, kit: StartingKit) -> list[str]:
    return [
        *([f"{kit.gold} gold"] if kit.gold else []),
        *(card.name for card in kit_cards(state, kit)),
        *(line.strip() for line in kit.gear.splitlines() if line.strip()),
    ]


def is_offered_kit(state: State, character: str) -> bool:
    settings, creature = settings_of(state), state.creatures.get(character)
    new = (
        creature is not None
        and creature.in_play
        and not creature.foe
        and character not in settings.outfitted
    )
    return new and bool(kit_parts(state, settings.outfit))
