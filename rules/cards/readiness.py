"""Which of a ritual's requirements someone meets, and what performing it would use up."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.cards.design import Requirement
from rules.game import AnyGame, AnyTable
from rules.words import unnumbered

# "ask": the sheet cannot say, so the table decides.
Verdict = Literal["met", "missing", "ask"]
_VERDICTS: dict[bool | None, Verdict] = {True: "met", False: "missing", None: "ask"}
# One thing in a list of gear: "Salt", "3 candles", "3 × candle", "Candle ×3" or "Candles (3)".
_GEAR_ENTRY = re.compile(
    r"(?:(?P<before>\d{1,9}) ?(?:[x×] )?)?(?P<name>.+?)(?: ?(?:×| x|\() ?(?P<after>\d{1,9})\)?)?",
    re.IGNORECASE,
)
_MAX_ENTRY_LENGTH = 100


@dataclass
class Readiness:
    """`gold` and `gear` are what the performer would have left."""

    gold: int
    gear: str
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
    def bare(words: str) -> str:
        return re.sub(r"^(?:an?|the) |e?s$|e$", "", words.strip().casefold())

    return bare(name) in map(bare, need.choices)


def _take_material(ready: Readiness, need: Requirement, items: Mapping[str, str]) -> bool:
    """From the gear first, then from cards. Nothing is taken unless there is enough."""
    gear, short = _from_gear(ready.gear, need)
    cards = [i for i, name in items.items() if _matches(name, need) and i not in ready.cards_used]
    if len(cards) < short:
        return False
    ready.gear = gear
    ready.cards_used += cards[:short]
    ready.cards_fitting += cards if short else []
    return True


def _from_gear(gear: str, need: Requirement) -> tuple[str, int]:
    """The gear without the material, and how many it was short of."""
    short, lines = need.amount, []
    for line in gear.split("\n"):
        things = []
        for thing in re.split(r",(?!\d)", line):
            found = _GEAR_ENTRY.fullmatch(thing.strip()) if len(thing) < _MAX_ENTRY_LENGTH else None
            if not (short and found and _matches(found["name"], need)):
                things.append(thing)
                continue
            written = found["before"] or found["after"] or "1"
            taken = min(short, int(written))
            short -= taken
            if left := int(written) - taken:
                things.append(thing.replace(written, str(left), 1))
        if things:
            kept = ",".join(things)
            lines.append(kept if kept == line else kept.strip())
    return "\n".join(lines), short
