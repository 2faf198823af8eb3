"""Taking damage, and correcting hit dice by hand."""

from typing import Annotated

from pydantic import Field

from rules.games.kiwf.armor import ArmorPips
from rules.games.kiwf.engine.blows import hurt
from rules.games.kiwf.engine.boosts import casefolded
from rules.games.kiwf.engine.damage import Harm
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import drop, gain_dice, hit_die, lose_die
from rules.games.kiwf.engine.melee import expose
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.moves.arguments import Face, parse_keywords
from rules.games.kiwf.state import MAX_HIT_DICE
from rules.moves import Line, OnCharacter, play_move
from rules.refusal import Refusal
from rules.several import for_several
from rules.table import Status


class Damage(OnCharacter):
    amount: Annotated[int, Field(ge=1, le=9999)]
    kind: Harm = "attack"
    # The pips of the armor that meets it, where that is not the highest.
    armor_die: ArmorPips | None = None
    keywords: Line = ""


# A mistyped amount is its player's to undo, along with any hit dice that it rolled.
@play_move(counts_as_roll=False)
def damage(play: Play, args: Damage) -> None:
    """Take one packet of damage. Outside a fight this rolls the hit dice and opens one."""
    target = play.active(args.character)
    if args.armor_die and args.kind in ("attack", "hazard"):
        have = target.armor_faces if args.kind == "attack" else [p.pips for p in target.worn]
        if args.armor_die not in have:
            sentence = f"{target.name} has no armor die showing {args.armor_die}."
            raise Refusal(sentence, field="armor_die")
        target.armor_picked = args.armor_die
    hurt(play, target, args.amount, args.kind, casefolded(parse_keywords(args.keywords)))
    if args.kind == "attack":
        expose(play, target, "opening")


group_damage = for_several(damage)


def _showing(fighter: Fighter, face: int | None) -> list[int]:
    if fighter.faces is None:
        raise Refusal(f"{fighter.name}’s hit dice have no faces until a fight starts.")
    if face not in fighter.faces:
        raise Refusal(f"{fighter.name} has no hit die showing {face or 'that'}.", field="face")
    return fighter.faces


def _refuse_impossible(fighter: Fighter, face: int) -> None:
    if face > fighter.sides:
        raise Refusal(f"A d{fighter.sides} cannot show {face}.")


class SetHitDie(OnCharacter):
    face: Face
    to: Face


@play_move()
def set_hit_die(play: Play, args: SetHitDie) -> None:
    """Turn a hit die from one face to another."""
    fighter = play.active(args.character)
    faces = _showing(fighter, args.face)
    _refuse_impossible(fighter, args.to)
    if args.to == args.face:
        raise Refusal(f"That die shows {args.to} already.")
    faces[faces.index(args.face)] = args.to
    faces.sort(reverse=True)
    text = f"{fighter.name}’s hit die is turned from {args.face} to {args.to}."
    play.say(text, fighter, dice=(hit_die(fighter, args.to),))


class OneHitDie(OnCharacter):
    face: Face | None = None


@play_move()
def lose_hit_die(play: Play, args: OneHitDie) -> None:
    """Give up one hit die: in a fight, the one with that face, or else the highest."""
    fighter = play.active(args.character)
    if not fighter.hit_dice:
        raise Refusal(f"{fighter.name} has no hit dice left.")
    face = args.face or (fighter.faces[0] if fighter.faces else None)
    if face:
        _showing(fighter, face)
        lose_die(fighter, face)
    else:
        fighter.missing = fighter.max_hit_dice - fighter.hit_dice + 1
        fighter.faces = [] if fighter.hit_dice == 1 else None
        fighter.recount()
    play.say(
        f"{fighter.name} loses a hit die{f', the {face}' if face else ''}.",
        fighter,
        dice=(hit_die(fighter, face, "lost"),),
        verdict="−1 HD",
    )
    if not fighter.hit_dice:
        drop(play, fighter)


class GainHitDie(OneHitDie):
    temporary: bool = False


@play_move()
def regain_hit_die(play: Play, args: GainHitDie) -> None:
    """Get a hit die back, or a temporary one. In a fight it is rolled unless a face is given."""
    fighter = play.active(args.character)
    if fighter.hit_dice >= (MAX_HIT_DICE if args.temporary else fighter.max_hit_dice):
        raise Refusal(f"{fighter.name} has no room for another hit die.")
    if args.face is None or fighter.faces is None:
        gain_dice(play, fighter, 1, temporary=args.temporary)
        return
    _refuse_impossible(fighter, args.face)
    rises = " and is no longer dying" if fighter.status is Status.DYING else ""
    fighter.faces = sorted((*fighter.faces, args.face), reverse=True)
    fighter.lost_in_fight = max(0, fighter.lost_in_fight - (not args.temporary))
    fighter.spared = False
    fighter.set_status(Status.ALIVE)
    play.say(
        f"{fighter.name} gets a hit die showing {args.face}{rises}.",
        fighter,
        dice=(hit_die(fighter, args.face, "good"),),
        verdict="+1 HD",
    )
