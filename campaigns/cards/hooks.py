"""The registries through which other apps add to cards."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from campaigns.engine.command import CommandContext
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.live.fragments import Inclusion
from campaigns.registry import Registry
from rules.controls import Tap
from sheets.models import Card


@dataclass(frozen=True)
class Reservation:
    """Cards that wait in the deck for some purpose, and so are not free to deal."""

    # The tag that a referee sees on each.
    tag: str
    card_ids: Callable[[State], Collection[str]]
    # Called as a card leaves the deck.
    release: Callable[[CommandContext, Card], None]


RESERVATIONS: Registry[Reservation] = Registry()
# More buttons for a card's Give form.
GIVE_TAPS: Registry[Callable[[Viewer, Card], Iterable[Tap]]] = Registry()
# More sections for a card's own page.
CARD_SECTIONS: Registry[Callable[[Viewer, Card], Inclusion | None]] = Registry()
