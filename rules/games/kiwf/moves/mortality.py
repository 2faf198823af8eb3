"""Leaving play and coming back: death, last words, retirement, revival."""

from dataclasses import replace

from rules.games.kiwf.engine.foes import detach
from rules.games.kiwf.engine.hit_dice import die, gain_dice
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.recovery import leave_fight
from rules.moves import Line, OnCharacter, Who, play_move
from rules.refusal import Refusal
from rules.table import Status


@play_move()
def declare_dead(play: Play, args: OnCharacter) -> None:
    """Record a death that no dice decided. The sheet is kept."""
    fighter = play.active(args.character)
    if fighter.foe and fighter.faces is None:
        raise Refusal(f"{fighter.name} is in no fight. Take it off the table instead.")
    die(play, fighter)


class LastWords(OnCharacter):
    words: Line = ""


@play_move()
def last_words(play: Play, args: LastWords) -> None:
    """Give a dead character's last words."""
    fighter = play.named(args.character)
    if fighter.status is not Status.DEAD or fighter.sheet.last_words is not None:
        raise Refusal(f"This is not the time for {fighter.name}’s last words.")
    fighter.sheet = replace(fighter.sheet, last_words=args.words)
    said = f"’s last words: “{args.words}”" if args.words else " goes without a word."
    play.say(fighter.name + said, fighter)


@play_move()
def retire(play: Play, args: OnCharacter) -> None:
    """Leave the adventuring life. The sheet is kept."""
    fighter = play.active(args.character)
    if fighter.foe:
        raise Refusal("A foe cannot retire.")
    if fighter.faces is not None or fighter.status is Status.DYING:
        raise Refusal(f"{fighter.name} must see the fight out first.")
    detach(play, fighter)
    fighter.sheet = replace(fighter.sheet, calls=(), bonus=None, request="")
    fighter.set_status(Status.RETIRED)
    play.say(f"{fighter.name} retires at level {fighter.sheet.level}.", fighter, verdict="Retired")


@play_move()
def come_out_of_retirement(play: Play, args: OnCharacter) -> None:
    """Bring a retired character back to the party."""
    fighter = play.named(args.character)
    if fighter.status is not Status.RETIRED:
        raise Refusal(f"{fighter.name} has not retired.")
    fighter.set_status(Status.ALIVE)
    play.say(f"{fighter.name} takes to the road again.", fighter)


@play_move(Who.REFEREE)
def revive(play: Play, args: OnCharacter) -> None:
    """Bring a dead character, or a foe that is out, back with one hit die."""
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
