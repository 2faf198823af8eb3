"""Attacks, damage rolls, and the bonus result for three 6s."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.games.kiwf.armor import ArmorPips
from rules.games.kiwf.descriptions import effect_text
from rules.games.kiwf.engine import attacks
from rules.games.kiwf.engine.blows import damage_roll, land
from rules.games.kiwf.engine.boosts import Power
from rules.games.kiwf.engine.checks import Pool, roll_check
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.foes import show
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.melee import close_lapse, expose
from rules.games.kiwf.engine.play import Play, Roster, refuse_without_traits
from rules.games.kiwf.engine.rounds import spend_turn
from rules.games.kiwf.moves.arguments import (
    ExtraDice,
    able_to_act,
    all_named,
    none_if_refused,
    power_named,
    refuse_needless,
)
from rules.games.kiwf.state import Bonus, KiwfTable, OutOfTurn
from rules.moves import Id, Ids, Name, OnCharacter, play_move
from rules.refusal import Refusal
from rules.words import counted, listed


class WithAttack(OnCharacter):
    ability: Name = "melee"


class Attack(WithAttack):
    target: Id = ""
    # Further targets, each rolled for in turn.
    also: Ids = ()
    # With no target, only the attack dice are rolled, against this.
    defense: Annotated[int, Field(ge=0, le=999)] | None = None
    extra_dice: ExtraDice = 0
    surprise: Literal["unseen", "drawn"] | None = None
    timing: OutOfTurn | None = None
    armor_die: ArmorPips | None = None


def _declare(roster: Roster, args: Attack) -> tuple[Fighter, Power, list[Fighter]]:
    attacker = able_to_act(roster, args.character)
    power = power_named(attacker, args.ability, "attack")
    targets = all_named(roster, filter(None, (args.target, *args.also)))
    for target in targets:
        refuse_without_traits(target)
    if attacker in targets:
        raise Refusal(f"{attacker.name} needs somebody else to attack.", field="target")
    if not targets and args.defense is None:
        raise Refusal("Pick a target, or give the defense to reach.", field="defense")
    if roster.referee:
        return attacker, power, targets
    most = 1 if args.timing else power.ability.targets
    if len(targets) > most:
        raise Refusal(f"This attack takes at most {counted(most, 'target')}.", field="also")
    if args.timing and power.ability.reach != "melee":
        raise Refusal("Only a melee attack can be made out of turn.", field="ability")
    if args.timing == "opening" and attacker.id in (*roster.turns.acted, roster.turns.current):
        raise Refusal(f"{attacker.name} has no turn left this round to spend.", field="timing")
    return attacker, power, targets


def _surprise_pool(target: Fighter, args: Attack) -> Pool:
    return attacks.surprise_pool(target, drawn_in_view=args.surprise == "drawn")


@none_if_refused
def _chance(table: KiwfTable, args: Attack) -> Fraction:
    roster = Roster(table)
    attacker, power, targets = _declare(roster, args)
    target = targets[0] if targets else None
    defense = attacks.to_hit(roster, power, target) if target else args.defense or 0

    def with_dice(extra: int) -> Fraction:
        return attacks.chance_to_hit(attacker, power, target, defense, extra, args.timing)

    if target is None or not args.surprise:
        return with_dice(args.extra_dice)
    wary = _surprise_pool(target, args).chance
    return wary * with_dice(args.extra_dice) + (1 - wary) * with_dice(args.extra_dice + 1)


def _at_target(
    play: Play, attacker: Fighter, power: Power, target: Fighter, args: Attack
) -> attacks.AttackRoll:
    extra = args.extra_dice
    if args.surprise:
        wary = roll_check(play, target, _surprise_pool(target, args), "against surprise").passed
        if not wary:
            extra += 1
            play.say(f"{target.name} is caught off guard, which is worth a die.", target, attacker)
    if args.timing:
        close_lapse(target, attacker, args.timing)
    worn = {piece.pips for piece in target.worn}
    target.armor_picked = args.armor_die if args.armor_die in worn else None
    result, struck = attacks.strike(play, attacker, power, target, extra, args.timing)
    if struck:
        expose(play, struck, "opening", but=attacker.id)
    return result


@play_move(roll=True, chance=_chance)
def attack(play: Play, args: Attack) -> None:
    """Attack a target, with its damage and effects; or roll against a plain defense number."""
    attacker, power, targets = _declare(play, args)
    if not play.table.private:
        for fighter in (attacker, *targets):
            show(play, fighter)
    fighting = play.turns.round > 0 and any(fighter.faces is not None for fighter in targets)
    attacker.spend_use(power.id)
    attacker.guarding = ""
    if args.timing == "opening":
        spend_turn(play, attacker)
        play.say(f"{attacker.name} spends this round’s turn on an opening.", attacker)
    if power.ability.reach == "ranged":
        expose(play, attacker, "parting")
    swings = [
        (target.id, _at_target(play, attacker, power, target, args))
        for target in targets
        if target.in_play and attacker.in_play
    ]
    if not targets:
        plain = (args.defense or 0, args.extra_dice, args.timing)
        swings.append(("", attacks.roll_attack(play, attacker, power, None, *plain)))
    if any(swing.luck == "fumble" for _, swing in swings):
        expose(play, attacker, "opening")
    lucky = [Bonus(target) for target, swing in swings if swing.luck == "triumph"]
    if not play.table.private:
        if fighting and attacker.in_play:
            # Or they would be in melee, yet never roll initiative or be given a turn.
            join(play, attacker)
        offered = lucky and attacker.in_play and attacker.usable("bonus")
        attacker.sheet = replace(attacker.sheet, bonus=lucky[0] if offered else None)
        if play.turns.round and args.timing != "parting":
            attacker.sheet = replace(attacker.sheet, attacked_in=play.turns.round)
    first = swings[0][1]
    play.answer(total=first.total, hit=first.hit, hits=[s.hit for _, s in swings])


@play_move(roll=True)
def roll_damage(play: Play, args: WithAttack) -> None:
    """Roll an attack's damage, for a foe that is not on the table."""
    fighter = play.active(args.character)
    # The last use of a limited attack is spent before its damage is rolled.
    power = power_named(fighter, args.ability, "attack", even_if_spent=True)
    ability = power.ability
    if not ability.damage_dice:
        raise Refusal(f"{ability.name} rolls no damage dice.", field="ability")
    total, _ = damage_roll(play, fighter, power, None, False)
    if ability.effects:
        play.say(f"{ability.name} also: {listed(map(effect_text, ability.effects))}.", fighter)
    play.answer(total=max(0, total))


