"""The shop's everyday wares as gear, and what the shop pays for gear."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from campaigns.engine.state import State
from campaigns.treasure.settings import settings_of, shop_stock
from rules.gear.lines import read_line
from rules.gear.rows import Gear, key_of
from sheets.models import Card, Deck


def as_gear(state: State, card: Card) -> Gear | None:
    """An item that never runs out and has nothing to it but words. "Torches, six" are six."""
    design = state.design_of(card)
    plain = design == type(design)() and not (card.secret or card.picture_id)
    if not (plain and card.kind == Card.Kind.ITEM and settings_of(state).shop.ware(card).endless):
        return None
    [row] = read_line(card.name, as_one=True)
    return replace(row, weight=card.weight / row.count or row.weight, gold=card.gold / row.count)


def offer_for_gear(state: State, row: Gear, count: int) -> int:
    """Rounded down. Gear with no worth of its own has that of the same thing in the shop."""
    worth = row.gold or _worths(state).get(key_of(row.name), 0)
    return int(round(worth * count * settings_of(state).shop.rate / 100, 4))


def _worths(state: State) -> Mapping[Hashable, float]:
    def read() -> Mapping[Hashable, float]:
        wares = filter(None, (as_gear(state, card) for card in shop_stock(state)))
        return {key_of(ware.name): ware.gold for ware in wares}

    return state.keep("worth of wares", state.stamp(Card, Deck), read)
