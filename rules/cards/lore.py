"""Which characters know what of one card, and so which of its properties they believe in."""

from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, replace
from typing import Self

from rules.cards.design import Design, Property
from rules.clock import MINUTES_IN

# In place of a character's id.
EVERYONE = "*"
# Keys of `Lore.told`, besides the ids of properties.
TRUE_NAME, CURE = "true_name", "cure"


@dataclass(frozen=True)
class TeachingOffer:
    """A ritual that will be taught once the fee is paid. With no teacher, it is the referee's."""

    fee: int
    teacher: str | None = None


@dataclass(frozen=True)
class Lore:
    """What has been learned of one card, by character id."""

    # Those who have attuned to an item, or have a ritual by heart.
    learned: tuple[str, ...] = ()
    # For each thing revealed, to whom.
    told: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # How many of a ritual's stages each has uncovered.
    stages: Mapping[str, int] = field(default_factory=dict)
    # The game minute of each one's last check to find out more.
    tried: Mapping[str, int] = field(default_factory=dict)
    offers: Mapping[str, TeachingOffer] = field(default_factory=dict)

    def learned_by(self, character: str) -> Self:
        learned = tuple(dict.fromkeys((*self.learned, character)))
        return replace(self.without_offer(character), learned=learned)

    def without_offer(self, character: str) -> Self:
        return replace(self, offers={k: o for k, o in self.offers.items() if k != character})

    def told_to(self, character: str, what: str) -> Self:
        return replace(self, told={**self.told, what: (*self.told.get(what, ()), character)})

    def tried_by(self, character: str, clock: int) -> Self:
        return replace(self, tried={**self.tried, character: clock})

    def wait_for(self, character: str, clock: int) -> int:
        """The minutes until another check to find out more: there is one a day."""
        last = self.tried.get(character)
        return 0 if last is None else max(0, last + MINUTES_IN["day"] - clock)


@dataclass(frozen=True)
class Knowledge:
    """What some characters know of a card between them."""

    learned: bool = False
    told: frozenset[str] = frozenset()
    stages: int = 0

    @classmethod
    def of(cls, lore: Lore, characters: AbstractSet[str]) -> Self:
        ears = {EVERYONE, *characters}
        return cls(
            learned=not characters.isdisjoint(lore.learned),
            told=frozenset(what for what, whom in lore.told.items() if not ears.isdisjoint(whom)),
            stages=max((lore.stages.get(one, 0) for one in characters), default=0),
        )

    def reads(self, one: Property) -> bool:
        if one.part == "freed":
            return False
        by_holding = self.learned and one.shows in ("held", "false")
        return one.shows == "open" or by_holding or one.id in self.told

    def sees_through(self, one: Property) -> bool:
        return one.shows == "false" and one.id in self.told


@dataclass(frozen=True)
class HeldCard:
    """An active card in somebody's hands: the properties they believe in, and the true ones."""

    id: str
    name: str
    # None where it has no charges to run out of.
    charges: int | None
    believed: tuple[Property, ...]
    true: tuple[Property, ...]


def active_properties(
    design: Design, knowledge: Knowledge, *, attuned: bool
) -> tuple[tuple[Property, ...], tuple[Property, ...]]:
    """The properties that its holder believes are active, and those that really are.

    What is open works for anyone, and a curse waits for no attuning.
    """
    awake = [
        one
        for one in design.properties
        if one.part != "freed"
        and (attuned or one.shows == "open" or (one.part == "curse" and one.shows != "false"))
    ]
    return (
        tuple(one for one in awake if knowledge.reads(one) and not knowledge.sees_through(one)),
        tuple(one for one in awake if one.shows != "false"),
    )
