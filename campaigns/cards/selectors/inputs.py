"""The inputs of panels that show cards."""

from collections.abc import Hashable
from functools import partial

from campaigns.engine.selectors import inputs
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from sheets.models import Card, Deck

# The inputs of a panel that may show anyone's card, with its odds and what a ritual needs.
ANY_CARD = (inputs.cards, inputs.game_state, inputs.purses)


def _performers_sheets(viewer: Viewer) -> Hashable:
    state = viewer.state

    def any_known() -> bool:
        rituals = (card for card in state.cards.in_play() if card.kind == Card.Kind.RITUAL)
        return any(card.holder_id or card.learned for card in rituals)

    if not state.keep("a ritual is known", state.stamp(Card), any_known):
        return None
    return inputs.game_state(viewer), inputs.purses(viewer)


KNOWN_RITUALS = (inputs.cards, _performers_sheets)


def on_sheet_of(character: str) -> inputs.Input:
    """The input of `cards_held_by`: those cards, and the shop that may bid for them."""

    def read(viewer: Viewer) -> Hashable:
        state = viewer.state
        hands = state.keep("cards on sheets", state.stamp(Card), partial(_fingerprints, state))
        # An item's uses list whom it can be used on.
        targets = inputs.scene(viewer) if character in state.hands else None
        return hands.get(character), state.stamp(Deck), targets

    return read


def _fingerprints(state: State) -> dict[str | None, int]:
    found: dict[str | None, int] = {}
    for card in state.cards.in_play():
        for key in (card.holder_id, *card.learned, *card.stages, *card.offers):
            found[key] = hash((found.get(key), state.cards.fingerprint(card.id)))
    return found
