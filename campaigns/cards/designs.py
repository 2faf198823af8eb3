"""A card's design (its properties, curse, needs and clues), validated and ready to store."""

import json
from collections.abc import Mapping
from dataclasses import replace

from campaigns.engine.state import State
from campaigns.live.forms.validation import data_of, load_validated
from rules.cards.design import Design
from rules.cards.starter import starter_pack
from rules.codec import Stored
from sheets.ids import new_id
from sheets.models import Card


def stored_design(state: State, sent: Mapping[str, object], over: Design | None = None) -> Stored:
    """What `sent` leaves out stays as in `over`. A property is known by its id."""
    codec = state.game.cards.design
    design = load_validated(codec, sent, over=over, library=state.library(), argument="design")
    free = {one.id for one in over.properties} if over else set()
    properties = []
    for one in design.properties:
        properties.append(one if one.id in free else replace(one, id=new_id()))
        free.discard(one.id)
    return codec.dump(replace(design, properties=tuple(properties)))


def starter_card(state: State, key: str) -> Card:
    """Not yet saved. In a game that has no use for its numbers, it keeps only its words."""
    starter, codec = starter_pack()[key], state.game.cards.design
    design = codec.load(starter.design)
    properties = tuple(replace(one, id=new_id()) for one in design.properties)
    return Card(
        deck_id=state.campaign.deck_id,
        kind=starter.kind,
        name=starter.name,
        text=starter.text,
        secret=starter.secret,
        gold=starter.gold,
        weight=starter.weight,
        design=codec.dump(replace(design, properties=properties)),
    )


def editable_fields(state: State, card: Card) -> tuple[str, ...]:
    """All that the editor can change, for telling whether an edit of it is stale."""
    design = data_of(state.game.cards.design, state.design_of(card))
    face = (card.kind, card.name, card.text, card.secret, str(card.gold), f"{card.weight:g}")
    return (*face, json.dumps(design, sort_keys=True))
