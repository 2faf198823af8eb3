"""A purse is wherever gold can lie: with a character, or in one of the party's piles."""

from dataclasses import dataclass
from typing import Annotated

from django.db.models import Model
from pydantic import Field

from campaigns.engine.ledger import Ledger
from rules.refusal import Refusal
from sheets.models import Character

MAX_GOLD = 10**9
Amount = Annotated[int, Field(ge=1, le=MAX_GOLD)]


@dataclass(frozen=True)
class Purse:
    row: Model
    column: str
    # As it stands in the middle of a sentence, and at the start of one.
    name: str
    subject: str
    # Only a referee knows what a foe carries.
    secret: bool = False

    @property
    def gold(self) -> int:
        return int(getattr(self.row, self.column))

    def change(self, ledger: Ledger, amount: int) -> None:
        gold = self.gold + amount
        if gold < 0:
            raise Refusal(f"{self.subject} has only {self.gold:,} gold.", field="amount")
        if gold > MAX_GOLD:
            raise Refusal(f"{self.subject} can hold at most {MAX_GOLD:,} gold.", field="amount")
        ledger.set(self.row, **{self.column: gold})

    def pay(self, ledger: Ledger, to: "Purse", amount: int) -> None:
        self.change(ledger, -amount)
        to.change(ledger, amount)


def purse_of(character: Character) -> Purse:
    return Purse(character, "gold", character.name, character.name, character.foe)
