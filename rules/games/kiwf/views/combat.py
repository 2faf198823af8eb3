"""One combatant's prompts in a fight, and their controls for actions other than attacks."""

from collections.abc import Iterator
from typing import get_args

from rules.controls import Control, Form, Input, Tap, primary, tap
from rules.foe_groups import like_foes, name_of
from rules.games.kiwf.descriptions import ability_text
from rules.games.kiwf.engine import rounds
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import chances_to_strike, guard_of
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.moves.actions import at_mercy, downed
from rules.games.kiwf.state import Fate
from rules.games.kiwf.views.inputs import distinct, labelled, labels_of, name_choices
from rules.games.kiwf.views.rolls import opponents, out_of_turn_taps
from rules.table import Status
from rules.view_model import replace
from rules.widgets import Prompt
from rules.words import listed


def has_the_turn(roster: Roster, fighter: Fighter) -> bool:
    turns = roster.turns
    return fighter.id == ((roster.referee and turns.unseen) or turns.current)


def state_tags(roster: Roster, fighter: Fighter) -> tuple[str, ...]:
    ward, guard = roster.get(fighter.guarding), guard_of(roster, fighter)
    melee = listed(other.name for other in roster.among(fighter.melee))
    tags = (
        fighter.hidden and "Hidden",
        fighter.status is Status.DYING and "Dying",
        *(condition.name for condition in fighter.conditions),
        "Attacked" if roster.has_attacked(fighter) else roster.has_acted(fighter) and "Acted",
        melee and f"Fighting {melee}",
        ward and downed(ward) and f"Guarding {ward.name}",
        guard and f"Guarded by {guard.name}",
    )
    return tuple(dict.fromkeys(tag for tag in tags if isinstance(tag, str) and tag))


def passing_taps(roster: Roster) -> tuple[Tap, ...]:
    """Who may go next, for whoever has the turn. One tap passes it."""
    turns, referee = roster.turns, roster.referee
    waiting = rounds.waiting(roster)
    taps = [
        replace(tap(label, "pass_turn", to=f.id), hint="hidden" if f.hidden else "")
        for label, f in _by_group(waiting)
    ]
    if any(not fighter.hidden for fighter in waiting):
        return tuple(taps)
    following = turns.round + 1
    if roster.options.roll_initiative_once and turns.round:
        taps += (
            tap(f"{label} opens round {following}", "pass_turn", to=f.id, round=following)
            for label, f in labelled(rounds.able(roster))
        )
    elif referee:
        roll = tap(f"Roll for round {following}", "roll_initiative", round=following)
        taps.append(replace(roll, primary=not waiting))
    if not referee and not taps:
        taps.append(primary(tap("End the turn", "pass_turn")))
    return tuple(taps)


def _by_group(fighters: list[Fighter]) -> list[tuple[str, Fighter]]:
    """Each character, and the first of each group of like foes under the group's name."""
    groups = like_foes(fighter.creature for fighter in fighters)
    names = {group[0].id: name_of(group) for group in groups}
    firsts = [fighter for fighter in fighters if not fighter.foe or fighter.id in names]
    return list(zip(distinct(names.get(f.id, f.name) for f in firsts), firsts, strict=True))


def turn_prompt(roster: Roster, fighter: Fighter) -> Prompt:
    if not fighter.in_play:
        text = f"{fighter.name} is out."
    elif fighter.helpless:
        text = f"{fighter.name}’s turn, but they cannot act."
    elif roster.has_attacked(fighter):
        text = f"{fighter.name} has attacked. A move or a minor action may be left."
    else:
        text = f"{fighter.name}’s turn. Do two: an attack or ability, a move, a minor action."
    return Prompt("turn", text, (_end_turn(passing_taps(roster)),), "good")


def _end_turn(taps: tuple[Tap, ...]) -> Control:
    first, *others = taps
    if others:
        return Form("End turn", (), taps, title="Who goes next?")
    return replace(first, label="End turn", hint=first.label if first.args else "", primary=False)


def fate_of(foe: Fighter) -> str:
    return (foe.sheet.fall and foe.sheet.fall.fate) or "fate undecided"


def fate_taps(foe: Fighter) -> tuple[Tap, ...]:
    return tuple(tap(f.capitalize(), "choose_fate", foe=foe.id, fate=f) for f in get_args(Fate))


