"""Where treasure lies to be taken: the loot pile, the party stash and the bodies of the dead."""

from dataclasses import dataclass
from typing import Literal, get_args

from campaigns.cards.selectors.places import PLACE_NAMES
from campaigns.engine.packs import Pack, pack_of
from campaigns.engine.purses import Purse
from campaigns.engine.state import State
from rules.gear.rows import Gear
from rules.table import Status
from sheets.models import Card, Character

Pile = Literal["loot", "stash"]
PILES: tuple[Pile, ...] = get_args(Pile)


def pile_purse(state: State, pile: str) -> Purse:
    name = PLACE_NAMES[pile]
    return Purse(state.deck, f"{pile}_gold", name, name.capitalize())


def pile_pack(state: State, pile: str) -> Pack:
    return Pack(state.deck, f"{pile}_gear", pile, PLACE_NAMES[pile])


@dataclass(frozen=True)
class Body:
    character: Character
    cards: tuple[Card, ...]

    @property
    def gear(self) -> tuple[Gear, ...]:
        """A foe's gear may be the referee's own notes, so it is handed over only row by row."""
        return () if self.character.foe else pack_of(self.character).gear.rows


def bodies(state: State, *, foes: bool) -> list[Body]:
    """Fallen foes leave the table when their fight ends, which is just when they get searched."""
    dead = [
        seat.character
        for seat in state.seats.values()
        if seat.character.status == Status.DEAD and (foes or not seat.character.foe)
    ]
    holders = {card.holder_id for card in state.cards.in_play() if card.holder_id}
    if foes and (keys := (holders | state.character_rows.keys()) - state.seats.keys()):
        gone = Character.objects.filter(id__in=keys, foe=True, status=Status.DEAD.value)
        dead += gone.order_by("seat__place")
    found = (
        Body(one, tuple(card for card in state.cards.in_play() if card.holder_id == one.id))
        for one in dead
    )
    return [body for body in found if body.cards or body.character.gold]
