"""Resolving a hit or any other ability: its damage, then its effects in order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.games.kiwf.descriptions import effect_text
from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.boosts import Power
from rules.games.kiwf.engine.conditions import afflict, end_conditions
from rules.games.kiwf.engine.damage import (
    Harm,
    HiddenDamage,
    mend_armor_die,
    remove_dice,
    spend_armor_die,
    take_damage,
)
from rules.games.kiwf.engine.fighter import NO_KEYWORDS, Fighter
from rules.games.kiwf.engine.hit_dice import die, gain_dice
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.library import DYING_HITS
from rules.log import Die
from rules.words import counted, listed, signed

MAX_DAMAGE_DICE = 30
HARMFUL = ("damage", "followup", "direct", "hazard", "remove_dice")
_UNSIZED = ("kill", "condition", "cure")
_HARMS: dict[str, Harm] = {
    "damage": "attack",
    "followup": "followup",
    "direct": "direct",
    "hazard": "hazard",
}


def hurt(
    play: Play, target: Fighter, amount: int, kind: Harm, keywords: frozenset[str] = NO_KEYWORDS
) -> None:
    """Damage that comes from no ability. All but a follow-up is a new blow."""
    if kind != "followup":
        target.spared = False
    if take_damage(play, target, amount, kind, keywords):
        strike_the_dying(play, target)


def strike_the_dying(play: Play, target: Fighter) -> None:
    if target.spared:
        return
    lines = play.table.shelf(DYING_HITS).values() if play.options.dying_hits else ()
    by_face = [line for line in lines for _ in range(line.faces)]
    if not by_face:
        die(play, target)
        return
    (face,) = play.roll(target, 1, "roll on Dying hits", len(by_face))
    line = by_face[face - 1]
    if play.narrating:
        text = f"{target.name} rolls {face} on Dying hits: {line.name}. {line.text}"
        play.say(text.strip(), target, dice=(Die(face, len(by_face)),))
    if line.outcome == "dies":
        die(play, target)
    else:
        target.spared = True
        take_effect(play, target, target, applicable(line.effects, target, target))


def _damage(
    user: Fighter, power: Power, target: Fighter | None, out_of_turn: bool
) -> tuple[int, int]:
    """How many damage dice an attack rolls, and what is added to them."""
    count, flat, boosts = power.ability.damage_dice, 0, power.boosts
    for _, boost in boosts.get("damage_dice", ()):
        count += user.boost_value(boost, power.keywords, target, out_of_turn)
    for _, boost in boosts.get("damage", ()):
        flat += user.boost_value(boost, power.keywords, target, out_of_turn)
    return max(min(1, power.ability.damage_dice), min(count, MAX_DAMAGE_DICE)), flat


def damage_roll(
    play: Play, user: Fighter, power: Power, target: Fighter | None, out_of_turn: bool
) -> tuple[int, HiddenDamage | None]:
    """Roll an attack's damage dice, with every boost to its damage."""
    count, flat = _damage(user, power, target, out_of_turn)
    faces = play.roll(user, count, "damage", user.damage_sides) if count else ()
    total = sum(faces) + flat
    if faces and play.narrating:
        extras = "".join(
            f", {signed(worth)} for {name}"
            for name, boost in power.boosts.get("damage", ())
            if (worth := user.boost_value(boost, power.keywords, target, out_of_turn))
        )
        play.say(
            f"{user.name} rolls {listed(faces)} for damage{extras}.",
            user,
            dice=(Die(face, user.damage_sides) for face in faces),
            verdict=str(max(0, total)),
            kind="detail" if target else "story",
        )
    if user.cards.truth is None:
        return total, None
    real = user.actual()
    true_power = real.power(power.id)
    true_count, true_flat = _damage(real, true_power, target, out_of_turn)
    counting = play.true_faces(user, faces, true_count, "damage", user.damage_sides)
    truth = max(0, sum(counting) + true_flat)
    if play.narrating and (true_count, true_flat) != (count, flat):
        dice = (Die(face, user.damage_sides) for face in counting)
        play.tell_referee(f"a card makes it {truth} damage", dice)
    return total, HiddenDamage(truth - max(0, total), true_power.keywords)


def land(
    play: Play, user: Fighter, power: Power, target: Fighter, out_of_turn: bool = False
) -> None:
    """Everything that an ability does to one target."""
    ability = power.ability
    effects = applicable(ability.effects, user, target) if ability.effects else None
    riders = applicable(power.riders, user, target) if power.riders else None
    attack, hidden_damage = ability.use == "attack", None
    # A bonus result belongs to the blow that earned it.
    if target.spared and ability.use != "bonus":
        target.spared = False
    armor_met = ability.use == "bonus"
    if attack and ability.damage_dice:
        amount, its_hidden = damage_roll(play, user, power, target, out_of_turn)
        kind: Harm = "hazard" if ability.reach == "automatic" else "attack"
        if take_damage(play, target, max(0, amount), kind, power.keywords, user, its_hidden):
            strike_the_dying(play, target)
        armor_met = True
    elif attack and effects:
        # With no damage dice of its own, its first damage is what the boosts add to.
        for index, (effect, flat) in enumerate(effects):
            if effect.kind == "damage" and effect.on == "target":
                extra, hidden_damage = damage_roll(play, user, power, target, out_of_turn)
                effects[index] = (effect, flat + extra)
                break
    if effects and power.fake:
        _roll_fake_effects(play, user, effects, power)
    elif effects:
        take_effect(
            play, user, target, effects, power, armor_met=armor_met, hidden_damage=hidden_damage
        )
    if riders:
        if play.narrating:
            play.tell_referee(
                f"{ability.name} also does this: {listed(effect_text(e) for e, _ in riders)}"
            )
        take_effect(play, user, target, riders, power, armor_met=armor_met, unseen=True)