def fight_prompts(roster: Roster, fighter: Fighter) -> Iterator[Prompt]:
    """Choices that wait on this combatant. None of them holds anybody else up."""
    who = fighter.id
    if fighter.sheet.bonus and fighter.in_play:
        results = {i: fighter.abilities[i] for i in fighter.usable("bonus")}
        taps = (
            replace(
                tap(label, "choose_bonus", character=who, ability=i),
                hint=ability_text(replace(ability, use="action", targets=1)),
            )
            for label, i, ability in labels_of(results)
        )
        none = tap("No bonus", "choose_bonus", character=who)
        text = f"Three 6s! Pick {fighter.name}’s bonus result."
        yield Prompt(f"bonus-{who}", text, (*taps, none), "good")
    for creature in roster.table.creatures.values():
        if (fall := creature.sheet.fall) and fall.by == who and not fall.fate and not fighter.foe:
            text = f"{fighter.name} has dropped {creature.name}. What becomes of it?"
            yield Prompt(f"fate-{creature.id}", text, fate_taps(roster.of(creature)))
    for target, timing in chances_to_strike(roster, fighter):
        if target.foe == fighter.foe:
            continue
        text = (
            f"{target.name}’s guard is down: {fighter.name} may strike with one die fewer."
            if timing == "parting"
            else f"An opening! {fighter.name} may spend this round’s turn on {target.name} now."
        )
        blows = out_of_turn_taps(roster, fighter, target, timing)
        yield Prompt(f"{timing}-{who}-{target.id}", text, blows)


def action_control(roster: Roster, fighter: Fighter, ability_id: str, label: str) -> Control:
    ability = fighter.abilities[ability_id]
    use = tap(label, "use_ability", character=fighter.id, ability=ability_id)
    if all(effect.on == "self" for effect in ability.effects):
        return use
    everyone = sorted(roster.able_to_fight(), key=lambda other: other.foe != fighter.foe)
    taps = (
        replace(use, label=name, args=(*use.args, ("target", other.id)), group="On")
        for name, other in labelled(everyone)
    )
    several = Input(
        "also", f"Further targets, {ability.targets} in all", "many", "", name_choices(everyone)
    )
    inputs = (several,) if ability.targets > 1 else ()
    return Form(label, inputs, tuple(taps), title=ability.name, hint=ability_text(ability))


def manoeuvres(roster: Roster, fighter: Fighter) -> tuple[Tap, ...]:
    who = fighter.id

    def on(verb: str, command: str, others: list[Fighter], group: str, **more: bool) -> list[Tap]:
        return [
            replace(
                tap(f"{verb} {label}", command, character=who, target=other.id, **more), group=group
            )
            for label, other in labelled(others)
        ]

    taps: list[Tap] = []
    engaged = roster.among(fighter.melee)
    if engaged:
        for label, command in (("Break away", "break_away"), ("Drop guard", "drop_guard")):
            taps.append(
                replace(tap(label, command, character=who), group="Give a foe in melee a free blow")
            )
    others = [other for other in roster.everyone() if other is not fighter]
    fallen = [f for f in others if f.foe == fighter.foe and downed(f) and not f.hidden]
    helpless = [f for f in others if f.foe != fighter.foe and at_mercy(f)]
    taps += on("Guard", "guard", [] if fighter.hidden else fallen, "Spend the whole turn")
    taps += on("Finish off", "finish_off", helpless, "Spend the whole turn")
    if not fighter.hidden and not fighter.trap:
        free = [
            f for f in opponents(roster, fighter) if f not in engaged and not (f.hidden or f.trap)
        ]
        taps += on("Close with", "set_melee", free, "Who is in melee")
    taps += on("Not with", "set_melee", engaged, "Who is in melee", engaged=False)
    return tuple(taps)


def act_form(roster: Roster, fighter: Fighter) -> Form | None:
    """Everything a turn can hold apart from an attack, one tap each."""
    taps: list[Tap] = []
    for name, i, _ in labels_of({i: fighter.abilities[i] for i in fighter.usable("action")}):
        control = action_control(roster, fighter, i, name)
        if isinstance(control, Tap):
            taps.insert(0, replace(control, group="Abilities"))
        else:
            taps += (replace(t, label=f"{name} on {t.label}", group=name) for t in control.taps)
    taps += manoeuvres(roster, fighter)
    return Form("Other action", (), tuple(taps), title=f"{fighter.name} acts") if taps else None
