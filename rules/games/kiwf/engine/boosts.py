"""Boosts indexed by what they modify, and `Power`: an ability with the boosts that apply."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import DEFENSES, Boost, Defense, Effect

# By what they add to: each boost with the name of what gives it.
Boosts = Mapping[str, tuple[tuple[str, Boost], ...]]


def sorted_boosts(named: Iterable[tuple[str, Boost]], onto: Boosts | None = None) -> Boosts:
    boosts = dict(onto or {})
    for name, boost in named:
        for to in DEFENSES if boost.to == "defenses" else (boost.to,):
            boosts[to] = (*boosts.get(to, ()), (name, boost))
    return boosts


def casefolded(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word.casefold() for word in words)


@dataclass(frozen=True, slots=True)
class Power:
    """An ability in one creature's hands."""

    id: str
    ability: Ability
    trait: str
    defenses: tuple[Defense, ...]
    keywords: frozenset[str]
    boosts: Boosts
    # From a deceptive card: `fake` effects do nothing, and `riders` apply in secret.
    fake: bool = False
    riders: tuple[Effect, ...] = ()

    def only(self, kept: Callable[[Effect], bool]) -> "Power":
        ability = replace(self.ability, effects=tuple(filter(kept, self.ability.effects)))
        return replace(self, ability=ability, riders=tuple(filter(kept, self.riders)))
