"""Which of a ritual's requirements someone meets, and what performing it would use up."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.cards.design import Requirement
from rules.game import AnyGame, AnyTable
from rules.gear import materials
from rules.gear.inventory import Inventory
from rules.gear.rows import key_of
from rules.words import unnumbered

# "ask": the sheet cannot say, so the table decides.
Verdict = Literal["met", "missing", "ask"]
_VERDICTS: dict[bool | None, Verdict] = {True: "met", False: "missing", None: "ask"}


@dataclass
class Readiness:
    """`gold` and `gear` are what the performer would have left."""

    gold: int
    gear: Inventory
    cards_used: list[str] = field(default_factory=list)
    # Every card that could make up for what the gear lacks, used or not.
    cards_fitting: list[str] = field(default_factory=list)
    verdicts: list[tuple[Requirement, Verdict]] = field(default_factory=list)

    def which(self, verdict: Verdict) -> list[Requirement]:
        return [need for need, found in self.verdicts if found == verdict]


def readiness(
    game: AnyGame, table: AnyTable, who: str, needs: Iterable[Requirement], items: Mapping[str, str]
) -> Readiness:
    """`items` has the names of the item cards that may be used up, by id, the first to go first."""
    performer = table.creatures[who]
    ready = Readiness(performer.gold, performer.gear)
    for need in needs:
        met: bool | None
        if need.kind == "gold":
            met = ready.gold >= need.amount
            ready.gold -= need.amount if met else 0
        elif need.kind == "material":
            met = _take_material(ready, need, items)
        elif need.kind == "creature":
            # Most creatures that a ritual calls for are never put on the table.
            seen = (c for c in table.creatures.values() if c.in_play and not c.hidden)
            met = any(_matches(unnumbered(c.name), need) for c in seen) or None
        else:
            met = game.cards.meets(table, who, need)
        ready.verdicts.append((need, _VERDICTS[met]))
    return ready


def _matches(name: str, need: Requirement) -> bool:
    return key_of(name) in map(key_of, need.choices)


def _take_material(ready: Readiness, need: Requirement, items: Mapping[str, str]) -> bool:
    """From the gear first, then from cards. Nothing is taken unless there is enough."""
    gear, short = materials.take(ready.gear, need.choices, need.amount)
    cards = [i for i, name in items.items() if _matches(name, need) and i not in ready.cards_used]
    if len(cards) < short:
        return False
    ready.gear = gear
    ready.cards_used += cards[:short]
    ready.cards_fitting += cards if short else []
    return True
