"""The only conversion between a card's JSON columns and the rules' values."""

from collections.abc import Set as AbstractSet
from dataclasses import fields, replace

from pydantic import JsonValue, TypeAdapter

from rules.cards.design import Design
from rules.cards.lore import HeldCard, Knowledge, Lore, active_properties
from rules.game import AnyGame
from sheets.models import Card

_LORE = TypeAdapter(Lore)


def design_of(card: Card, game: AnyGame) -> Design:
    """Whatever another game added to a design is ignored, which leaves its text."""
    design: Design = game.cards.design.load(card.design)
    return design


def lore_of(card: Card) -> Lore:
    return _LORE.validate_python({part.name: getattr(card, part.name) for part in fields(Lore)})


def lore_columns(lore: Lore) -> dict[str, JsonValue]:
    return dict(_LORE.dump_python(lore, mode="json"))


def charges_left(card: Card, design: Design) -> int | None:
    charged = design.charges and card.kind == Card.Kind.ITEM
    return max(0, design.charges - card.spent) if charged else None


def knowledge_of(card: Card, characters: AbstractSet[str]) -> Knowledge:
    """Nobody attunes to a ritual, so holding its card is enough to learn what holding teaches."""
    knowledge = Knowledge.of(lore_of(card), characters)
    holds_ritual = card.kind == Card.Kind.RITUAL and card.holder_id in characters
    return replace(knowledge, learned=True) if holds_ritual else knowledge


def as_held(card: Card, design: Design, character: str) -> HeldCard:
    knowledge = knowledge_of(card, {character})
    # A ritual needs no attuning: it does all that it does whenever it is performed.
    attuned = card.attuned or card.kind == Card.Kind.RITUAL
    believed, true = active_properties(design, knowledge, attuned=attuned)
    return HeldCard(card.id, card.name, charges_left(card, design), believed, true)


def knows_ritual(card: Card, character: str) -> bool:
    held_or_learned = card.holder_id == character or character in lore_of(card).learned
    return card.kind == Card.Kind.RITUAL and held_or_learned


def is_on_sheet(card: Card, character: str) -> bool:
    """A card that they hold, or a ritual that they know by heart."""
    by_heart = card.kind == Card.Kind.RITUAL and character in card.learned
    return card.holder_id == character or by_heart
