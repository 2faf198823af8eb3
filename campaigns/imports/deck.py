"""Between the rows of a file, the cards of another campaign, and the cards of a deck."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.cards.moving import copy_card
from campaigns.gate.command import Act
from campaigns.state import State
from rules.cards.design import Design
from rules.codec import Codec, Stored
from rules.game import AnyGame
from sheets.designs import design_of
from sheets.ids import new_id
from sheets.imports.cards import CardRow
from sheets.models import Card


def add_rows(act: Act, kind: str, rows: Iterable[CardRow]) -> None:
    deck, codec = act.state.campaign.deck_id, act.state.game.cards.design
    cards = [
        Card(
            deck_id=deck,
            kind=kind,
            name=row.name,
            text=row.text,
            secret=row.secret,
            gold=row.gold,
            weight=row.weight,
            design=_stored(row.design, codec),
        )
        for row in rows
    ]
    act.ledger.add_all(cards)


def as_rows(state: State, kind: str) -> list[CardRow]:
    return [_as_row(card, state.game) for card in state.cards.values() if card.kind == kind]


def copy_cards(act: Act, there: State, kind: str) -> int:
    """Copy each card that this deck has no like of, and say how many there were."""
    game = act.state.game
    held = set(as_rows(act.state, kind))
    theirs = {_as_row(card, game): card for card in there.cards.values() if card.kind == kind}
    fresh = {row: card for row, card in theirs.items() if row not in held}
    add_rows(act, kind, [row for row, card in fresh.items() if not card.picture_id])
    for card in fresh.values():
        if card.picture_id:
            copy_card(act, card)
    return len(fresh)


def _as_row(card: Card, game: AnyGame) -> CardRow:
    """Without the ids of its properties, which differ between two cards that read alike."""
    design = design_of(card, game) if card.design else None
    if design:
        design = replace(design, properties=tuple(replace(p, id="") for p in design.properties))
    design = None if design == game.cards.design.type() else design
    return CardRow(card.name, card.gold, card.weight, card.text, card.secret, design)


def _stored(design: Design | None, codec: Codec[Design]) -> Stored:
    if design is None:
        return {}
    properties = tuple(replace(one, id=new_id()) for one in design.properties)
    return codec.dump(replace(design, properties=properties))
