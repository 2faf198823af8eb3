"""Treasure in the open: the loot pile, the party stash, cards on show, and the dead."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from campaigns.cards.selectors.cards import card_view
from campaigns.cards.selectors.places import cards_in
from campaigns.engine.selectors import inputs
from campaigns.engine.viewer import Viewer
from campaigns.gear.selectors import GearView
from campaigns.treasure.piles import Body, bodies, pile_pack, pile_purse
from campaigns.treasure.selectors.controls import (
    add_cards_form,
    add_gold_form,
    for_own_character,
    pile_summary,
    plant_form,
    show_tap,
    split_form,
    take_gold_form,
)
from campaigns.treasure.selectors.gear import add_gear_form, gear_in_pile
from campaigns.treasure.settings import settings_of
from rules.controls import Control, Form, primary, tap
from rules.widgets import Row, Rows
from rules.words import counted, listed
from sheets.cards import CardView
from sheets.models import Card


@dataclass(frozen=True)
class PileView:
    gold: str
    gold_controls: tuple[Control, ...]
    cards: tuple[CardView, ...]
    gear: tuple[GearView, ...]
    # For the pile as a whole.
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class Announcement:
    """What waits for the table's attention, small enough to stand beside a sheet or a fight."""

    title: str
    summary: str
    loot: PileView | None
    shown: tuple[CardView, ...]
    fallen: tuple[Rows, ...]
    # The shop's name, while it is open.
    shop: str


def ritual_readiness(viewer: Viewer) -> Hashable:
    """An input. Of a card in the open, only a ritual's needs follow its performer's sheet."""
    state = viewer.state

    def any_ritual() -> bool:
        cards = (c for c in state.cards.in_play() if c.shown or c.place != Card.Place.DECK)
        return any(c.kind == Card.Kind.RITUAL and state.design_of(c).needs for c in cards)

    if not state.keep("ritual in the open", state.stamp(Card), any_ritual):
        return None
    return inputs.game_state(viewer), inputs.purses(viewer)


def adding_controls(viewer: Viewer) -> tuple[Control, ...]:
    if not viewer.referee:
        return ()
    cards = add_cards_form(viewer, "loot", "stash")
    forms = (add_gold_form(), cards, add_gear_form(), plant_form(viewer))
    return tuple(filter(None, forms))


def loot_pile(viewer: Viewer) -> PileView | None:
    pile = _pile(viewer, "loot", "Claim")
    if pile is None or not _may_share(viewer):
        return pile
    leave = (tap("Leave it behind", "leave_loot"),) if viewer.referee else ()
    return replace(pile, controls=(tap("Stash it all", "stash_loot"), *leave))


def stash(viewer: Viewer) -> PileView | None:
    return _pile(viewer, "stash", "Take")


def on_show(viewer: Viewer) -> tuple[CardView, ...]:
    runs = viewer.runs
    return tuple(
        replace(card_view(viewer, c), controls=(show_tap(c),) if runs(c.holder_id or "") else ())
        for c in reversed(viewer.state.cards.in_play())
        if c.shown
    )


def to_search(viewer: Viewer) -> tuple[Rows, ...]:
    found = bodies(viewer.state, foes=viewer.referee)
    return (_fallen_rows(viewer, found),) if found else ()


def announcement(viewer: Viewer) -> Announcement | None:
    if viewer.solo:
        return None
    state = viewer.state
    cards, gear = cards_in(state, Card.Place.LOOT), pile_pack(state, "loot").gear.rows
    pile = pile_summary(len(cards), pile_purse(state, "loot").gold, len(gear))
    shown, shop = on_show(viewer), settings_of(state).shop
    foes = [b for b in bodies(state, foes=True) if b.character.foe] if viewer.referee else []
    news = {
        "Loot": pile,
        "On show": shown and (shown[0].name if len(shown) == 1 else counted(len(shown), "card")),
        "Bodies to search": foes and counted(len(foes), "fallen foe"),
        "Shop open": shop.open and shop.name,
    }
    titles = [title for title, summary in news.items() if summary]
    if not titles:
        return None
    return Announcement(
        title=titles[0],
        summary=" · ".join([str(news[titles[0]]), *(title.lower() for title in titles[1:])]),
        loot=loot_pile(viewer),
        shown=shown,
        fallen=(_fallen_rows(viewer, foes),) if foes else (),
        shop=shop.name if shop.open else "",
    )


def _pile(viewer: Viewer, place: str, verb: str) -> PileView | None:
    gold, cards = pile_purse(viewer.state, place).gold, cards_in(viewer.state, place)
    gear = gear_in_pile(viewer, place, verb)
    if not (gold or cards or gear):
        return None
    sharing = (split_form(viewer, place, gold), take_gold_form(viewer, place)) if gold else ()
    return PileView(
        gold=f"{gold:,}" if gold else "",
        gold_controls=tuple(filter(None, sharing)) if _may_share(viewer) else (),
        cards=tuple(_claimable(viewer, card, verb) for card in cards),
        gear=gear,
    )


def _claimable(viewer: Viewer, card: Card, verb: str) -> CardView:
    view = card_view(viewer, card)
    if viewer.referee:
        gives = (c for c in view.controls if isinstance(c, Form) and c.label == "Give")
        return replace(view, controls=tuple(gives))
    claim = for_own_character(viewer, primary(tap(verb, "claim_card", card=card.id)), card.name)
    return replace(view, controls=(claim,) if claim else ())


def _fallen_rows(viewer: Viewer, found: list[Body]) -> Rows:
    several = sum(body.character.foe for body in found) > 1
    every = (tap("Loot every foe", "loot_dead"), tap("Leave them", "leave_dead"))
    return Rows(
        "Bodies to search",
        tuple(_body_row(viewer, body) for body in found),
        controls=every if several else (),
    )


def _body_row(viewer: Viewer, body: Body) -> Row:
    dead = body.character
    if viewer.runs(dead.id):
        gold = [f"{dead.gold:,} gold"] if dead.gold else []
        text = listed([*(card.name for card in body.cards), *(["gear"] * bool(body.gear)), *gold])
    else:
        text = pile_summary(len(body.cards), dead.gold, len(body.gear))
    controls = [tap("Loot", "loot_dead", body=dead.id, gear=True)] if _may_share(viewer) else []
    if dead.foe:
        controls.append(tap("Leave", "leave_dead", body=dead.id))
    return Row(dead.id, dead.name, text, controls=tuple(controls))


def _may_share(viewer: Viewer) -> bool:
    return viewer.referee or any(viewer.runs(c.id) for c in viewer.table.party)
