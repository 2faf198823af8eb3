"""What else a turn can hold: an ability, guarding, finishing off, entering and leaving melee."""

from dataclasses import replace

from rules.games.kiwf.engine.blows import land
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import die
from rules.games.kiwf.engine.melee import disengage, engage, expose, part
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.rounds import spend_turn
from rules.games.kiwf.moves.arguments import able_to_act, all_named, power_named, refuse_needless
from rules.moves import Id, Ids, Name, OnCharacter, play_move
from rules.refusal import Refusal
from rules.words import counted, listed


def downed(fighter: Fighter) -> bool:
    return fighter.in_play and (fighter.helpless or not fighter.hit_dice)


def at_mercy(fighter: Fighter) -> bool:
    """Helpless, or a foe that is out but not dead."""
    fall = fighter.sheet.fall
    return fighter.helpless if fighter.in_play else fall is not None and fall.fate != "dead"


class UseAbility(OnCharacter):
    ability: Name
    # With neither, oneself.
    target: Id = ""
    also: Ids = ()


@play_move()
def use_ability(play: Play, args: UseAbility) -> None:
    """Use an ability that needs no attack roll."""
    user = able_to_act(play, args.character)
    power = power_named(user, args.ability, "action")
    ability = power.ability
    targets = all_named(play, filter(None, (args.target, *args.also))) or [user]
    if len(targets) > ability.targets and not play.referee:
        sentence = f"{ability.name} takes at most {counted(ability.targets, 'target')}."
        raise Refusal(sentence, field="also")
    refuse_needless(ability.name, ability.effects, user, targets)
    user.spend_use(power.id)
    seen = listed(target.name for target in targets if target is not user and not target.hidden)
    text = f"{user.name} uses {ability.name}{f' on {seen}' if seen else ''}."
    play.say(text if ability.effects else f"{text} {ability.text}".strip(), user)
    for index, target in enumerate(targets):
        # What it does to its user happens once, however many the targets.
        part_of_it = power.only(lambda effect: effect.on == "target") if index else power
        told = len(play.lines)
        land(play, user, part_of_it, target)
        if target.hidden:
            play.lines[told:] = [replace(line, secret=True) for line in play.lines[told:]]


class OnTarget(OnCharacter):
    target: Id


@play_move()
def guard(play: Play, args: OnTarget) -> None:
    """Spend the whole turn standing over a downed ally."""
    fighter, fallen = able_to_act(play, args.character), play.active(args.target)
    if fallen is fighter or not downed(fallen):
        raise Refusal("Only an ally who is dying or helpless can be guarded.", field="target")
    if fighter.hidden or fallen.hidden:
        raise Refusal("Guarding is done in plain sight: reveal them first.")
    fighter.guarding = fallen.id
    spend_turn(play, fighter)
    text = f"{fighter.name} spends the turn guarding {fallen.name}: blows must reach the guard’s"
    play.say(f"{text} defenses.", fighter, fallen, verdict="Guard")


@play_move()
def finish_off(play: Play, args: OnTarget) -> None:
    """Spend the whole turn killing someone helpless."""
    fighter, victim = able_to_act(play, args.character), play.named(args.target)
    overruled = play.referee and victim.in_play
    if victim is fighter or not (at_mercy(victim) or overruled):
        raise Refusal(f"{victim.name} is not there to be finished off.", field="target")
    spend_turn(play, fighter)
    play.say(f"{fighter.name} spends the turn finishing off {victim.name}.", fighter, victim)
    die(play, victim)


def _opponents(play: Play, fighter: Fighter) -> str:
    if not (opponents := play.among(fighter.melee)):
        raise Refusal(f"{fighter.name} is not in melee.")
    return listed(opponent.name for opponent in opponents)


@play_move()
def break_away(play: Play, args: OnCharacter) -> None:
    """Leave melee, giving those left behind a parting blow."""
    fighter = able_to_act(play, args.character)
    names = _opponents(play, fighter)
    if fighter.cornered and not play.referee:
        raise Refusal(f"{fighter.name} is cornered. Only the referee can allow a way out.")
    expose(play, fighter, "parting")
    disengage(play, fighter)
    despite = ", though cornered," if fighter.cornered else ""
    play.say(f"{fighter.name}{despite} breaks away from {names}, who may strike.", fighter)


@play_move()
def drop_guard(play: Play, args: OnCharacter) -> None:
    """Drink, stand up or the like in melee, giving opponents a blow out of turn."""
    fighter = play.active(args.character)
    names = _opponents(play, fighter)
    expose(play, fighter, "parting")
    play.say(f"{fighter.name}’s guard drops, and {names} may strike.", fighter)


class SetMelee(OnTarget):
    engaged: bool = True


@play_move()
def set_melee(play: Play, args: SetMelee) -> None:
    """Say that two are in melee, or that they are not, without any blow being struck."""
    play.refuse_outside_a_fight()
    one, other = play.active(args.character), play.active(args.target)
    were = other.id in one.melee
    (engage if args.engaged else part)(one, other)
    if (other.id in one.melee) == were:
        state = "are in melee already" if were else "are not in melee"
        state = "cannot be in melee" if args.engaged and not were else state
        raise Refusal(f"{one.name} and {other.name} {state}.")
    state = "closes with" if args.engaged else "is no longer in melee with"
    play.say(f"{one.name} {state} {other.name}.", one, other)
