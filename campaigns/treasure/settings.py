"""How one table treats treasure. It is stored on the deck, and read only through `SETTINGS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from campaigns.engine.ledger import Ledger
from campaigns.engine.state import State
from rules.codec import Codec


@dataclass(frozen=True)
class Ware:
    # None for what the card is worth.
    price: int | None = None
    # Each buyer gets a copy, and the card itself stays in the shop.
    endless: bool = False


@dataclass(frozen=True)
class Shop:
    open: bool = False
    name: str = "The shop"
    # What it pays, in percent of a card's worth. At 0 it buys nothing.
    rate: int = 50
    # By card: prices, and while it is closed the list of its stock.
    wares: Mapping[str, Ware] = field(default_factory=dict)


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
    # Characters who have taken the outfit, turned it down, or were here before it.
    outfitted: tuple[str, ...] = ()
    # None until the referee first chooses, since the usual numbers depend on the game.
    carrying: EncumbranceRule | None = None
    hirelings: tuple[Hireling, ...] = ()


SETTINGS = Codec(TreasureSettings)
# Every card on a page asks after the shop, so the customs are loaded once for each state.
_loaded: WeakKeyDictionary[State, tuple[object, TreasureSettings]] = WeakKeyDictionary()


def settings_of(state: State) -> TreasureSettings:
    stored = state.campaign.deck.customs
    if state not in _loaded or _loaded[state][0] is not stored:
        _loaded[state] = (stored, SETTINGS.load(stored))
    return _loaded[state][1]


def save_settings(ledger: Ledger, state: State, customs: TreasureSettings) -> None:
    ledger.set(state.campaign.deck, customs=SETTINGS.dump(customs))
