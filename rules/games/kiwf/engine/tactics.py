"""The tactics that combatants follow in the forecast's simulation."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.games.kiwf.engine.attacks import chance_to_hit, strike, to_hit
from rules.games.kiwf.engine.blows import HARMFUL, applicable, land
from rules.games.kiwf.engine.boosts import Power
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster

TACTICS = (
    "Whoever wins initiative passes the turn along their own side, and then the other side acts.",
    "Everyone uses the attack that promises most harm, spending limited uses freely.",
    "A healing ability goes to an ally who is dying, or to its user when down to one hit die.",
    "The party gangs up on the foe with the fewest hit dice, and ignores traps.",
    "A foe keeps to whoever it is in melee with, or else picks at random. It strikes the dying "
    "only when nobody else is standing.",
    "Three 6s take the first bonus result on the sheet.",
    "Nobody is surprised, flees, guards, strikes out of turn or uses any other action.",
    "Reinforcements come in their round, or as soon as the field is clear.",
    "The party wins if anyone outlasts the foes. The dying then roll to survive.",
)
# Damage beyond this is mostly wasted, since one packet takes one die at most.
_A_WHOLE_DIE = 7


@dataclass(frozen=True, slots=True)
class Plan:
    """One combatant's abilities by id, best first."""

    attacks: tuple[str, ...]
    heals_others: tuple[str, ...]
    heals_self: tuple[str, ...]


def _expected_harm(
    roster: Roster, fighter: Fighter, power: Power, opponents: Sequence[Fighter]
) -> float:
    """Roughly the harm of one use, which need only be good enough to rank attacks."""
    ability, total = power.ability, 0.0
    for target in opponents:
        flat = sum(
            fighter.boost_value(b, power.keywords, target)
            for _, b in power.boosts.get("damage", ())
        )
        harm = min(_A_WHOLE_DIE, 3.5 * ability.damage_dice + flat) if ability.damage_dice else 0
        for effect, size in applicable(ability.effects, fighter, target):
            mean = size + 3.5 * effect.dice
            if effect.on == "self":
                harm += effect.kind == "heal"
            elif effect.kind in ("kill", "remove_dice"):
                dice = target.hit_dice if effect.kind == "kill" else min(mean, target.hit_dice)
                harm += _A_WHOLE_DIE * dice
            elif effect.kind in HARMFUL:
                harm += min(_A_WHOLE_DIE, mean)
            elif effect.kind == "condition":
                harm += effect.each_round
        total += harm * float(chance_to_hit(fighter, power, target, to_hit(roster, power, target)))
    return total * min(ability.targets, len(opponents))


def plan_for(roster: Roster, fighter: Fighter, opponents: Sequence[Fighter]) -> Plan:
    def healing(on: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            i
            for i in fighter.usable("action")
            if any(e.kind == "heal" and e.on in on for e in fighter.abilities[i].effects)
        )

    attacks = fighter.usable("attack")
    # What a monster is given, it uses: a wolf throws no stones.
    if fighter.foe and any(
        fighter.uses_left(i) is None and i in fighter.abilities for i in attacks
    ):
        attacks = [i for i in attacks if i in fighter.abilities]
    attacks.sort(key=lambda i: -_expected_harm(roster, fighter, fighter.power(i), opponents))
    return Plan(tuple(attacks), healing(("target",)), healing(("target", "self")))


def _ready(fighter: Fighter, ability_ids: tuple[str, ...]) -> Power | None:
    for ability_id in ability_ids:
        power = fighter.power(ability_id)
        if power.ability.uses is None:
            return power
        if fighter.uses_left(ability_id):
            fighter.spend_use(ability_id)
            return power
    return None


def _heal(play: Play, fighter: Fighter, plan: Plan, allies: Sequence[Fighter]) -> bool:
    if plan.heals_others:
        for ally in allies:
            if not ally.hit_dice and ally.in_play and (power := _ready(fighter, plan.heals_others)):
                land(play, fighter, power, ally)
                return True
    low = fighter.hit_dice <= 1 and fighter.hit_dice < fighter.max_hit_dice
    if low and (power := _ready(fighter, plan.heals_self)):
        land(play, fighter, power, fighter)
        return True
    return False


def _targets(play: Play, fighter: Fighter, standing: list[Fighter], most: int) -> list[Fighter]:
    if not fighter.foe:
        return sorted(standing, key=lambda foe: foe.hit_dice)[:most]
    if most == 1 and fighter.melee and (held := play.fighters[fighter.melee[0]]).hit_dice:
        return [held]
    hale = [target for target in standing if target.hit_dice] or standing
    first = play.dice.pick(range(len(hale)))
    return (hale[first:] + hale[:first])[:most]


def take_turn(
    play: Play, fighter: Fighter, plan: Plan, allies: Sequence[Fighter], standing: list[Fighter]
) -> None:
    """`standing` holds the opponents who are still in play."""
    fighter.guarding = ""
    if plan.heals_self and _heal(play, fighter, plan, allies):
        return
    power = _ready(fighter, plan.attacks)
    if power is None:
        return
    for target in _targets(play, fighter, standing, power.ability.targets):
        if target.in_play and fighter.in_play:
            swing, _ = strike(play, fighter, power, target)
            if swing.luck == "triumph" and (bonus := _ready(fighter, (*fighter.usable("bonus"),))):
                land(play, fighter, bonus, target)
