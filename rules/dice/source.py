"""`Dice`: the source of faces, which is an injected generator or real dice that a player typed."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from rules.refusal import Refusal
from rules.words import counted

T = TypeVar("T")


@dataclass(frozen=True)
class Throw:
    """A handful of like dice as they fell, each showing 1 to `sides`."""

    label: str
    sides: int
    faces: tuple[int, ...]
    typed: bool = False
    hidden: bool = False


class NeedDice(Refusal):
    """The typed faces ran out. A page answers by asking for exactly these dice."""

    def __init__(self, *, label: str, count: int, sides: int) -> None:
        super().__init__(
            f"Too few dice: {counted(count, f'more d{sides}')} needed for {label}.", field="faces"
        )
        self.label = label
        self.count = count
        self.sides = sides


class Dice:
    """The dice for one command. It remembers every throw, for the log.

    With `faces`, throws take those in order. When they run out the generator takes over if
    `roll_rest` is set; otherwise the throw is refused.
    """

    def __init__(
        self, generator: Random, faces: Iterable[int] | None = None, *, roll_rest: bool = False
    ) -> None:
        self._generator = generator
        self._typed = deque(faces or ())
        self._may_roll = faces is None or roll_rest
        self.throws: list[Throw] = []

    def aside(self) -> "Dice":
        """For a roll that nobody asked for, which takes no typed face and is in no record."""
        return Dice(self._generator)

    def roll(self, count: int, sides: int = 6, *, label: str) -> tuple[int, ...]:
        """Throw dice in the open. `label` completes "Roll 3 dice for …"."""
        typed = tuple(self._typed.popleft() for _ in range(min(count, len(self._typed))))
        for face in typed:
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}.", field="faces")
        missing = count - len(typed)
        if missing > 0 and not self._may_roll:
            raise NeedDice(label=label, count=missing, sides=sides)
        if typed:
            self.throws.append(Throw(label, sides, typed, typed=True))
        return typed + self._generate(missing, sides, label, hidden=False)

    def roll_hidden(self, count: int, sides: int = 6, *, label: str) -> tuple[int, ...]:
        """Throw dice that players must not know of, so that nobody is asked to type them."""
        return self._generate(count, sides, label, hidden=True)

    def pick(self, among: Sequence[T]) -> T:
        """Choose at random where no die would be thrown: a name, a bystander."""
        return self._generator.choice(among)

    def refuse_leftovers(self) -> None:
        if self._typed:
            used = sum(len(throw.faces) for throw in self.throws if throw.typed)
            raise Refusal(
                f"Too many dice: this takes {used}, not {used + len(self._typed)}.", field="faces"
            )

    def _generate(self, count: int, sides: int, label: str, *, hidden: bool) -> tuple[int, ...]:
        faces = tuple(self._generator.randint(1, sides) for _ in range(count))
        if faces:
            self.throws.append(Throw(label, sides, faces, hidden=hidden))
        return faces