def _roll_fake_effects(
    play: Play, user: Fighter, effects: Sequence[tuple[Effect, int]], power: Power
) -> None:
    """False effects ask for their dice like true ones."""
    for effect, _ in effects:
        if effect.dice and effect.kind not in _UNSIZED:
            _roll_size(play, user, effect, power.ability.name)
    if play.narrating:
        play.tell_referee(f"this does not happen: {listed(effect_text(e) for e, _ in effects)}")


def applicable(
    effects: Iterable[Effect], user: Fighter, target: Fighter
) -> list[tuple[Effect, int]]:
    """The effects that apply, each with its size before dice, judged before any takes hold."""
    return [
        (effect, effect.amount * _scale(effect, user, target))
        for effect in effects
        if (not effect.target_keyword or effect.target_keyword.casefold() in target.keywords)
        and (effect.target_under is None or target.hit_dice < effect.target_under)
        and (effect.target_at_least is None or target.hit_dice >= effect.target_at_least)
        and (effect.own_at_least is None or user.hit_dice >= effect.own_at_least)
    ]


def _scale(effect: Effect, user: Fighter, target: Fighter) -> int:
    match effect.per:
        case "once":
            return 1
        case "own_hit_dice":
            return user.hit_dice
        case "target_hit_dice":
            return target.hit_dice
        case "level":
            return user.sheet.level
        case "trait":
            return user.score(effect.trait)
        case "armor_left":
            return len(target.armor_faces)
        case "armor_rating":
            return sum(piece.dice for piece in target.worn)
        case "armor_pips":
            return target.armor_pips


def take_effect(
    play: Play,
    user: Fighter,
    target: Fighter,
    effects: Iterable[tuple[Effect, int]],
    power: Power | None = None,
    *,
    armor_met: bool = False,
    unseen: bool = False,
    hidden_damage: HiddenDamage | None = None,
) -> None:
    keywords = power.keywords if power else NO_KEYWORDS
    automatic = power is not None and "automatic" in keywords
    for effect, size in effects:
        who = user if effect.on == "self" else target
        if not who.in_play:
            continue
        if effect.dice and effect.kind not in _UNSIZED:
            name = power.ability.name if power else "the wound"
            size += _roll_size(play, user, effect, name, unseen=unseen)
        if effect.kind not in HARMFUL:
            _change(play, who, effect, size)
            continue
        if effect.kind == "remove_dice":
            mortal = remove_dice(play, who, max(0, size), user)
        else:
            kind, its_hidden = _HARMS[effect.kind], None
            if kind == "attack" and who is target:
                kind = "followup" if armor_met else "hazard" if automatic else "attack"
                armor_met, its_hidden, hidden_damage = True, hidden_damage, None
            mortal = take_damage(play, who, max(0, size), kind, keywords, user, its_hidden)
        if mortal:
            strike_the_dying(play, who)


def _roll_size(
    play: Play, user: Fighter, effect: Effect, name: str, *, unseen: bool = False
) -> int:
    faces = (play.roll_unseen if unseen else play.roll)(user, effect.dice, name)
    if play.narrating:
        text = f"{user.name} rolls {listed(faces)} for {name}."
        play.say(text, user, dice=map(Die, faces), secret=unseen)
    return sum(faces)


def _change(play: Play, who: Fighter, effect: Effect, size: int) -> None:
    match effect.kind:
        case "kill":
            die(play, who, "is killed outright")
        case "heal" | "temporary_dice":
            gain_dice(play, who, size, temporary=effect.kind == "temporary_dice")
        case "condition":
            afflict(play, who, effect)
        case "cure":
            end_conditions(play, who, lambda c: effect.name.casefold() in ("", c.name.casefold()))
        case "raise_trait":
            change_trait(play, who, effect.trait, size)
        case _:
            breaking = effect.kind == "break_armor"
            one = spend_armor_die if breaking else mend_armor_die
            faces = [pips for _ in range(min(size, 99)) if (pips := one(who))]
            if faces and play.narrating:
                play.say(
                    f"{who.name} {'loses' if breaking else 'regains'} "
                    f"{counted(len(faces), 'armor die')}.",
                    who,
                    dice=(Die(f, look="armor", mark="lost" if breaking else "") for f in faces),
                )


def change_trait(play: Play, fighter: Fighter, name: str, by: int) -> None:
    old = fighter.traits.get(fighter.key_for(name))
    if old is None:
        return
    new = old.raised(by)
    if new == old:
        if play.narrating:
            play.say(f"{fighter.name} stays at {old}.", fighter)
        return
    traits = tuple(new if trait is old else trait for trait in fighter.sheet.traits)
    fighter.sheet = replace(fighter.sheet, traits=traits)
    fighter.refresh()
    if play.narrating:
        play.say(f"{fighter.name} now has {new}, for good.", fighter, verdict=signed(by))
