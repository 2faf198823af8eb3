"""The shop: its wares and prices while it is open, and for the referee at any time."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from campaigns.cards.selectors.cards import card_view
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.gear.selectors import MAX_LISTED, how_many
from campaigns.treasure.selectors.controls import add_cards_form, for_own_character, sell_tap
from campaigns.treasure.selectors.gear import sell_gear_tap
from campaigns.treasure.settings import Shop, settings_of, shop_stock
from campaigns.treasure.wares import as_gear
from rules.controls import Control, Form, Input, Tap, primary, tap
from rules.gear.rows import MAX_COUNT, Gear
from rules.inputs import number
from rules.widgets import Row, Rows
from rules.words import listed
from sheets.cards import CardView
from sheets.models import Card


@dataclass(frozen=True)
class ShopView:
    name: str
    open: bool
    terms: str
    controls: tuple[Control, ...]
    wares: tuple[CardView, ...]
    selling: tuple[Rows, ...]


def shoppers(viewer: Viewer) -> Hashable:
    """An input. A closed shop shows a player nothing, whatever else changes."""
    if not (viewer.referee or settings_of(viewer.state).shop.open):
        return None
    return inputs.cards(viewer), inputs.statuses(viewer), inputs.purses(viewer)


def shop_view(viewer: Viewer) -> ShopView | None:
    shop, referee = settings_of(viewer.state).shop, viewer.referee
    if not (shop.open or referee):
        return None
    cards = sorted(shop_stock(viewer.state), key=lambda card: card.name.casefold())
    terms = [f"It pays {shop.rate}% of what a thing is worth." if shop.rate else "It only sells."]
    if not shop.open:
        terms.insert(0, "Players see nothing of it until you open it.")
    elif mine := [c for c in viewer.table.party if c.id in viewer.plays]:
        terms.append(listed(f"{c.name} has {c.gold:,} gold" for c in mine) + ".")
    return ShopView(
        name=shop.name,
        open=shop.open,
        terms=" ".join(terms),
        controls=_referee_controls(viewer, shop, has_wares=bool(cards)) if referee else (),
        wares=tuple(_for_sale(viewer, shop, card) for card in cards),
        selling=_sell_rows(viewer),
    )


def _referee_controls(viewer: Viewer, shop: Shop, *, has_wares: bool) -> tuple[Control, ...]:
    inputs = (
        Input("name", "Name", value=shop.name, required=True),
        Input("rate", "It pays (% of worth)", "number", str(shop.rate), low=0, high=100),
    )
    taps = [primary(tap("Save", "set_shop"))]
    if has_wares:
        taps.append(tap("Add the general store’s wares", "stock_general_store"))
        taps.append(tap("Clear the shelves", "unstock_shop"))
    switch = tap("Close the shop" if shop.open else "Open the shop", "set_shop", open=not shop.open)
    return (
        *(() if has_wares else [primary(tap("Stock a general store", "stock_general_store"))]),
        add_cards_form(viewer, "shop"),
        Form("Change the shop", inputs, tuple(taps)),
        replace(switch, primary=has_wares and not shop.open),
    )


def _for_sale(viewer: Viewer, shop: Shop, card: Card) -> CardView:
    price, endless = shop.price_of(card), shop.ware(card).endless
    controls: list[Control | None] = []
    if viewer.referee:
        inputs = (
            Input("price", "Price in gold", "number", str(price), low=0),
            Input("endless", "It never runs out", "tick", str(endless)),
        )
        taps = (
            primary(tap("Save", "price_card", card=card.id)),
            tap("Back to the deck", "unstock_shop", card=card.id),
        )
        controls.append(Form(f"Price: {price:,} gold", inputs, taps, title=f"Price {card.name}"))
    if shop.open:
        controls += _buying(viewer, card, price)
    view, tags = card_view(viewer, card), () if endless else ("Only one",)
    return replace(view, controls=tuple(filter(None, controls)), tags=tags, edit_url="")


def _buying(viewer: Viewer, card: Card, price: int) -> list[Control | None]:
    is_gear = as_gear(viewer.state, card) is not None
    buy = tap("Buy", "buy_gear" if is_gear else "buy_card", card=card.id, price=price)
    count = (number("count", f"How many, at {price:,} gold each", 1, 1, MAX_COUNT),) * is_gear
    if viewer.referee:
        return [for_own_character(viewer, buy, card.name, count)]
    one = for_own_character(viewer, replace(buy, label=f"Buy for {price:,} gold"), card.name)
    several = for_own_character(viewer, buy, card.name, count) if is_gear else None
    return [several and replace(several, label="Several"), one]


def _sell_rows(viewer: Viewer) -> tuple[Rows, ...]:
    table, state = viewer.table, viewer.state
    rows = tuple(
        Row(card.id, card.name, f"Held by {table.creatures[holder].name}", controls=(sale,))
        for card in state.cards.in_play()
        if (holder := card.holder_id) and table.viewer.runs(holder)
        if (sale := sell_tap(viewer, card))
    )
    rows += tuple(
        Row(f"{c.id} {row.id}", row.whole, f"Carried by {c.name}", controls=(_selling(row, sale),))
        for c in table.party
        if c.id in viewer.plays
        for row in c.gear.rows[:MAX_LISTED]
        if (sale := sell_gear_tap(viewer, c.id, row))
    )
    return (Rows("Sell", rows),) if rows else ()


def _selling(row: Gear, sale: Tap) -> Control:
    if row.count == 1:
        return sale
    [count] = how_many(row)
    everything = replace(count, value=str(row.count))
    return Form("Sell", (everything,), (primary(sale),), title=f"Sell {row.name}")
