"""Rituals: who knows one, who is ready to perform it, and its buttons and forms."""

from collections.abc import Container, Iterator
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any

from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Seat
from rules.cards.lore import Lore
from rules.cards.readiness import Readiness, readiness
from rules.clock import format_duration
from rules.controls import Choice, Control, Form, Input, Tap, tap
from rules.game import AnyTable
from rules.table import Creature
from rules.words import listed
from sheets.designs import knows_ritual, lore_of
from sheets.models import Card

# What a ritual's checks are about, for the game that rolls them.
RITUAL = "rituals"


def knowers(state: State, card: Card) -> list[Seat]:
    """Those who know a ritual by heart or have a clue to it: they would lose it with its card."""
    if card.kind != Card.Kind.RITUAL:
        return []
    return [seat for key, seat in state.seats.items() if key in card.learned or key in card.stages]


def names_of(seats: list[Seat]) -> str:
    return listed(seat.character.name for seat in seats)


def readiness_for(
    state: State, table: AnyTable, ritual: Card, who: str, only: Container[str] | None = None
) -> Readiness:
    """Of their item cards, or `only` some of them, the cheapest would be used up first."""
    held = (c for c in state.cards.in_play() if c.holder_id == who and c.kind == Card.Kind.ITEM)
    items = {
        card.id: card.name
        for card in sorted(held, key=lambda card: card.gold)
        if only is None or card.id in only
    }
    return readiness(state.game, table, who, state.design_of(ritual).needs, items)


def with_worth(card: Card) -> str:
    return f"{card.name} (worth {card.gold:,} gold)" if card.gold else card.name


def _own_creatures(viewer: Viewer, sheet_of: str | None) -> list[Creature[Any]]:
    creatures = (c for c in viewer.table.creatures.values() if sheet_of in (None, c.id))
    return [c for c in creatures if c.in_play and not c.hidden and viewer.runs(c.id)]


def performers(viewer: Viewer, card: Card, sheet_of: str | None) -> list[Creature[Any]]:
    return [c for c in _own_creatures(viewer, sheet_of) if knows_ritual(card, c.id)]


def ritual_controls(viewer: Viewer, card: Card, sheet_of: str | None) -> Iterator[Control]:
    lore, able = lore_of(card), performers(viewer, card, sheet_of)
    if able:
        yield perform_form(viewer, card, able)
    if able or viewer.referee:
        yield from _teach_form(viewer, card, able)
    if viewer.referee and (clue := clue_form(viewer, card)):
        yield clue
    # On the page of all cards a referee runs everyone, and these are the players' to answer.
    if sheet_of or not viewer.referee:
        own = _own_creatures(viewer, sheet_of)
        for creature in own:
            prefix = f"{creature.name}: " if own[1:] else ""
            for button in _next_steps(viewer, card, lore, creature.id):
                yield replace(button, label=prefix + button.label)


def perform_form(viewer: Viewer, card: Card, able: list[Creature[Any]]) -> Form:
    checks, traits = viewer.game.cards.checks, viewer.state.design_of(card).checks
    unsure: dict[str, None] = {}
    fitting: set[str] = set()
    taps, lacking = [], False
    for creature in able:
        ready = readiness_for(viewer.state, viewer.table, card, creature.id)
        missing = ready.which("missing")
        unsure |= dict.fromkeys(map(str, ready.which("ask")))
        lacking |= bool(missing)
        fitting.update(ready.cards_fitting)
        chances = [checks.chance(viewer.table, creature.id, t, RITUAL) for t in traits if checks]
        button = tap(
            f"{creature.name} performs it", "perform_ritual", card=card.id, character=creature.id
        )
        taps.append(
            replace(
                button,
                hint=f"Missing: {listed(missing)}" if missing else "",
                chance=prod(chances, start=Fraction(1)) if chances and not missing else None,
                primary=len(able) == 1 and not missing,
            )
        )
    seen = (c for c in viewer.table.creatures.values() if c.in_play and not c.hidden)
    targets = (Choice("", "The performer"), *(Choice(c.id, c.name) for c in seen if [c] != able))
    inputs = [Input("target", "Upon", "one", "", targets)] if targets[1:] else []
    if fitting:
        inputs.append(_materials_input(viewer, fitting))
    if unsure:
        inputs.append(Input("vouched", "I vouch for the rest", "tick", hint=listed(unsure)))
    if (lacking or fitting) and viewer.referee:
        inputs.append(Input("waive", "Waive what is missing", "tick"))
    used = any(need.kind in ("material", "gold") for need in viewer.state.design_of(card).needs)
    hint = "Its materials are used up, whether it works or not." if used else ""
    hint += " They count once they are in the Pack." * (used and lacking)
    if lacking and not viewer.referee:
        hint += " Only the referee can waive what is missing."
    return Form("Perform", tuple(inputs), tuple(taps), title=card.name, hint=hint.strip())


