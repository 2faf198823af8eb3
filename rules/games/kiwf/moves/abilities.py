"""Putting abilities and weapons on a sheet, and taking them off."""

from dataclasses import replace

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.library import WEAPONS
from rules.games.kiwf.state import Known
from rules.moves import Id, Name, OnCharacter, Prose, play_move
from rules.refusal import Refusal, refuse_if_stale


class OnAbility(OnCharacter):
    ability: Name


def _known(fighter: Fighter, ability_id: str) -> Known:
    for known in fighter.sheet.abilities:
        if known.id == ability_id:
            return known
    raise Refusal(f"{fighter.name} has no such ability.", field="ability")


def _narrate(play: Play, fighter: Fighter, text: str) -> None:
    # What a foe can do is the referee's to know.
    play.say(text, fighter, secret=fighter.foe)


@play_move()
def learn_ability(play: Play, args: OnAbility) -> None:
    """Take an ability from the library. Those of races and classes are the referee's to give."""
    fighter = play.named(args.character)
    known = progression.from_library(play.table, args.ability, "learned")
    name = known.ability.name
    if not play.referee:
        if args.ability in progression.earned_only(play.table):
            raise Refusal(f"{name} comes with a race or a level, or from the referee.")
        progression.refuse_unmet(fighter, known.ability)
    progression.learn(fighter, known)
    _narrate(play, fighter, f"{fighter.name} learns {name}.")


class TakeWeapon(OnCharacter):
    weapon: Id


@play_move()
def add_weapon(play: Play, args: TakeWeapon) -> None:
    """Take up a weapon from the library."""
    fighter = play.named(args.character)
    weapon = play.table.from_library(WEAPONS, args.weapon, field="weapon")
    if not play.referee:
        progression.refuse_unmet(fighter, weapon)
    progression.learn(fighter, Known(f"w:{args.weapon}", weapon, "weapon", args.weapon))
    _narrate(play, fighter, f"{fighter.name} takes up a weapon: {weapon.name}.")


class WriteAbility(OnCharacter):
    name: Name
    text: Prose = ""


@play_move()
def write_ability(play: Play, args: WriteAbility) -> None:
    """Add an ability that is only words. One with numbers is written in the library."""
    fighter = play.named(args.character)
    progression.learn(fighter, Known(f"o:{play.table.new_id()}", Ability(args.name, args.text)))
    _narrate(play, fighter, f"{fighter.name} has a new ability: {args.name}.")


class RewriteAbility(WriteAbility):
    ability: Name
    version: Id | None = None


@play_move()
def rewrite_ability(play: Play, args: RewriteAbility) -> None:
    """Change the name and words of an ability that is this sheet's alone."""
    fighter = play.named(args.character)
    old = _known(fighter, args.ability)
    if old.source != "own":
        raise Refusal(f"{old.ability.name} is changed in the library.")
    refuse_if_stale(args.version, old.ability.name, old.ability.text)
    new = replace(old, ability=replace(old.ability, name=args.name, text=args.text))
    abilities = tuple(new if known is old else known for known in fighter.sheet.abilities)
    fighter.sheet = replace(fighter.sheet, abilities=abilities)
    _narrate(play, fighter, f"{fighter.name}’s {args.name} is rewritten.")


@play_move()
def remove_ability(play: Play, args: OnAbility) -> None:
    """Take an ability or a weapon off the sheet."""
    fighter = play.named(args.character)
    old = _known(fighter, args.ability)
    name = fighter.abilities[old.id].name
    kept = tuple(known for known in fighter.sheet.abilities if known is not old)
    granted = (old.id,) if old.shelved and old.source in ("race", "class") else ()
    removed = (*fighter.sheet.removed_grants, *granted)
    fighter.sheet = replace(fighter.sheet, abilities=kept, removed_grants=removed)
    _narrate(play, fighter, f"{fighter.name} no longer has {name}.")


@play_move()
def restore_use(play: Play, args: OnAbility) -> None:
    """Get back one spent use of an ability."""
    fighter = play.named(args.character)
    known = _known(fighter, args.ability)
    name = fighter.abilities[known.id].name
    if not fighter.spent_uses.get(known.id):
        raise Refusal(f"No use of {name} is spent.")
    fighter.spent_uses[known.id] -= 1
    _narrate(play, fighter, f"{fighter.name} gets a use of {name} back.")
