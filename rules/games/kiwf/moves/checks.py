"""Checking a trait."""

from fractions import Fraction

from rules.games.kiwf.engine.checks import Pool, pool_for, roll_check
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster
from rules.games.kiwf.moves.arguments import ExtraDice, none_if_refused, trait_key
from rules.games.kiwf.state import KiwfTable
from rules.moves import Id, OnCharacter, Words, play_move
from rules.words import listed


class Check(OnCharacter):
    trait: Id
    extra_dice: ExtraDice = 0
    # Whether the armor penalty applies.
    armor: bool = False
    # Subjects for which abilities give dice.
    about: Words = ()


def _pool(fighter: Fighter, args: Check) -> Pool:
    key = trait_key(fighter, args.trait)
    return pool_for(fighter, key, args.extra_dice, armor=args.armor, about=args.about)


@none_if_refused
def _chance(table: KiwfTable, args: Check) -> Fraction:
    return _pool(Roster(table).active(args.character), args).chance


@play_move(roll=True, chance=_chance)
def check(play: Play, args: Check) -> None:
    """Roll at or under a trait. One passing die is enough."""
    fighter = play.active(args.character)
    purpose = f"for {listed(args.about)}" if args.about else ""
    checked = roll_check(play, fighter, _pool(fighter, args), purpose)
    play.answer(passed=checked.passed, successes=checked.successes, margin=checked.margin)
