"""A card's view model, and the form that deals one."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.controls import Control, Form, Tap, tap
from sheets.models import Card, Character


@dataclass(frozen=True)
class PropertyView:
    name: str
    text: str
    # What it does in the game's own terms.
    numbers: str = ""
    # The viewer knows it to be a lie.
    false: bool = False
    # For a referee: how it shows, and who knows of it.
    tags: tuple[str, ...] = ()
    # For a referee, who reveals it by this. To a player it could show that others are missing.
    id: str = ""


@dataclass(frozen=True)
class NeedView:
    text: str
    # "met", "missing", "ask" where no sheet can tell, or empty with nobody to judge it for.
    state: str = ""


@dataclass(frozen=True)
class CardView:
    id: str
    kind: str
    name: str
    text: str = ""
    # None for anyone but a referee, whether or not the card has a secret.
    secret: str | None = None
    holder: str | None = None
    holder_name: str = ""
    # Where it lies while nobody that the viewer knows of holds it.
    place: str = Card.Place.DECK.value
    shown: bool = False
    gold: int = 0
    weight: float = 0
    # URLs, or empty.
    picture: str = ""
    url: str = ""
    edit_url: str = ""
    # Charges left, or None on a card without any.
    charges: int | None = None
    most_charges: int = 0
    true_name: str = ""
    properties: tuple[PropertyView, ...] = ()
    cure: str = ""
    medium: str = ""
    needs: tuple[NeedView, ...] = ()
    # The name of the character for whom they are judged.
    needs_of: str = ""
    checks: tuple[str, ...] = ()
    # The stages of a ritual's discovery.
    clues: tuple[str, ...] = ()
    # It is a ritual of which the viewer has only clues, or an offer to be taught.
    unknown: bool = False
    # For a player whose latest clue offers no check: what to do instead.
    way_on: str = ""
    # For a referee: who can find the cure, who knows the ritual, and the like.
    asides: tuple[str, ...] = ()
    # Short words for its state: "Wielded".
    tags: tuple[str, ...] = ()
    controls: tuple[Control, ...] = ()

    @property
    def worth(self) -> str:
        parts = (self.gold and f"{self.gold:,} gold", self.weight and f"{self.weight:,g} lb")
        return " · ".join(part for part in parts if isinstance(part, str))


def give_form(
    card: Card, takers: Iterable[Character], *, may_take_back: bool, more: Iterable[Tap] = ()
) -> Form:
    taps = [tap(taker.name, "give_card", card=card.id, character=taker.id) for taker in takers]
    if may_take_back:
        taps.append(tap("Back to the deck", "take_card", card=card.id))
    taps += more
    hint = "" if taps else "There is nobody to give it to yet."
    return Form("Give", (), tuple(taps), title=f"Give {card.name} to", hint=hint)
