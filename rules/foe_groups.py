"""Like foes as one group: who belongs to it, whom its members attack, and the buttons for that."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from rules.controls import Form, Input, primary, tap
from rules.inputs import one_of
from rules.moves import Args, Id, Ids
from rules.refusal import Refusal
from rules.table import Creature
from rules.view_model import replace
from rules.widgets import GroupActions
from rules.words import listed, plural, unnumbered

# In place of a target, for a foe that sits the attack out.
NOBODY = "nobody"
# A hidden foe may be lettered, and numbered only once it is seen.
_NUMBER_OR_LETTER = re.compile(r" (\d+|[A-Z]{1,2})$")

Foes = Sequence[Creature[Any]]


def kind_of(foe: Creature[Any]) -> str:
    """By its name alone, so that a group tells players nothing about a foe in disguise."""
    return _NUMBER_OR_LETTER.sub("", foe.name) if foe.hidden else unnumbered(foe.name)


def like_foes(creatures: Iterable[Creature[Any]]) -> list[Foes]:
    """Every foe, with its like. The hidden are kept apart from those in sight."""
    groups: dict[tuple[str, bool], list[Creature[Any]]] = {}
    for creature in creatures:
        if creature.foe:
            groups.setdefault((kind_of(creature), creature.hidden), []).append(creature)
    return [*groups.values()]


def name_of(foes: Foes) -> str:
    """ "Goblins" for several of a kind."""
    kinds = {kind_of(foe) for foe in foes}
    if len(foes) == 1:
        return foes[0].name
    return plural(kinds.pop()) if len(kinds) == 1 else "The foes"


def spread(
    attackers: Sequence[str], targets: Sequence[str], in_melee: Callable[[str], Sequence[str]]
) -> dict[str, str]:
    """Each attacks one of the targets that it is in melee with, or else the least attacked."""
    near = {foe: [key for key in in_melee(foe) if key in targets] for foe in attackers}
    aims: dict[str, str] = {}
    load: Counter[str] = Counter()
    for foe in sorted(attackers, key=lambda foe: not near[foe]):
        aims[foe] = min(near[foe] or targets, key=load.__getitem__, default=NOBODY)
        load[aims[foe]] += 1
    return {foe: aims[foe] for foe in attackers}


class GroupAttack(Args):
    characters: Annotated[Ids, Field(description="The foes, in the order that they attack.")]
    targets: Ids | dict[Id, Id] = Field(
        (),
        description="One for each foe, as a list or by the foe's id. `nobody` has it sit out. "
        "A foe without one attacks whom it is in melee with, or else the least attacked.",
    )

    def aims(self, propose: Callable[[Sequence[str]], Mapping[str, str]]) -> list[tuple[str, str]]:
        """Each foe that attacks, with its target."""
        foes, given = self.characters, self.targets
        if not foes or len(set(foes)) < len(foes):
            raise Refusal("Name each foe that attacks, once.", field="characters")
        if not isinstance(given, dict):
            if given and len(given) != len(foes):
                raise Refusal("Give one target for each foe, or none at all.", field="targets")
            given = dict(zip(foes, given, strict=False))
        if not given.keys() <= set(foes):
            raise Refusal("A target is given for a foe that does not attack.", field="targets")
        aims = {**propose(foes), **{foe: target for foe, target in given.items() if target}}
        if not (pairs := [(foe, aims[foe]) for foe in foes if aims[foe] != NOBODY]):
            raise Refusal("There is nobody to attack.", field="targets")
        return pairs


def attack_actions(
    group: Foes, aims: Mapping[str, str], party: Foes, ticks: Sequence[Input] = (), *, due: bool
) -> GroupActions:
    """For the members that have `aims`: a form to change those, and one tap to attack as proposed.

    `ticks` are for the form too. They start ticked, and the one tap takes them as ticked.
    """
    names, ready = {who.id: who.name for who in party}, [foe for foe in group if foe.id in aims]
    label = "All attack" if ready[1:] else "Attack"
    if any(foe.in_play and foe.id not in aims for foe in group):
        label = "The rest attack"
    attack = tap(label, "group_attack", characters=tuple(aims))
    choices = (*names.items(), (NOBODY, "Nobody"))
    inputs = (one_of(f"targets.{foe.id}", foe.name, choices, aims[foe.id]) for foe in ready)
    title = f"Targets of {name_of(ready)}"
    form = Form("Change targets", (*inputs, *ticks), (primary(attack),), title, compact=True)
    as_proposed = replace(
        attack,
        args=(*attack.args, *((tick.name, "true") for tick in ticks)),
        hint="Reveals them" if ready[0].hidden else listed(shares(aims, names)),
        primary=due,
    )
    proposals = tuple((foe, names[target]) for foe, target in aims.items() if target in names)
    controls = (form, as_proposed) if proposals else (form,)
    return GroupActions(tuple(foe.id for foe in group), controls, proposals)


def shares(aims: Mapping[str, str], names: Mapping[str, str]) -> Iterator[str]:
    for key, count in Counter(aims.values()).items():
        if key in names:
            yield f"{names[key]} ×{count}" if count > 1 else names[key]
