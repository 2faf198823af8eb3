"""A character's attack, in one of the four styles."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.games.brimstone.content import Attribute, Modifier, Needed, Skill, Weapon, sides
from rules.games.brimstone.engine.places import distance_bonus, ground_bonuses
from rules.games.brimstone.engine.play import Play, find, foes_in_sight, hero, owned, visible_foe
from rules.games.brimstone.engine.rolls import Roll, bonuses
from rules.games.brimstone.engine.rounds import move_fight_on, spend_action
from rules.games.brimstone.engine.vigour import hurt_foe, pay_for_stand
from rules.games.brimstone.moves.foes import to_hit
from rules.games.brimstone.state import NORMAL, Figure, GameTable, Sheet
from rules.log import Die
from rules.moves import Id, Line, OnCharacter, play_move
from rules.refusal import Refusal
from rules.words import counted

Style = Literal["tactical", "defensive", "all-in", "multi-attack"]
BARE_HANDS = Weapon("Bare hands", "d4", "Brawling")
# How many skill dice each style shares between the hit roll and the damage.
_SHARED: dict[Style, int] = {"tactical": 1, "defensive": 0, "all-in": 2, "multi-attack": 0}


class Attack(OnCharacter):
    # With none, the first on the sheet.
    weapon: Line = ""
    style: Style = "tactical"
    # How many of the style's dice go on the hit roll, the rest going on damage. With none, all.
    to_hit: Annotated[int, Field(ge=0, le=2)] | None = None
    target: Id = ""
    # For a multi-attack. With none, the next foe in sight.
    second_target: Id = ""
    # The number to hit where there is no target on the table.
    defense: Needed = NORMAL
    # With none, the weapon's. Wits is for a creative attack.
    attribute: Literal["fortitude", "finesse", "wits"] | None = None
    modifier: Modifier = 0


@dataclass(frozen=True)
class _AttackPlan:
    attacker: Figure
    weapon: Weapon
    # Without a weaponry skill there is no die to spend, and so no style.
    skill: Skill | None
    target: Figure | None
    second: Figure | None
    roll: Roll
    dice_on_damage: int


def arms(sheet: Sheet) -> tuple[Weapon, ...]:
    return sheet.weapons if find(sheet.weapons, BARE_HANDS.name) else (*sheet.weapons, BARE_HANDS)


def skill_with(sheet: Sheet, weapon: Weapon) -> Skill | None:
    return find((skill for skill in sheet.skills if skill.weaponry), weapon.skill)


def _attribute(sheet: Sheet, weapon: Weapon) -> Attribute:
    if weapon.attribute != "either":
        return weapon.attribute
    return "finesse" if sheet.attributes.finesse > sheet.attributes.fortitude else "fortitude"


def _second_target(table: GameTable, args: Attack) -> Figure | None:
    if args.second_target:
        if args.second_target == args.target:
            raise Refusal("The second target must be another foe.", field="second_target")
        return visible_foe(table, args.second_target)
    if not args.target:
        return None
    other = next((foe for foe in foes_in_sight(table) if foe.id != args.target), None)
    if other is None:
        raise Refusal("A multi-attack needs a second foe in sight.")
    return other


def _plan(table: GameTable, args: Attack) -> _AttackPlan:
    who, options = hero(table, args.character), table.options
    weapons = arms(who.sheet)
    weapon = owned(who, weapons, args.weapon, "weapon") if args.weapon else weapons[0]
    skill = skill_with(who.sheet, weapon)
    target = visible_foe(table, args.target) if args.target else None
    shared = _SHARED[args.style]
    on_hit = shared if args.to_hit is None else args.to_hit
    if on_hit > shared:
        most = counted(shared, "skill die")
        raise Refusal(f"That style has {most} for the hit roll.", field="to_hit")
    added = bonuses(
        options,
        who.sheet,
        args.attribute or _attribute(who.sheet, weapon),
        distance_bonus(options, who, target),
        *ground_bonuses(options, who.sheet),
        ("modifier", args.modifier),
    )
    roll = Roll(to_hit(options, target.sheet) if target else args.defense, added)
    if skill is None:
        return _AttackPlan(who, weapon, None, target, None, roll, 0)
    second = _second_target(table, args) if args.style == "multi-attack" else None
    roll = replace(roll, count=on_hit, sides=sides(skill.die), source=skill.name)
    return _AttackPlan(who, weapon, skill, target, second, roll, shared - on_hit)


def _chance(table: GameTable, args: Attack) -> Fraction:
    return _plan(table, args).roll.chance()


def _deal_damage(play: Play, plan: _AttackPlan) -> int:
    weapon, roll = plan.weapon, plan.roll
    (face,) = play.dice.roll(1, sides(weapon.die), label=f"the damage of {weapon.name}")
    extra = play.dice.roll(plan.dice_on_damage, roll.sides, label=f"{roll.source}, on damage")
    damage = face + sum(extra)
    working = f": {face} {weapon.name} + {sum(extra)} {roll.source}" if extra else ""
    victim = plan.target.name if plan.target else "The target"
    shown = (Die(face, sides(weapon.die)), *(Die(f, roll.sides) for f in extra))
    text = f"{victim} takes {damage} damage"
    play.say(f"{text}{working}.", shown, f"{damage} damage", headline=f"{text}." * bool(working))
    if plan.target:
        hurt_foe(play, plan.target.id, damage, by=plan.attacker.id)
    return damage


def _follow_through(
    play: Play, plan: _AttackPlan, skill: Skill, style: Style, *, hit: bool
) -> None:
    who, stance = plan.attacker, play.sheet(plan.attacker.id).stance
    lasts = "their next turn" if play.options.styles_last == "turn" else "the round ends"
    if style == "defensive":
        play.change(who.id, stance=replace(stance, guard=skill.die))
        play.say(f"{who.name} adds a {skill.die} to defense rolls until {lasts}.")
    elif style == "all-in":
        play.change(who.id, stance=replace(stance, exposed=True))
        play.say(f"{who.name} cannot defend until {lasts}.")
    elif style == "multi-attack" and (hit or not play.options.multi_needs_hit):
        (face,) = play.dice.roll(1, sides(skill.die), label="the second target’s damage")
        victim = plan.second.name if plan.second else "A second target"
        play.say(f"{victim} takes {face} from the {skill.name} die.", [Die(face, sides(skill.die))])
        if plan.second:
            hurt_foe(play, plan.second.id, face, by=who.id)


@play_move(roll=True, chance=_chance)
def attack(play: Play, args: Attack) -> None:
    """Attack in a style. `faces` are the d20, skill dice to hit, the weapon's die, other dice."""
    plan = _plan(play.table, args)
    who = plan.attacker
    spend_action(play, who.id)
    thrown = plan.roll.throw(play.dice, f"{who.name}’s attack")
    whom = f" {plan.target.name}" if plan.target else ""
    how = args.style if plan.skill else "unskilled, so no style"
    play.say(
        f"{who.name} attacks{whom} with {plan.weapon.name} ({how}): "
        f"{thrown.working} against {plan.roll.needs}.",
        thrown.dice,
        "Hit" if thrown.passed else "Miss",
        thrown.tone,
        headline=f"{who.name} attacks{whom}." if plan.target else "",
    )
    damage = _deal_damage(play, plan) if thrown.passed else 0
    if plan.skill:
        _follow_through(play, plan, plan.skill, args.style, hit=thrown.passed)
    pay_for_stand(play, who)
    play.answer(hit=thrown.passed, total=thrown.total, damage=damage)
    move_fight_on(play)