class ChooseBonus(OnCharacter):
    # With none, the bonus is let go.
    ability: Name | None = None


@play_move()
def choose_bonus(play: Play, args: ChooseBonus) -> None:
    """Pick the bonus result that three 6s have earned."""
    fighter = play.active(args.character)
    bonus = fighter.sheet.bonus
    if bonus is None:
        raise Refusal(f"{fighter.name} has no bonus result to pick.")
    fighter.sheet = replace(fighter.sheet, bonus=None)
    if args.ability is None:
        play.say(f"{fighter.name} lets the bonus result go.", fighter)
        return
    power = power_named(fighter, args.ability, "bonus")
    ability, target = power.ability, play.get(bonus.target)
    if target or all(effect.on == "self" for effect in ability.effects):
        refuse_needless(ability.name, ability.effects, fighter, [target or fighter])
    fighter.spend_use(power.id)
    text = f"{fighter.name} turns three 6s into {ability.name}."
    play.say(text if ability.effects else f"{text} {ability.text}".strip(), fighter)
    if target:
        land(play, fighter, power, target)
        return
    land(play, fighter, power.only(lambda effect: effect.on == "self"), fighter)
    if theirs := [effect_text(effect) for effect in ability.effects if effect.on == "target"]:
        play.say(f"For the target: {listed(theirs)}.", fighter)
