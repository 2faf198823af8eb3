"""Argument types that several moves share, and their lookup and validation."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import wraps
from typing import Annotated, TypeVar

from pydantic import Field

from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.boosts import Power
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster, refuse_without_traits
from rules.games.kiwf.state import KiwfTable
from rules.refusal import Refusal
from rules.words import listed

ExtraDice = Annotated[int, Field(ge=-10, le=20)]
Face = Annotated[int, Field(ge=1, le=20)]
Level = Annotated[int, Field(ge=1, le=99)]
Speed = Annotated[int, Field(ge=0, le=999)]
A = TypeVar("A")


def none_if_refused(
    chance: Callable[[KiwfTable, A], Fraction | None],
) -> Callable[[KiwfTable, A], Fraction | None]:
    """A half-filled form has no chance yet, which is no reason to refuse anything."""

    @wraps(chance)
    def or_none(table: KiwfTable, args: A) -> Fraction | None:
        try:
            return chance(table, args)
        except Refusal:
            return None

    return or_none


def all_named(roster: Roster, ids: Iterable[str]) -> list[Fighter]:
    return [roster.active(creature_id) for creature_id in dict.fromkeys(ids)]


def trait_key(fighter: Fighter, name: str) -> str:
    """Refuses a trait that the sheet lacks, but for a foe, who never rolls the campaign's own."""
    key = fighter.key_for(name)
    usual = fighter.trait_list.main.get(key)
    if key in fighter.traits or (usual and fighter.foe):
        return key
    if usual:
        raise Refusal(f"{fighter.name} has not rolled {usual} yet.", field="trait")
    have = listed((trait.name for trait in fighter.sheet.traits), "or") or "another"
    raise Refusal(f"{fighter.name} has no trait called “{name}”. Try {have}.", field="trait")


def power_named(fighter: Fighter, wanted: str, use: str, *, even_if_spent: bool = False) -> Power:
    """An ability by its id or its name, which must have a use left."""
    usable = fighter.usable(use)
    names = {i: a.name for i, a in fighter.abilities.items() if a.use == use}
    folded = wanted.casefold()
    by_name = (i for i, name in names.items() if name.casefold() == folded)
    found = wanted if wanted in names else folded if folded in usable else next(by_name, None)
    if found is None:
        what = {"attack": "attack", "action": "action", "bonus": "bonus result"}[use]
        raise Refusal(f"{fighter.name} has no {what} called “{wanted}”.", field="ability")
    if found not in usable and not even_if_spent:
        ability = fighter.abilities[found]
        if fighter.charges_for(found) == 0:
            raise Refusal(f"{ability.name} has no charges left.", field="ability")
        until = "a rest" if ability.per == "rest" else "the fight is over"
        raise Refusal(f"{ability.name} is spent until {until}.", field="ability")
    return fighter.power(found)


def able_to_act(roster: Roster, creature_id: str) -> Fighter:
    fighter = roster.active(creature_id)
    refuse_without_traits(fighter)
    if fighter.helpless and not roster.referee:
        raise Refusal(f"{fighter.name} is helpless, and cannot act.")
    return fighter


def parse_keywords(text: str) -> tuple[str, ...]:
    """Keywords as they are typed: with commas between."""
    words = tuple(dict.fromkeys(filter(None, (word.strip() for word in text.split(",")))))
    if len(words) > 12 or any(len(word) > 40 for word in words):
        raise Refusal("Give at most 12 keywords of 40 letters each.", field="keywords")
    return words


def refuse_needless(
    name: str, effects: Sequence[Effect], user: Fighter, targets: Sequence[Fighter]
) -> None:
    """Judged by the effects that its user believes in, so that a refusal reveals no secret."""
    # A cure alone may be meant for an ailment that was never written on the sheet.
    if not any(effect.kind in ("heal", "mend_armor") for effect in effects):
        return
    reached = [(e, who) for e in effects for who in ([user] if e.on == "self" else targets)]
    if not any(_does_something(effect, who) for effect, who in reached):
        unhurt = dict.fromkeys(who for _, who in reached)
        verb = "have" if len(unhurt) > 1 else "has"
        raise Refusal(f"{listed(who.name for who in unhurt)} {verb} no need of {name}.")


def _does_something(effect: Effect, who: Fighter) -> bool:
    match effect.kind:
        case "heal":
            return who.hit_dice < who.max_hit_dice
        case "mend_armor":
            return any(who.spent_armor.get(piece.id) for piece in who.worn)
        case "cure":
            return any(effect.name.casefold() in ("", c.name.casefold()) for c in who.conditions)
    return True
