"""A card's buttons and forms. A player's depend only on what that player knows."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.cards.hooks import GIVE_TAPS
from campaigns.cards.selectors.rituals import knowers, names_of, ritual_controls
from campaigns.engine.viewer import Viewer
from rules.cards.lore import CURE, EVERYONE, TRUE_NAME
from rules.controls import Choice, Control, Form, Input, Tap, tap
from sheets.cards import give_form
from sheets.designs import lore_of
from sheets.models import Card

# What the check to study an item is about, for the game that rolls it.
STUDY = "curses"
_GRIP_LABELS = {"wielded": ("Wield", "Put away"), "worn": ("Wear", "Take off")}
_CURSE_OUTCOMES = {
    "destroyed": "destroys it",
    "useful": "leaves it useful",
    "valuable": "leaves it valuable",
}


def card_controls(viewer: Viewer, card: Card, sheet_of: str | None) -> Iterator[Control]:
    """Give comes first. With `sheet_of`, a ritual offers only what that character can do."""
    referee, seat = viewer.referee, viewer.state.holder_of(card)
    theirs = viewer.runs(card.holder_id or "")
    if theirs and sheet_of in (None, card.holder_id):
        yield give_control(viewer, card)
    more: list[Tap] = []
    if card.kind == Card.Kind.RITUAL:
        yield from ritual_controls(viewer, card, sheet_of)
    elif card.kind == Card.Kind.ITEM and theirs and seat:
        holder = viewer.table.creatures[seat.character_id]
        if holder.in_play:
            yield from _holder_controls(viewer, card, holder.id)
            more += _occasional_taps(viewer, card, holder.id)
    if referee:
        if card.kind != Card.Kind.HANDOUT:
            yield from _reveal_form(viewer, card)
        more += _referee_taps(viewer, card)
    if more:
        yield Form("More", (), tuple(more), title=card.name)


def give_control(viewer: Viewer, card: Card) -> Form:
    seats = viewer.state.seats
    takers = (seats[c.id].character for c in viewer.table.party if c.id != card.holder_id)
    out = viewer.state.holder_of(card) is not None or card.place != Card.Place.DECK
    more = tuple(button for taps in GIVE_TAPS for button in taps(viewer, card))
    form = give_form(card, takers, may_take_back=viewer.referee and out, more=more)
    if viewer.referee or not more:
        return form
    sells = any(button.command == "sell_card" for button in more)
    return replace(form, label="Give or sell" if sells else "Give or stash")


def _holder_controls(viewer: Viewer, card: Card, holder: str) -> Iterator[Control]:
    design = viewer.state.design_of(card)
    if not card.attuned:
        yield replace(tap("Attune", "attune_card", card=card.id), hint="learn its powers")
    if design.grip in _GRIP_LABELS:
        label = _GRIP_LABELS[design.grip][card.wielded]
        yield tap(label, "wield_card", card=card.id, wielded=not card.wielded)
    if (held := viewer.state.awake(card)) is None:
        return
    uses = viewer.game.cards.uses(viewer.table, holder, replace(held, true=held.believed))
    if uses is not None:
        yield from uses
    elif held.charges:
        yield tap("Use a charge", "use_card", card=card.id)


def _occasional_taps(viewer: Viewer, card: Card, holder: str) -> Iterator[Tap]:
    if checks := viewer.game.cards.checks:
        yield replace(
            tap("Study it", "study_card", card=card.id),
            hint=f"{checks.study}, for curses. Once a day.",
            chance=checks.chance(viewer.table, holder, checks.study, STUDY),
        )
    if card.attuned or card.wielded:
        lose = tap("Lose hold of it", "lose_hold", card=card.id)
        yield replace(lose, hint="Dropped, or knocked away.")


def _reveal_form(viewer: Viewer, card: Card) -> Iterator[Form]:
    design, told = viewer.state.design_of(card), lore_of(card).told
    secrets = {
        one.id: f"{one.name} is false" if one.shows == "false" else one.name
        for one in design.properties
        if one.shows != "open" and one.part != "freed"
    }
    if design.true_name:
        secrets[TRUE_NAME] = "Its true name"
    if design.curse:
        secrets[CURE] = "The cure"
    taps = tuple(
        tap(label, "reveal_on_card", card=card.id, what=what)
        for what, label in secrets.items()
        if EVERYONE not in told.get(what, ())
    )
    # The narrowest audience comes first, so that a hasty tap tells the least.
    party = sorted(viewer.table.party, key=lambda creature: creature.id != card.holder_id)
    whom = (*(Choice(c.id, c.name) for c in party), Choice("", "Everyone"))
    if taps:
        to = Input("character", "To", "one", whom[0].value, whom)
        yield Form("Reveal", (to,), taps, title=f"Reveal a secret of {card.name}")


def _referee_taps(viewer: Viewer, card: Card) -> Iterator[Tap]:
    design = viewer.state.design_of(card)
    if design.cursed:
        leaves = _CURSE_OUTCOMES[design.curse.leaves if design.curse else "useful"]
        yield replace(tap("Lift the curse", "lift_curse", card=card.id), hint=f"This {leaves}.")
    if card.spent and design.charges:
        yield tap("Recharge", "recharge_card", card=card.id)
    yield tap("Make a copy", "duplicate_card", card=card.id)
    discard = tap("Discard the card", "discard_card", card=card.id)
    if not (names := names_of(knowers(viewer.state, card))):
        yield discard
        return
    if viewer.state.holder_of(card) or viewer.state.in_the_open(card):
        yield replace(discard, hint=f"{names} will still remember the ritual.")
    erase = tap("Erase the ritual", "discard_card", card=card.id, forget=True)
    yield replace(erase, hint=f"{names} will forget it.")
