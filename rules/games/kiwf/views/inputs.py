"""Inputs, choices and labels that many forms share."""

from collections.abc import Iterable, Mapping

from rules.controls import Choice, Input
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.traits import Trait
from rules.inputs import choices, number
from rules.shelves import Named, NamedT


def by_name(things: Mapping[str, Named]) -> tuple[Choice, ...]:
    pairs = ((i, thing.name) for i, thing in things.items())
    return choices(sorted(pairs, key=lambda pair: pair[1].casefold()))


def name_choices(fighters: Iterable[Fighter]) -> tuple[Choice, ...]:
    return choices((fighter.id, fighter.name) for fighter in fighters)


def distinct(labels: Iterable[str]) -> list[str]:
    """Two characters or abilities may share a name, but two buttons may not."""
    seen: list[str] = []
    for label in labels:
        again, count = label, 1
        while again in seen:
            count += 1
            again = f"{label} ({count})"
        seen.append(again)
    return seen


def labels_of(things: Mapping[str, NamedT]) -> list[tuple[str, str, NamedT]]:
    """Each thing's label, its id, and the thing."""
    labels = distinct(thing.name for thing in things.values())
    return list(zip(labels, things, things.values(), strict=True))


def labelled(fighters: Iterable[Fighter]) -> list[tuple[str, Fighter]]:
    each = list(fighters)
    return list(zip(distinct(fighter.name for fighter in each), each, strict=True))


def extra_dice(
    name: str = "extra_dice", label: str = "Extra dice", *, folded: bool = False
) -> Input:
    return number(name, label, None, -10, 20, folded=folded)


def main_traits(fighter: Fighter) -> list[Trait]:
    """The campaign's list, with an old trait standing in for any not rolled yet."""
    rolled = [fighter.traits[key] for key in fighter.trait_list.main if key in fighter.traits]
    if len(rolled) == len(fighter.trait_list.main):
        return rolled
    return [trait for trait in fighter.sheet.traits if trait in rolled or not trait.extra]


def shown_traits(fighter: Fighter) -> list[Trait]:
    main = main_traits(fighter)
    kept = (t for t in fighter.sheet.traits if t.extra or t.key in fighter.trait_list.extra)
    return [*main, *(trait for trait in kept if trait not in main)]
