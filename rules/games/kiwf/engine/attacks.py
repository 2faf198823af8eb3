"""Attacks: roll high against a defense."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.games.kiwf import traits
from rules.games.kiwf.engine.blows import land
from rules.games.kiwf.engine.boosts import Power
from rules.games.kiwf.engine.checks import Pool, pool_for
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import engage, guard_of
from rules.games.kiwf.engine.play import Play, Roster, overturn_clue, tone_for
from rules.games.kiwf.odds import TRIPLE, attack_chance
from rules.games.kiwf.state import OutOfTurn
from rules.log import Die, Mark
from rules.words import listed, signed

MAX_DICE = 40
Luck = Literal["", "fumble", "triumph"]


class AttackRoll(NamedTuple):
    total: int
    hit: bool
    luck: Luck = ""
    # What a card's hidden or false properties add to the total.
    unseen: int = 0


def attack_ids(fighter: Fighter) -> list[str]:
    """The usual attack first: a wielded card leads, then weapons, and what can run out is last."""
    return sorted(
        fighter.usable("attack"),
        key=lambda i: (
            fighter.uses_left(i) is not None,
            i not in fighter.cards.abilities,
            i not in fighter.abilities,
        ),
    )


def flanked(attacker: Fighter, target: Fighter | None) -> bool:
    return target is not None and len(target.melee) > (attacker.id in target.melee)


def dice_and_bonus(
    attacker: Fighter, power: Power, target: Fighter | None, extra: int, timing: OutOfTurn | None
) -> tuple[int, int]:
    """How many dice an attack rolls, and what is added to them."""
    dice = 3 + extra + flanked(attacker, target) - (timing == "parting")
    plus = (attacker.scores.get(power.trait) or attacker.score(power.trait)) + attacker.hit_dice
    if power.ability.reach == "melee":
        plus -= attacker.penalty
    if boosts := power.boosts:
        for _, boost in boosts.get("attack_dice", ()):
            dice += attacker.boost_value(boost, power.keywords, target, timing is not None)
        for _, boost in boosts.get("attack_total", ()):
            plus += attacker.boost_value(boost, power.keywords, target, timing is not None)
    return (1 if dice < 1 else MAX_DICE if dice > MAX_DICE else dice), plus


def to_hit(roster: Roster, power: Power, target: Fighter) -> int:
    """The total that reaches every defense named. A guard's stand in for those of the fallen."""
    if not target.hit_dice or target.helpless:
        target = guard_of(roster, target) or target
    if len(power.defenses) == 1:
        return target.defense(power.defenses[0])
    return max(map(target.defense, power.defenses))


def _true_defense(roster: Roster, power: Power, target: Fighter) -> int:
    return max(map((guard_of(roster, target) or target).actual().defense, power.defenses))


def defense_text(roster: Roster, power: Power, target: Fighter) -> str:
    guard = guard_of(roster, target)
    numbers = listed(f"{d.title()} {(guard or target).defense(d)}" for d in power.defenses)
    return f"{guard.name}’s {numbers}" if guard else numbers


def chance_to_hit(
    attacker: Fighter,
    power: Power,
    target: Fighter | None,
    defense: int,
    extra: int = 0,
    timing: OutOfTurn | None = None,
) -> Fraction:
    if power.ability.reach == "automatic":
        return Fraction(1)
    dice, plus = dice_and_bonus(attacker, power, target, extra, timing)
    return attack_chance(dice, defense - plus)


def surprise_pool(target: Fighter, *, drawn_in_view: bool) -> Pool:
    return pool_for(target, traits.SURPRISE, int(drawn_in_view), armor=True, about=("surprise",))


def roll_attack(
    play: Play,
    attacker: Fighter,
    power: Power,
    target: Fighter | None,
    defense: int,
    extra: int = 0,
    timing: OutOfTurn | None = None,
) -> AttackRoll:
    """Roll the attack dice, and no more."""
    if power.ability.reach == "automatic":
        if play.narrating:
            victim = f" on {target.name}" if target else ""
            text = f"{attacker.name} uses {power.ability.name}{victim}, which cannot miss."
            tone = tone_for(attacker, good=True)
            play.say(text, attacker, target or attacker, verdict="Hit", tone=tone)
        return AttackRoll(0, True)
    dice, plus = dice_and_bonus(attacker, power, target, extra, timing)
    faces = play.roll(attacker, dice, "attack")
    total = sum(faces) + plus
    ones, sixes = faces.count(1) >= TRIPLE, faces.count(6) >= TRIPLE
    if ones == sixes:
        result = AttackRoll(total, total >= defense)
    else:
        result = AttackRoll(total, sixes, "triumph" if sixes else "fumble")
    truth, seems = None, result.hit
    defender = (guard_of(play, target) or target) if target else attacker
    if attacker.cards.truth is not None or defender.cards.truth is not None:
        real = attacker.actual()
        true_dice, true_plus = dice_and_bonus(real, real.power(power.id), target, extra, timing)
        true_defense = _true_defense(play, power, target) if target else defense
        if (true_dice, true_plus, true_defense) != (dice, plus, defense):
            counting = play.true_faces(attacker, faces, true_dice, "attack")
            truth = sum(counting) + true_plus
            # Three 1s or 6s on the table stand, whatever a card says.
            hit = result.hit if result.luck else truth >= true_defense
            result = AttackRoll(total, hit, result.luck, truth - total)
    if play.narrating:
        against = defense_text(play, power, target) if target else str(defense)
        clue = overturn_clue(seems, result.hit, "it hits", "it misses")
        _narrate(play, attacker, power, target, against, clue, faces, result, extra, timing)
        if truth is not None:
            play.tell_referee(f"a card makes it {truth} against {true_defense}", map(Die, counting))
    return result


