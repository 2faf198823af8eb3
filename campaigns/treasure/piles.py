"""The loot pile and the party stash, as purses."""

from typing import Literal, get_args

from campaigns.cards.places import PLACE_NAMES
from campaigns.engine.purses import Purse
from campaigns.engine.state import State

Pile = Literal["loot", "stash"]
PILES: tuple[Pile, ...] = get_args(Pile)


def pile_purse(state: State, pile: str) -> Purse:
    name = PLACE_NAMES[pile]
    return Purse(state.campaign.deck, f"{pile}_gold", name, name.capitalize())
