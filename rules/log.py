"""Log lines, and the dice shown with them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

Look = Literal["plain", "hit", "armor"]
Mark = Literal["", "good", "bad", "dropped", "exploded", "lost", "locked"]
Tone = Literal["", "good", "bad"]
# A detail is read only once its entry is unfolded. A turn line only says whose turn it is.
LineKind = Literal["story", "detail", "turn"]


@dataclass(frozen=True)
class Die:
    """A die as it is drawn. `face` is None on one not rolled yet, or lost without a face."""

    face: int | None
    sides: int = 6
    look: Look = "plain"
    mark: Mark = ""
    # What is printed on the face where that is not its number, as on a Fate die.
    text: str = ""

    def __hash__(self) -> int:
        # Python hashes −1 as it does −2, and a live page would take one face for the other.
        return hash((str(self.face), self.sides, self.look, self.mark, self.text))


@dataclass(frozen=True)
class Encounter:
    """Monsters of the bestiary, ready to be put on the table. With no count, the usual number."""

    id: str
    name: str
    count: int | None = None


@dataclass(frozen=True)
class NamedCard:
    id: str
    name: str


@dataclass(frozen=True)
class LogLine:
    """One sentence of an entry. `verdict` is the word or number that a player looks for first.

    A `secret` line reaches referees alone, and an entry of secret lines does not exist for players.
    """

    text: str
    dice: tuple[Die, ...] = ()
    verdict: str = ""
    tone: Tone = ""
    secret: bool = False
    # The ids of creatures that it concerns, though their sheets do not change.
    concerns: tuple[str, ...] = ()
    # The sentence without its arithmetic, where it has any.
    headline: str = ""
    kind: LineKind = "story"
    # What it offers a referee: monsters to add, a card to give, or gold to drop as loot.
    encounter: Encounter | None = None
    card: NamedCard | None = None
    gold: int = 0


def folded(
    lines: Iterable[LogLine], unless: Callable[[LogLine], object] = lambda line: False
) -> list[LogLine]:
    return [line if unless(line) else replace(line, kind="detail") for line in lines]