def strike(
    play: Play,
    attacker: Fighter,
    power: Power,
    target: Fighter,
    extra: int = 0,
    timing: OutOfTurn | None = None,
) -> tuple[AttackRoll, Fighter | None]:
    """One attack on one target from start to finish. Also gives whoever was hit."""
    reach = power.ability.reach
    result = roll_attack(play, attacker, power, target, to_hit(play, power, target), extra, timing)
    struck = target if result.hit else None
    if not result.hit and reach == "ranged" and not result.luck and flanked(attacker, target):
        struck = _stray(play, attacker, power, target, result)
    standing = target.hit_dice
    if struck:
        land(play, attacker, power, struck, timing is not None)
    if reach == "melee" and target.id not in attacker.melee and timing != "parting":
        dropped = standing and not target.hit_dice
        fighting = target.faces is not None or attacker.faces is not None
        if fighting and not dropped and not play.table.private:
            engage(attacker, target)
    return result, struck


def _stray(
    play: Play, attacker: Fighter, power: Power, target: Fighter, shot: AttackRoll
) -> Fighter | None:
    near = [fighter for fighter in play.among(target.melee) if fighter is not attacker]
    if not near:
        return None
    bystander = play.dice.pick(near)
    total, truth = shot.total, (shot.total + shot.unseen, _true_defense(play, power, bystander))
    hit = truth[0] >= truth[1]
    if play.narrating:
        play.say(
            f"The shot strays toward {bystander.name}: "
            f"{total} against {defense_text(play, power, bystander)}."
            + overturn_clue(total >= to_hit(play, power, bystander), hit, "it hits", "it misses"),
            attacker,
            bystander,
            verdict="Hit" if hit else "Miss",
            tone=tone_for(bystander, good=not hit),
        )
        if truth != (total, to_hit(play, power, bystander)):
            play.tell_referee(f"a card makes it {truth[0]} against {truth[1]}")
    return bystander if hit else None


def _narrate(
    play: Play,
    attacker: Fighter,
    power: Power,
    target: Fighter | None,
    against: str,
    clue: str,
    faces: Sequence[int],
    result: AttackRoll,
    extra: int,
    timing: OutOfTurn | None,
) -> None:
    def boosts(to: str) -> list[tuple[str, int]]:
        return [
            (name, attacker.boost_value(boost, power.keywords, target, timing is not None))
            for name, boost in power.boosts.get(to, ())
        ]

    trait = attacker.trait(power.trait)
    sums = [
        (trait.name + " (assumed)" * (not attacker.has(power.trait)), attacker.score(power.trait)),
        ("HD", attacker.hit_dice),
        ("armor", -attacker.penalty if power.ability.reach == "melee" else 0),
        *boosts("attack_total"),
    ]
    added = "".join(f" {'+' if n > 0 else '−'} {abs(n)} {name}" for name, n in sums if n)
    dice = [
        ("a target busy in melee", int(flanked(attacker, target))),
        ("a parting blow", -(timing == "parting")),
        *boosts("attack_dice"),
        ("the situation", extra),
    ]
    why = listed(f"{signed(count)} for {name}" for name, count in dice if count)
    luck = {"fumble": " Three 1s always miss.", "triumph": " Three 6s always hit.", "": ""}
    cancel = not result.luck and faces.count(6) >= TRIPLE
    means = {"melee": "in melee", "ranged": "at range"}.get(power.id, f"with {power.ability.name}")
    marks: dict[Luck, dict[int, Mark]] = {"fumble": {1: "bad"}, "triumph": {6: "good"}, "": {}}
    play.say(
        f"{attacker.name} attacks {f'{target.name} ' if target else ''}{means}: "
        f"{sum(faces)} rolled{added} makes {result.total} against {against}.{clue}"
        f"{'' if trait.pips else f' {attacker.name} has no {trait.name} to add.'}"
        f"{' Three 1s and three 6s cancel.' if cancel else luck[result.luck]}"
        f"{f' Dice: {why}.' if why else ''}",
        attacker,
        target or attacker,
        dice=(Die(face, mark=marks[result.luck].get(face, "")) for face in faces),
        verdict="Hit" if result.hit else "Miss",
        tone=tone_for(attacker, good=result.hit),
        headline=f"{attacker.name} attacks{f' {target.name}' if target else f': {result.total}'}."
        f"{clue}{luck[result.luck]}",
    )
