"""Putting abilities and weapons on a sheet, and taking them off."""

from dataclasses import replace

from rules.dice.source import Dice
from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.library import WEAPONS
from rules.games.kiwf.moves.arguments import Result
from rules.games.kiwf.state import KiwfTable, Known
from rules.moves import Id, Name, OnCharacter, Prose, move
from rules.refusal import Refusal, refuse_if_stale


class OnAbility(OnCharacter):
    ability: Name


def _known(fighter: Fighter, ability_id: str) -> Known:
    for known in fighter.sheet.abilities:
        if known.id == ability_id:
            return known
    raise Refusal(f"{fighter.name} has no such ability.", field="ability")


def _narrate(play: Play, fighter: Fighter, text: str) -> Result:
    # What a foe can do is the referee's to know.
    play.say(text, fighter, secret=fighter.foe)
    return play.outcome()


@move()
def learn_ability(table: KiwfTable, args: OnAbility, dice: Dice) -> Result:
    """Take an ability from the library. Those of races and classes are the referee's to give."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    known = progression.from_library(table, args.ability, "learned")
    name = known.ability.name
    if not table.viewer.referee:
        if args.ability in progression.earned_only(table):
            raise Refusal(f"{name} comes with a race or a level, or from the referee.")
        progression.refuse_unmet(fighter, known.ability)
    progression.learn(fighter, known)
    return _narrate(play, fighter, f"{fighter.name} learns {name}.")


class TakeWeapon(OnCharacter):
    weapon: Id


@move()
def add_weapon(table: KiwfTable, args: TakeWeapon, dice: Dice) -> Result:
    """Take up a weapon from the library."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    weapon = table.shelf(WEAPONS).get(args.weapon)
    if weapon is None:
        raise Refusal("That weapon is not in the library.", field="weapon")
    if not table.viewer.referee:
        progression.refuse_unmet(fighter, weapon)
    progression.learn(fighter, Known(f"w:{args.weapon}", weapon, "weapon", args.weapon))
    return _narrate(play, fighter, f"{fighter.name} takes up a weapon: {weapon.name}.")


class WriteAbility(OnCharacter):
    name: Name
    text: Prose = ""


@move()
def write_ability(table: KiwfTable, args: WriteAbility, dice: Dice) -> Result:
    """Add an ability that is only words. One with numbers is written in the library."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    progression.learn(fighter, Known(f"o:{table.new_id()}", Ability(args.name, args.text)))
    return _narrate(play, fighter, f"{fighter.name} has a new ability: {args.name}.")


class RewriteAbility(WriteAbility):
    ability: Name
    version: Id | None = None


@move()
def rewrite_ability(table: KiwfTable, args: RewriteAbility, dice: Dice) -> Result:
    """Change the name and words of an ability that is this sheet's alone."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    old = _known(fighter, args.ability)
    if old.source != "own":
        raise Refusal(f"{old.ability.name} is changed in the library.")
    refuse_if_stale(args.version, old.ability.name, old.ability.text)
    new = replace(old, ability=replace(old.ability, name=args.name, text=args.text))
    abilities = tuple(new if known is old else known for known in fighter.sheet.abilities)
    fighter.sheet = replace(fighter.sheet, abilities=abilities)
    return _narrate(play, fighter, f"{fighter.name}’s {args.name} is rewritten.")


@move()
def remove_ability(table: KiwfTable, args: OnAbility, dice: Dice) -> Result:
    """Take an ability or a weapon off the sheet."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    old = _known(fighter, args.ability)
    name = fighter.abilities[old.id].name
    kept = tuple(known for known in fighter.sheet.abilities if known is not old)
    granted = (old.id,) if old.shelved and old.source in ("race", "class") else ()
    removed = (*fighter.sheet.removed_grants, *granted)
    fighter.sheet = replace(fighter.sheet, abilities=kept, removed_grants=removed)
    return _narrate(play, fighter, f"{fighter.name} no longer has {name}.")


@move()
def restore_use(table: KiwfTable, args: OnAbility, dice: Dice) -> Result:
    """Get back one spent use of an ability."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    known = _known(fighter, args.ability)
    name = fighter.abilities[known.id].name
    if not fighter.spent_uses.get(known.id):
        raise Refusal(f"No use of {name} is spent.")
    fighter.spent_uses[known.id] -= 1
    return _narrate(play, fighter, f"{fighter.name} gets a use of {name} back.")
