"""One fight, gathered entry by entry and told in a few sentences."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from campaigns.journal.recaps.prose import foes, number, sentence, verb
from rules.words import listed

_OPENINGS = (
    "It comes to blows with {}",
    "Then the party must fight {}",
    "Another fight follows, against {}",
)
_RESUMED = "The evening opens in a fight with {}"


@dataclass
class Fight:
    clock: int
    # Names by id.
    foes: dict[str, str] = field(default_factory=dict)
    # For each fallen foe, the name of the character who brought it down, if one did.
    felled: dict[str, str] = field(default_factory=dict)
    dying: dict[str, str] = field(default_factory=dict)
    # Whole sentences, in their order: deaths, last words and starred moments.
    sentences: list[str] = field(default_factory=list)
    over: bool = False
    # It was already under way when the session began.
    resumed: bool = False

    def describe(self, index: int, kinds: Collection[str]) -> str:
        """`index` counts the session's earlier fights, so that they open differently."""
        if not (self.foes or self.dying or self.sentences or self.felled):
            return ""
        opening = _RESUMED if self.resumed else _OPENINGS[min(index, len(_OPENINGS) - 1)]
        parts = [opening.format(foes(self.foes.values(), kinds))] if self.foes else []
        return " ".join(map(sentence, (*parts, *self.sentences, *self._ending())))

    def _ending(self) -> Iterator[str]:
        if self.dying:
            names = self.dying.values()
            lives = f", but {verb(names, 'pull')} through" if self.over else ""
            yield f"{listed(names)} {verb(names, 'come')} within a breath of death{lives}"
        total, down = len(self.foes), len(self.felled)
        victors = Counter(filter(None, self.felled.values())).most_common()
        fallen, shares = number(down), _shares(victors, down)
        if total == down == 1:
            yield f"{victors[0][0]} strikes the last blow" if victors else "The party wins"
        elif total and total == down:
            yield f"{'Both' if total == 2 else f'All {fallen}'} are beaten{shares}"
        elif down and self.over:
            yield f"It ends with {fallen} of them beaten{shares}"
        elif down:
            yield f"So far {fallen} of them {'is' if down == 1 else 'are'} beaten{shares}"
        elif total and self.over:
            yield "It ends with no foe fallen"


def _shares(victors: list[tuple[str, int]], down: int) -> str:
    if not victors:
        return ""
    if victors[0][1] == down:
        return f", thanks to {victors[0][0]}"
    return f", {listed(f'{number(count)} to {name}' for name, count in victors)}"
