"""The buttons that move gear to and from the piles and the shop."""

from collections.abc import Hashable
from dataclasses import replace

from campaigns.engine.packs import gear_id
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.gear.selectors import MAX_LISTED, GearView, gear_view, how_many
from campaigns.treasure.piles import pile_pack
from campaigns.treasure.selectors.controls import for_own_character, pile_input
from campaigns.treasure.settings import settings_of
from campaigns.treasure.wares import offer_for_gear
from rules.controls import Control, Form, Input, Tap, primary, tap
from rules.gear.rows import Gear


def shop_terms(viewer: Viewer) -> Hashable:
    """An input: all that bears on what the shop would pay for gear."""
    return settings_of(viewer.state).shop.open and inputs.cards(viewer)


def gear_taps(viewer: Viewer, character: str, row: Gear) -> tuple[Tap, ...]:
    if viewer.solo:
        return ()
    key = gear_id(character, row.id)
    piles = {"stash": "Put in the stash", "loot": "Put in the loot pile"}
    taps = (tap(label, "put_gear", gear=key, place=place) for place, label in piles.items())
    return (*taps, *filter(None, [sell_gear_tap(viewer, character, row)]))


def sell_gear_tap(viewer: Viewer, character: str, row: Gear) -> Tap | None:
    shop, seller = settings_of(viewer.state).shop, viewer.table.creatures[character]
    if not (shop.open and seller.in_play) or seller.foe:
        return None
    if (offer := offer_for_gear(viewer.state, row, row.count)) == 0:
        return None
    sell = tap("Sell", "sell_gear", gear=gear_id(character, row.id), rate=shop.rate)
    if row.count == 1:
        return replace(sell, label=f"Sell for {offer:,} gold")
    return replace(sell, hint=f"{offer:,} gold for all {row.count:,}")


def gear_in_pile(viewer: Viewer, pile: str, verb: str) -> tuple[GearView, ...]:
    """Those past the limit come into view as others are taken."""
    rows = pile_pack(viewer.state, pile).gear.rows[:MAX_LISTED]
    views = ((row, gear_view(pile, row)) for row in rows)
    return tuple(replace(view, controls=_taking(viewer, row, view, verb)) for row, view in views)


def _taking(viewer: Viewer, row: Gear, view: GearView, verb: str) -> tuple[Control, ...]:
    take = tap(verb, "take_gear", gear=view.id)
    found = for_own_character(viewer, take, view.name, how_many(row))
    return (found,) if found else ()


def add_gear_form() -> Form:
    hint = "One thing to a line, such as “3 torches” or “Silver cup, 1 lb, 30 gold”."
    inputs = (Input("name", "Gear", "lines", hint=hint, required=True), pile_input())
    return Form("Add gear", inputs, (primary(tap("Add it", "deal_gear")),))
