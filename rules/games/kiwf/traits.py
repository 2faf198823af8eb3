"""Traits, and which of them a campaign uses for what."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field

from rules.cache import cached
from rules.games.kiwf.options import Options

STANDARD = ("Prowess", "Brains", "Body", "Coordination")
MAX_PIPS = 5
MAX_MARKS = 9
# What counts for one of the campaign's traits that a sheet lacks, where no other can stand in.
UNROLLED = 3

# The jobs that the rules give to traits. No trait's key can look like one.
DODGE, WITS, TOUGHNESS = "@dodge", "@wits", "@toughness"
HIT_DICE, MELEE, RANGED, SURPRISE = "@hit_dice", "@melee", "@ranged", "@surprise"


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """A trait's name as commands and dice expressions spell it: "Sixth Sense" is sixth_sense."""
    return re.sub(r"\W+", "_", name.casefold()).strip("_")[:60] or name.encode().hex()[:40]


@dataclass(frozen=True)
class Trait:
    name: str
    pips: Annotated[int, Field(ge=1, le=MAX_PIPS)]
    marks: Annotated[int, Field(ge=0, le=MAX_MARKS)] = 0
    # Outside the campaign's main list, so it stays in view whatever that list becomes.
    extra: bool = False

    @property
    def key(self) -> str:
        return key_of(self.name)

    @classmethod
    def rolled(cls, name: str, face: int, *, extra: bool = False) -> Self:
        return cls(name, min(face, MAX_PIPS), int(face > MAX_PIPS), extra)

    def raised(self, by: int) -> Self:
        """A lasting change. Past five pips it adds marks, and a loss takes marks first."""
        if by < 0:
            marks = max(0, self.marks + by)
            return replace(self, pips=max(1, self.pips + by + self.marks - marks), marks=marks)
        pips = min(MAX_PIPS, self.pips + by)
        return replace(self, pips=pips, marks=min(MAX_MARKS, self.marks + self.pips + by - pips))

    def __str__(self) -> str:
        marks = {0: "", 1: " with a six mark"}.get(self.marks, f" with {self.marks} six marks")
        return f"{self.name} {self.pips}{marks}"


@dataclass(frozen=True)
class TraitList:
    # Names by key.
    main: Mapping[str, str]
    extra: Mapping[str, str]
    # For a job or a standard trait, the keys to try on a sheet, best first.
    stand_ins: Mapping[str, tuple[str, ...]]
    initiative: tuple[str, ...]


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return {key_of(name): name for name in names if name}


@cached(megabytes=8)
def trait_list(options: Options) -> TraitList:
    own = _by_key(options.own_traits) if options.use_own_traits else {}
    main = own or _by_key(STANDARD)
    extra = _by_key(options.extra_traits) if options.use_extra_traits else {}

    def feeding(standard: str, named: str) -> tuple[str, ...]:
        chosen = key_of(named)
        if own and (chosen in main or chosen in extra):
            return (chosen, standard)
        return (standard, chosen) if standard in main else (next(iter(main)), standard)

    stand_ins = {
        DODGE: feeding("coordination", options.dodge_trait),
        WITS: feeding("brains", options.wits_trait),
        TOUGHNESS: feeding("body", options.toughness_trait),
        HIT_DICE: feeding("body", options.hit_dice_trait),
        MELEE: feeding("prowess", options.melee_trait),
        RANGED: feeding("coordination", options.ranged_trait),
        SURPRISE: feeding("brains", options.surprise_trait),
    }
    # Abilities name the standard traits, and must go on working under another list.
    jobs = {"prowess": MELEE, "brains": WITS, "body": HIT_DICE, "coordination": RANGED}
    for key, job in jobs.items():
        stand_ins[key] = (key, *stand_ins[job]) if key in main else stand_ins[job]
    initiative = tuple(key for key in _by_key(options.initiative_traits) if key in own)
    return TraitList(
        main,
        {key: name for key, name in extra.items() if key not in main},
        stand_ins,
        initiative or (DODGE, WITS),
    )
