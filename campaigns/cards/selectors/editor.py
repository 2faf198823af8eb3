"""What the card editor reads. All of it is for referees only."""

from campaigns.cards.designs import editable_fields, stored_design
from campaigns.engine.viewer import Viewer
from campaigns.live.forms.schema import Data
from campaigns.live.forms.validation import data_of
from rules.codec import Stored
from rules.refusal import version_of
from sheets.models import Card


def card_to_edit(viewer: Viewer, key: str) -> Card | None:
    viewer.refuse_players()
    return viewer.state.cards.get(key)


def card_version(viewer: Viewer, card: Card) -> str:
    viewer.refuse_players()
    return version_of(*editable_fields(viewer.state, card))


def design_data(viewer: Viewer, card: Card) -> Data:
    viewer.refuse_players()
    return data_of(viewer.game.cards.design, viewer.state.design_of(card))


def design_as_typed(viewer: Viewer, card: Card, typed: Data) -> Stored:
    """What would be stored on the card, were the form saved."""
    viewer.refuse_players()
    return stored_design(viewer.state, typed, viewer.state.design_of(card))
