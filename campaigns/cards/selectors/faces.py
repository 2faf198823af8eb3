"""A card's face, as much of it as a player knows, or whole for a referee."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaigns.engine.state import State
from rules.cards.design import VISIBILITIES, Property
from rules.cards.lore import CURE, EVERYONE, TRUE_NAME, Knowledge
from rules.words import listed
from sheets.cards import CardView, NeedView, PropertyView
from sheets.designs import charges_left, lore_of
from sheets.models import Card

_PART_TAGS = {"card": (), "curse": ("Curse",), "freed": ("Once the curse is lifted",)}


def known_face(state: State, card: Card, knowledge: Knowledge) -> CardView:
    face = partial(
        CardView, card.id, card.kind, card.name, card.text, gold=card.gold, weight=card.weight
    )
    if card.kind == Card.Kind.HANDOUT:
        return face()
    design, numbers = state.design_of(card), state.game.cards.numbers
    face = partial(
        face,
        true_name=design.true_name if TRUE_NAME in knowledge.told else "",
        properties=tuple(
            PropertyView(one.name, one.text, numbers(one), knowledge.sees_through(one))
            for one in design.properties
            if knowledge.reads(one)
        ),
    )
    if card.kind == Card.Kind.RITUAL:
        needs = tuple(NeedView(str(need)) for need in design.needs)
        clues = tuple(stage.text for stage in design.stages[: knowledge.stages])
        return face(medium=design.medium, needs=needs, checks=design.checks, clues=clues)
    return face(
        charges=charges_left(card, design),
        most_charges=design.charges,
        cure=design.curse.cure if design.curse and CURE in knowledge.told else "",
    )


def whole_face(state: State, card: Card) -> CardView:
    face = known_face(state, card, Knowledge(told=frozenset((TRUE_NAME, CURE))))
    if card.kind == Card.Kind.HANDOUT:
        return replace(face, secret=card.secret)
    design, told = state.design_of(card), lore_of(card).told
    return replace(
        face,
        secret=card.secret,
        properties=tuple(_whole_property(state, p, told.get(p.id, ())) for p in design.properties),
        clues=tuple(stage.text for stage in design.stages if card.kind == Card.Kind.RITUAL),
        tags=("Cursed",) if design.cursed else (),
        asides=(*design.referee_notes(), *_who_knows(state, card)),
    )


def _who_knows(state: State, card: Card) -> Iterator[str]:
    lore, total = lore_of(card), len(state.design_of(card).stages)
    for what, called in ((TRUE_NAME, "true name"), (CURE, "cure")):
        if whom := _names(state, lore.told.get(what, ())):
            yield f"The {called} is known to {whom}."
    if whom := _names(state, lore.learned):
        yield f"{'Learned by' if card.kind == Card.Kind.ITEM else 'Known by heart to'} {whom}."
    seeking = {key: min(n, total) for key, n in lore.stages.items() if key not in lore.learned}
    for stage in sorted(set(seeking.values())):
        if whom := _names(state, tuple(key for key in seeking if seeking[key] == stage)):
            yield f"At clue {stage} of {total}: {whom}."
    for key, creature in state.creatures.items():
        if key in lore.offers:
            yield f"Offered to {creature.name} for {lore.offers[key].fee:,} gold."


def _whole_property(state: State, one: Property, told: tuple[str, ...]) -> PropertyView:
    whom = _names(state, told)
    tags = (
        *(() if one.shows == "open" else (dict(VISIBILITIES)[one.shows],)),
        *_PART_TAGS[one.part],
        *((f"Revealed to {whom}",) if whom else ()),
    )
    return PropertyView(one.name, one.text, state.game.cards.numbers(one), tags=tags, id=one.id)


def _names(state: State, characters: tuple[str, ...]) -> str:
    if EVERYONE in characters:
        return "all"
    return listed(state.creatures[key].name for key in characters if key in state.creatures)
