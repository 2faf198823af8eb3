"""The controls that roll checks and attacks, each with its chance."""

from collections.abc import Iterator

from rules.controls import Choice, Form, Input, Tap, tap
from rules.games.kiwf.effects import DEFENSES
from rules.games.kiwf.engine.attacks import attack_ids, chance_to_hit, to_hit
from rules.games.kiwf.engine.checks import pool_for, subjects
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import guard_of
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.state import OutOfTurn
from rules.games.kiwf.traits import Trait
from rules.games.kiwf.views.inputs import distinct, extra_dice, labelled, name_choices, shown_traits
from rules.inputs import choices, number, one_of
from rules.view_model import replace

# Where the form starts when there is no foe on the table to aim at.
USUAL_DEFENSE = 15
_SURPRISE = (
    Choice("", "No"),
    Choice("unseen", "Yes"),
    Choice("drawn", "Yes, but the weapon was drawn in view"),
)
_TIMING = (
    Choice("", "No"),
    Choice("parting", "A parting blow: one die fewer"),
    Choice("opening", "An opening: it spends the turn"),
)


def check_tap(fighter: Fighter, trait: Trait) -> Tap:
    plain = tap(f"Check {trait.name}", "check", character=fighter.id, trait=trait.key)
    return replace(plain, chance=pool_for(fighter, trait.key).chance)


def check_form(fighter: Fighter) -> Form:
    inputs = [extra_dice()]
    if fighter.penalty:
        inputs.append(Input("armor", f"Armor gets in the way (−{fighter.penalty})", "tick"))
    if topics := choices((topic, topic) for topic in subjects(fighter)):
        inputs.append(Input("about", "An ability helps if it is about", "many", choices=topics))
    taps = (replace(check_tap(fighter, t), label=t.name) for t in shown_traits(fighter))
    hint = "It passes if any die shows the trait or less. Tap a trait to roll."
    if any(trait.marks for trait in fighter.sheet.traits):
        hint += " Each small 6 on a trait gives it another die."
    return Form("Check", tuple(inputs), tuple(taps), f"{fighter.name} checks a trait", hint)


def _attack_names(fighter: Fighter, ids: list[str]) -> dict[str, str]:
    names = distinct(
        fighter.power(i).ability.name
        + ("" if (left := fighter.uses_left(i)) is None else f" ({left} left)")
        for i in ids
    )
    return dict(zip(ids, names, strict=True))


def opponents(roster: Roster, fighter: Fighter) -> list[Fighter]:
    """Those in melee with them come first."""
    others = (other for other in roster.able_to_fight() if other.foe != fighter.foe)
    return sorted(others, key=lambda other: other.id not in fighter.melee)


def _attack_inputs(
    roster: Roster, fighter: Fighter, ids: list[str], targets: list[Fighter]
) -> Iterator[Input]:
    yield one_of("ability", "With", _attack_names(fighter, ids).items())
    yield extra_dice(folded=bool(targets))
    usual = None if targets else USUAL_DEFENSE
    label = "A plain defense, in place of a target" if targets else "Defense to reach"
    yield number("defense", label, usual, 0, 999, folded=bool(targets))
    if len(targets) > 1 and any(fighter.power(i).ability.targets > 1 for i in ids):
        yield Input("also", "Further targets", "many", choices=name_choices(targets))
    if allies := [f for f in roster.able_to_fight() if f.foe == fighter.foe and f is not fighter]:
        picks = (Choice("", "Nobody"), *name_choices(allies))
        yield Input("target", "An ally as the target", "one", "", picks, folded=True)
    if targets:
        early = not roster.turns.round
        yield Input("surprise", "By surprise", "one", "", _SURPRISE, folded=not early)
    yield Input("timing", "Out of turn", "one", "", _TIMING, folded=True)
    pips = {p.pips for target in targets if len(target.worn) > 1 for p in target.worn}
    if len(pips) > 1 and roster.referee:
        picks = (Choice("", "As usual"), *(Choice(str(p), f"A {p}") for p in sorted(pips)))
        yield Input("armor_die", "The target’s armor die", "one", "", picks, folded=True)


def _warning(roster: Roster, fighter: Fighter) -> str:
    turns = roster.turns
    if fighter.hidden:
        return f"An attack reveals {fighter.name}, unless it is rolled in secret."
    if fighter.helpless:
        return f"{fighter.name} is helpless."
    if roster.has_acted(fighter):
        return f"{fighter.name} has acted this round."
    if turns.current and turns.current != fighter.id:
        return f"It is not {fighter.name}’s turn."
    return ""


def attack_form(roster: Roster, fighter: Fighter) -> Form:
    ids, targets = attack_ids(fighter), opponents(roster, fighter)
    power = fighter.power(ids[0])
    aimed_at = [d for d in DEFENSES if any(d in fighter.power(i).defenses for i in ids)]
    taps = []
    for label, target in labelled(targets):
        guard = guard_of(roster, target)
        hints = [f"{d.title()} {(guard or target).defense(d)}" for d in aimed_at]
        hints += ["guarded"] * bool(guard) + ["in melee"] * (target.id in fighter.melee)
        taps.append(
            replace(
                tap(label, "attack", character=fighter.id, target=target.id),
                chance=chance_to_hit(fighter, power, target, to_hit(roster, power, target)),
                hint=" · ".join(hints),
                group="Tap a target to roll",
            )
        )
    plain = tap("Roll the attack", "attack", character=fighter.id)
    damage = tap("Roll only damage", "roll_damage", character=fighter.id)
    if targets:
        taps.append(replace(plain, hint="at that defense or ally", folded=True))
        taps.append(replace(damage, folded=True))
    else:
        chance = chance_to_hit(fighter, power, None, USUAL_DEFENSE)
        taps += (replace(plain, chance=chance, primary=True), damage)
    if fighter.helpless and not roster.referee:
        taps = [replace(refused, chance=None) for refused in taps]
    return Form(
        "Attack",
        tuple(_attack_inputs(roster, fighter, ids, targets)),
        tuple(taps),
        title=f"{fighter.name} attacks",
        hint=_warning(roster, fighter),
        primary=True,
    )


def out_of_turn_taps(
    roster: Roster, fighter: Fighter, target: Fighter, timing: OutOfTurn
) -> tuple[Tap, ...]:
    ids = [i for i in attack_ids(fighter) if fighter.power(i).ability.reach == "melee"]
    if any(i != "melee" and fighter.uses_left(i) is None for i in ids):
        ids.remove("melee")
    taps = []
    for i, name in _attack_names(fighter, ids).items():
        power = fighter.power(i)
        chance = chance_to_hit(fighter, power, target, to_hit(roster, power, target), 0, timing)
        plain = tap(
            name, "attack", character=fighter.id, ability=i, target=target.id, timing=timing
        )
        taps.append(replace(plain, chance=chance))
    return tuple(taps)
