"""Between the rows of a file, the cards of another campaign, and the cards of a deck."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from campaigns.engine.state import State
from rules.cards.design import Design
from rules.codec import Codec, Stored
from rules.game import AnyGame
from sheets.designs import design_of
from sheets.ids import new_id
from sheets.imports.cards import CardRow
from sheets.models import Card, Picture

MAX_PICTURE_BYTES = 20_000_000


def new_cards(state: State, kind: str, rows: Iterable[CardRow]) -> list[Card]:
    deck, codec = state.campaign.deck_id, state.game.cards.design
    return [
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


def as_rows(state: State, kind: str) -> list[CardRow]:
    return [_as_row(card, state.game) for card in state.cards.values() if card.kind == kind]


@dataclass
class Copies:
    """Copies of the cards that one deck has and another has no like of."""

    cards: dict[str, list[Card]] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    # How many were left for next time, so that storing the pictures holds up no table.
    left: int = 0
    picture_bytes: int = 0

    def add(self, here: State, there: State, kind: str) -> None:
        held = set(as_rows(here, kind))
        theirs = {_as_row(c, here.game): c for c in there.cards.values() if c.kind == kind}
        fresh = {row: card for row, card in theirs.items() if row not in held}
        pairs = zip(new_cards(here, kind, fresh), fresh.values(), strict=True)
        self.cards[kind] = [card for card, original in pairs if self._illustrate(card, original)]

    def _illustrate(self, card: Card, original: Card) -> bool:
        if original.picture_id is None:
            return True
        if self.picture_bytes >= MAX_PICTURE_BYTES:
            self.left += 1
            return False
        drawn = Picture.objects.values("webp", "width", "height").get(id=original.picture_id)
        self.pictures.append(Picture(deck_id=card.deck_id, **drawn))
        self.picture_bytes += len(drawn["webp"])
        card.picture_id = self.pictures[-1].id
        return True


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
