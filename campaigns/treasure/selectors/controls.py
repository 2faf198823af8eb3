"""The buttons and forms that move gold and cards about."""

from dataclasses import replace

from campaigns.cards.selectors.places import PLACE_NAMES, deck_choices, lies_in, older_cards_hint
from campaigns.engine.viewer import Viewer
from campaigns.treasure.piles import PILES
from campaigns.treasure.settings import is_set_aside, settings_of
from rules.controls import Choice, Control, Form, Input, Tap, primary, tap
from rules.inputs import one_of
from rules.words import counted
from sheets.models import Card

_AMOUNT = Input("amount", "How much gold", "number", low=1, required=True)
_SOME_GOLD = Input("amount", "How much gold", "number", low=1, hint="Empty for all of it.")


_PUT_LABELS = {"loot": "Drop in the loot", "stash": "Put in the stash", "shop": "Put in the shop"}


def pile_summary(cards: int, gold: int, gear: int) -> str:
    parts = ((cards, counted(cards, "card")), (gear, "gear"), (gold, f"{gold:,} gold"))
    return ", ".join(words for count, words in parts if count)


def _own_characters(viewer: Viewer) -> tuple[Choice, ...]:
    return tuple(Choice(c.id, c.name) for c in viewer.table.party if viewer.runs(c.id))


def for_own_character(
    viewer: Viewer, button: Tap, thing: str, inputs: tuple[Input, ...] = ()
) -> Control | None:
    """One tap for a player with one character and nothing to fill in. Otherwise a form."""
    taps = tuple(
        Tap(one.label, button.command, (*button.args, ("character", one.value)))
        for one in _own_characters(viewer)
    )
    if len(taps) > 1:
        return Form(button.label, inputs, taps, title=f"Who gets {thing}?", primary=button.primary)
    if not taps:
        return None
    only = replace(button, args=taps[0].args)
    return Form(button.label, inputs, (primary(only),), title=thing) if inputs else only


def take_gold_form(viewer: Viewer, pile: str) -> Form | None:
    if not (mine := _own_characters(viewer)):
        return None
    who = Input("character", "For", "one" if mine[1:] else "hidden", mine[0].value, mine)
    take = primary(tap("Take it", "take_gold", pile=pile))
    return Form(
        "Take gold", (_SOME_GOLD, who), (take,), title=f"Take gold from {PLACE_NAMES[pile]}"
    )


def split_form(viewer: Viewer, pile: str, gold: int) -> Form | None:
    party = viewer.table.party
    if len(party) < 2:
        return None
    everyone = tuple(Choice(creature.id, creature.name) for creature in party)
    among = Input("among", "Among", "many", choices=everyone, ticked=tuple(c.id for c in party))
    share, remainder = divmod(gold, len(party))
    over = f", and {remainder:,} over for the stash" if remainder else ""
    return Form(
        "Split evenly",
        (among, replace(_SOME_GOLD, folded=True)),
        (primary(tap("Split it", "split_gold", source=pile)),),
        title=f"Split {gold:,} gold",
        hint=f"Among all {len(party)}, that is {share:,} each{over}.",
        primary=pile == "loot",
    )


def pass_gold_form(viewer: Viewer, character: str) -> Form:
    """The taker is a field, not a button each, so that the Enter key pays nobody by accident."""
    friends = [Choice(c.id, c.name) for c in viewer.table.party if c.id != character]
    to = Input("to", "To", "one", "stash", (Choice("stash", "The party stash"), *friends))
    taps = [primary(tap("Pass it", "pass_gold", character=character))]
    if friends and viewer.table.creatures[character].in_play:
        taps.append(tap("Split it among the party", "split_gold", source=character))
    return Form("Pass gold", (_AMOUNT, to), tuple(taps))


def add_gold_form() -> Form:
    amount = replace(_AMOUNT, low=None, hint="A minus sign takes it away.")
    return Form("Add gold", (amount, pile_input()), (primary(tap("Add it", "deal_gold")),))


def pile_input() -> Input:
    return one_of("to", "To", ((pile, PLACE_NAMES[pile].capitalize()) for pile in PILES))


def add_cards_form(viewer: Viewer, *places: str) -> Form:
    hint = older_cards_hint(viewer, "use its Give")
    if not (choices := deck_choices(viewer)):
        return Form("Add cards", (), (), hint=hint or "The deck has none. Write some in Prepare.")
    to = one_of("place", "To", ((place, PLACE_NAMES[place].capitalize()) for place in places))
    inputs = (
        Input("cards", "From the deck", "many", choices=choices),
        to if places[1:] else replace(to, kind="hidden"),
    )
    whole = tuple(one.value for one in choices)
    taps = (
        primary(tap("Add them", "put_cards")),
        tap(f"Add all {len(whole)}", "put_cards", cards=whole),
    )
    return Form("Add cards", inputs, taps if whole[1:] else taps[:1], hint=hint)


def plant_form(viewer: Viewer) -> Form | None:
    foes = tuple(Choice(c.id, c.name) for c in viewer.table.creatures.values() if c.foe)
    if not (foes and viewer.referee):
        return None
    inputs = [
        Input("character", "On", "one", foes[0].value, foes),
        replace(_AMOUNT, required=False),
    ]
    secret = "It stays secret until the foe falls and you loot it."
    taps = [tap("Plant the gold", "add_gold")]
    if cards := deck_choices(viewer):
        hint = older_cards_hint(viewer, "make a copy")
        inputs.append(Input("card", "Which card", "one", cards[0].value, cards, hint=hint))
        taps.append(tap("Plant the card", "give_card"))
    return Form("Plant on a foe", tuple(inputs), tuple(taps), hint=secret)


def disposal_taps(viewer: Viewer, card: Card) -> tuple[Tap, ...]:
    state = viewer.state
    if state.campaign.solo or not viewer.runs(card.holder_id or ""):
        return ()
    taps = [show_tap(card)]
    places = _PUT_LABELS if viewer.referee else ("loot", "stash")
    now = Card.Place.SHOP if is_set_aside(state, card) else lies_in(state, card)
    taps += [tap(_PUT_LABELS[to], "put_card", card=card.id, place=to) for to in places if to != now]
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
    offer = shop.offer_for(card) if shop.open else 0
    label = f"Sell for {offer:,} gold"
    return tap(label, "sell_card", card=card.id, price=offer) if offer else None
