"""Rolling, gaining and losing hit dice, and dropping or dying when none are left."""

from dataclasses import replace
from functools import lru_cache

from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import disengage
from rules.games.kiwf.engine.play import Play, refuse_without_traits, tone_for
from rules.games.kiwf.state import MAX_HIT_DICE, Fall
from rules.log import Die, Mark
from rules.table import Status
from rules.words import counted, listed

# Every page shows dozens, and the same one is quicker to compare than an equal one.
_die = lru_cache(1024)(Die)


def hit_die(fighter: Fighter, face: int | None, mark: Mark = "") -> Die:
    sides = fighter.hit_sides if fighter.faces is None else fighter.sides
    return _die(face, sides, "hit", mark)


def _new_faces(play: Play, fighter: Fighter, count: int) -> list[int]:
    if play.options.full_hit_dice:
        return [fighter.sides] * count
    return sorted(play.roll(fighter, count, "hit dice", fighter.sides), reverse=True)


def join(play: Play, fighter: Fighter) -> list[int]:
    """Bring someone into the fight by rolling their hit dice, unless they have. Gives the faces."""
    if fighter.faces is None:
        refuse_without_traits(fighter)
        fighter.sides = fighter.hit_sides
        fighter.faces = _new_faces(play, fighter, fighter.hit_dice)
        fighter.lost_in_fight = 0
        if play.narrating:
            verb = "sets out" if play.options.full_hit_dice else "rolls"
            play.say(
                f"{fighter.name} {verb} {counted(fighter.hit_dice, 'hit die')}: "
                f"{listed(fighter.faces)}.",
                fighter,
                dice=(hit_die(fighter, face) for face in fighter.faces),
                kind="detail",
            )
    return fighter.faces


def lose_die(fighter: Fighter, face: int) -> None:
    if fighter.faces:
        fighter.faces.remove(face)
        fighter.hit_dice -= 1
        fighter.lost_in_fight += 1


def gain_dice(play: Play, fighter: Fighter, count: int, *, temporary: bool = False) -> None:
    """Temporary dice may pass the maximum, and exist only in a fight."""
    if temporary:
        join(play, fighter)
    most = MAX_HIT_DICE if temporary else fighter.max_hit_dice
    count = max(0, min(count, most - fighter.hit_dice))
    faces: list[int] = []
    if fighter.faces is None:
        fighter.missing = fighter.max_hit_dice - fighter.hit_dice - count
    elif count:
        faces = _new_faces(play, fighter, count)
        fighter.faces = sorted(fighter.faces + faces, reverse=True)
        if not temporary:
            fighter.lost_in_fight = max(0, fighter.lost_in_fight - count)
    rises = count > 0 and fighter.status is Status.DYING
    fighter.set_status(Status.ALIVE if rises else fighter.status)
    if rises:
        fighter.spared = False
    if not play.narrating:
        return
    if not count:
        play.say(f"{fighter.name} has no hit dice to regain.", fighter)
        return
    gain = counted(count, "temporary hit die" if temporary else "hit die")
    play.say(
        f"{fighter.name} {'gains' if temporary else 'regains'} {gain}"
        f"{' and is no longer dying' if rises else ''}.",
        fighter,
        dice=(hit_die(fighter, face, "good") for face in faces),
        verdict=f"+{count} HD",
        tone=tone_for(fighter, good=True),
    )


def drop(play: Play, fighter: Fighter, by: Fighter | None = None) -> None:
    """The last hit die is gone: a foe is out, and a player's character is dying."""
    disengage(play, fighter)
    fighter.guarding = ""
    fighter.spared = True
    fighter.set_status(Status.DEAD if fighter.foe else Status.DYING)
    if not play.narrating:
        return
    if fighter.foe:
        fighter.sheet = replace(fighter.sheet, fall=Fall(by.id if by else ""))
        play.say(f"{fighter.name} is out of the fight.", fighter, verdict="Out", tone="good")
    else:
        text = f"{fighter.name} has no hit dice left and is dying, but can still act."
        play.say(text, fighter, verdict="Dying", tone="bad")


def die(play: Play, fighter: Fighter, how: str = "dies") -> None:
    disengage(play, fighter)
    fighter.guarding = ""
    if fighter.faces is not None:
        fighter.lost_in_fight += len(fighter.faces)
        fighter.faces = []
    fighter.set_status(Status.DEAD)
    if play.narrating:
        fall = Fall(fate="dead") if fighter.foe else None
        fighter.sheet = replace(fighter.sheet, fall=fall, bonus=None, calls=(), last_words=None)
        tone = tone_for(fighter, good=False)
        play.say(f"{fighter.name} {how}.", fighter, verdict="Dead", tone=tone)
