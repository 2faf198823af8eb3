"""What else can be done with a card, besides giving it to someone. These join its Give form."""

from dataclasses import replace

from campaigns.cards.places import lies_in
from campaigns.engine.viewer import Viewer
from campaigns.treasure.settings import settings_of
from campaigns.treasure.shop import is_set_aside, offer_for
from rules.controls import Tap, tap
from sheets.models import Card

_PUTTING = {"loot": "Drop in the loot", "stash": "Put in the stash", "shop": "Put in the shop"}


def disposal_taps(viewer: Viewer, card: Card) -> tuple[Tap, ...]:
    state = viewer.state
    if state.campaign.solo or not viewer.runs(card.holder_id or ""):
        return ()
    taps = [show_tap(card)]
    places = _PUTTING if viewer.referee else ("loot", "stash")
    now = Card.Place.SHOP if is_set_aside(state, card) else lies_in(state, card)
    taps += [
        tap(_PUTTING[place], "put_card", card=card.id, place=place)
        for place in places
        if place != now
    ]
    if sale := sell_tap(viewer, card):
        taps.append(sale)
    return tuple(replace(one, group="Or") for one in taps)


def show_tap(card: Card) -> Tap:
    if card.shown:
        return tap("Stop showing it", "show_card", card=card.id, shown=False)
    return tap("Show to the table", "show_card", card=card.id)


def sell_tap(viewer: Viewer, card: Card) -> Tap | None:
    if not any(creature.id == card.holder_id for creature in viewer.table.party):
        return None
    shop = settings_of(viewer.state).shop
    offer = offer_for(shop, card) if shop.open else 0
    return (
        tap(f"Sell for {offer:,} gold", "sell_card", card=card.id, price=offer) if offer else None
    )
