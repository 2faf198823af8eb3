"""A card's face as plain paragraphs, which can run on from one paper card to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.treasure.encumbrance import pounds
from rules.widgets import Row
from rules.words import listed
from sheets.cards import CardView


@dataclass(frozen=True)
class PaperCard:
    kind: str
    name: str
    picture: str
    # Each has a label in bold, which may be empty.
    paragraphs: tuple[tuple[str, str], ...]
    foot: str


def paper_card(card: CardView) -> PaperCard:
    figures = ((card.gold, f"{card.gold:,} gold"), (card.weight, f"{card.weight:,g} lb"))
    foot = " · ".join(words for figure, words in figures if figure)
    return PaperCard(card.kind, card.name, card.picture, (*_paragraphs(card),), foot)


def as_row(card: CardView) -> Row:
    """On a sheet, a card is a line of the inventory, with what it does and what it takes."""
    charges = "" if card.charges is None else f"{card.charges} of {card.most_charges} charges"
    tags = (card.kind.capitalize(), *card.tags, charges, card.weight and pounds(card.weight))
    lines = [
        f"{one.name}: {one.numbers or one.text}".removesuffix(": ")
        for one in card.properties
        if not one.false
    ]
    lines += (f"{label} {text}" for label, text in _requirements(card))
    return Row(card.id, card.name, "\n".join(lines), tags=tuple(str(tag) for tag in tags if tag))


def _requirements(card: CardView) -> Iterator[tuple[str, str]]:
    if card.needs:
        yield "Needs.", "; ".join(need.text for need in card.needs)
    if card.checks:
        yield "Checks.", listed(card.checks)


def _paragraphs(card: CardView) -> Iterator[tuple[str, str]]:
    if card.true_name:
        yield "True name.", card.true_name
    if card.medium:
        yield "Found as.", card.medium
    yield from (("", text) for text in re.split(r"\n\s*\n", card.text) if text)
    for one in card.properties:
        label = f"{one.name}{' (false)' if one.false else ''}."
        yield label, " ".join(filter(None, (one.text, one.numbers)))
    yield from (("Clue.", clue) for clue in card.clues)
    yield from _requirements(card)
    if card.cure:
        yield "Cure.", card.cure
    if card.charges is not None:
        # Few enough are rings to cross off with a pencil.
        spent = card.most_charges - card.charges
        rings = " ".join("○" * card.charges + "⊗" * spent)
        yield (
            "Charges.",
            rings if card.most_charges <= 20 else f"{card.charges} of {card.most_charges}",
        )
