"""Leaving play and coming back: death, last words, retirement, revival."""

from dataclasses import replace

from rules.dice.source import Dice
from rules.games.kiwf.engine.foes import detach
from rules.games.kiwf.engine.hit_dice import die, gain_dice
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.recovery import leave_fight
from rules.games.kiwf.moves.arguments import Result
from rules.games.kiwf.state import KiwfTable
from rules.moves import Line, OnCharacter, Who, move
from rules.refusal import Refusal
from rules.table import Status


@move()
def declare_dead(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Record a death that no dice decided. The sheet is kept."""
    play = Play(table, dice)
    fighter = play.active(args.character)
    if fighter.foe and fighter.faces is None:
        raise Refusal(f"{fighter.name} is in no fight. Take it off the table instead.")
    die(play, fighter)
    return play.outcome()


class LastWords(OnCharacter):
    words: Line = ""


@move()
def last_words(table: KiwfTable, args: LastWords, dice: Dice) -> Result:
    """Give a dead character's last words."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    if fighter.status is not Status.DEAD or fighter.sheet.last_words is not None:
        raise Refusal(f"This is not the time for {fighter.name}’s last words.")
    fighter.sheet = replace(fighter.sheet, last_words=args.words)
    said = f"’s last words: “{args.words}”" if args.words else " goes without a word."
    play.say(fighter.name + said, fighter)
    return play.outcome()


@move()
def retire(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Leave the adventuring life. The sheet is kept."""
    play = Play(table, dice)
    fighter = play.active(args.character)
    if fighter.foe:
        raise Refusal("A foe cannot retire.")
    if fighter.faces is not None or fighter.status is Status.DYING:
        raise Refusal(f"{fighter.name} must see the fight out first.")
    detach(play, fighter)
    fighter.sheet = replace(fighter.sheet, calls=(), bonus=None, request="")
    fighter.set_status(Status.RETIRED)
    play.say(f"{fighter.name} retires at level {fighter.sheet.level}.", fighter, verdict="Retired")
    return play.outcome()


@move()
def come_out_of_retirement(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Bring a retired character back to the party."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    if fighter.status is not Status.RETIRED:
        raise Refusal(f"{fighter.name} has not retired.")
    fighter.set_status(Status.ALIVE)
    play.say(f"{fighter.name} takes to the road again.", fighter)
    return play.outcome()


@move(Who.REFEREE)
def revive(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Bring a dead character, or a foe that is out, back with one hit die."""
    play = Play(table, dice)
    fighter = play.named(args.character)
    if fighter.status is not Status.DEAD:
        raise Refusal(f"{fighter.name} is not dead.")
    fighter.sheet = replace(fighter.sheet, fall=None, last_words=None)
    fighter.conditions = ()
    fighter.spared = False
    fighter.apply_conditions()
    fighter.set_status(Status.ALIVE)
    back = "is back in the fight" if fighter.foe else "is brought back to life"
    play.say(f"{fighter.name} {back}, with one hit die.", fighter, verdict="Revived")
    if fighter.faces is None:
        leave_fight(fighter, 1)
    else:
        gain_dice(play, fighter, 1)
    return play.outcome()