def _materials_input(viewer: Viewer, fitting: set[str]) -> Input:
    """None is ticked, so that no card is destroyed unasked."""
    cards = (card for card in viewer.state.cards.in_play() if card.id in fitting)
    choices = tuple(Choice(c.id, with_worth(c)) for c in sorted(cards, key=lambda c: c.gold))
    hint = "The gear has too few materials. A card that is used up is destroyed."
    return Input("cards", "Cards to use up", "many", choices=choices, hint=hint)


def _teach_form(viewer: Viewer, card: Card, able: list[Creature[Any]]) -> Iterator[Form]:
    teachers = [Choice(creature.id, creature.name) for creature in able]
    if viewer.referee:
        teachers.append(Choice("", "Someone else"))
    # Who else knows it is not for a player to see.
    knowing = set(lore_of(card).learned) if viewer.referee else {creature.id for creature in able}
    taps = tuple(
        replace(tap(c.name, "teach_ritual", card=card.id, character=c.id), group="Teach it to")
        for c in viewer.table.party
        if c.id not in knowing
    )
    first, *others = teachers
    inputs = (
        Input("teacher", "Teacher", "one" if others else "hidden", first.value, tuple(teachers)),
        Input("fee", "Fee in gold", "number", low=0, hint="With a fee, they must agree to pay."),
    )
    if taps:
        yield Form("Teach", inputs, taps, title=f"Teach {card.name}")


def clue_form(viewer: Viewer, card: Card) -> Form | None:
    """For a referee, while a ritual has clues and somebody does not know it."""
    if card.kind != Card.Kind.RITUAL:
        return None
    lore, stages = lore_of(card), viewer.state.design_of(card).stages
    taps = []
    for creature in viewer.table.party:
        if stages and creature.id not in lore.learned:
            had = lore.stages.get(creature.id, 0)
            hint = f"clue {had + 1} of {len(stages)}" if stages[had:] else "the ritual itself"
            button = tap(creature.name, "open_stage", card=card.id, character=creature.id)
            taps.append(replace(button, hint=hint))
    if not taps:
        return None
    everyone = [tap("The whole party", "open_stage", card=card.id)] if taps[1:] else []
    hint = " ".join(f"Clue {at}: “{stage.text}”" for at, stage in enumerate(stages, 1))
    return Form("Clue", (), (*taps, *everyone), f"Give a clue to {card.name}", hint)


def _next_steps(viewer: Viewer, card: Card, lore: Lore, who: str) -> Iterator[Tap]:
    ids = {"card": card.id, "character": who}
    if offer := lore.offers.get(who):
        yield tap(f"Learn it for {offer.fee:,} gold", "learn_ritual", fee=offer.fee, **ids)
        yield tap("Decline", "decline_ritual", **ids)
    checks, trait = viewer.game.cards.checks, _trait_to_follow(viewer, card, lore, who)
    # A referee may allow a second try in a day.
    if checks and trait and (viewer.referee or not lore.wait_for(who, viewer.table.clock)):
        chance = checks.chance(viewer.table, who, trait, RITUAL)
        yield replace(tap("Follow the clue", "follow_clue", **ids), hint=trait, chance=chance)


def _trait_to_follow(viewer: Viewer, card: Card, lore: Lore, who: str) -> str:
    uncovered = viewer.state.design_of(card).stages[: lore.stages.get(who, 0)]
    rolled = viewer.game.cards.checks and uncovered and who not in lore.learned
    return uncovered[-1].trait if rolled else ""


def next_step_hint(viewer: Viewer, card: Card, sheet_of: str | None) -> str:
    """Tells a player what to do about a clue, where there is no check to roll just now."""
    if viewer.referee or card.kind != Card.Kind.RITUAL:
        return ""
    lore, hints = lore_of(card), []
    for seeker in _own_creatures(viewer, sheet_of):
        if seeker.id not in lore.stages or knows_ritual(card, seeker.id):
            continue
        if not _trait_to_follow(viewer, card, lore, seeker.id):
            hints.append(f"No roll leads on. Tell the referee how {seeker.name} follows this up.")
        elif wait := lore.wait_for(seeker.id, viewer.table.clock):
            hints.append(
                f"{seeker.name} can try this clue again in {format_duration(wait)} of game time."
            )
    return " ".join(hints)
