"""The referee's way through a round: Next, and what each group of foes can do together."""

from collections.abc import Iterator

from rules import foe_groups
from rules.controls import Control, Form, Input, Tap, primary, tap
from rules.games.kiwf.engine import rounds
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.moves.group_attacks import proposed_targets, targets_for_foes
from rules.games.kiwf.views.combat import has_the_turn
from rules.games.kiwf.views.inputs import labelled
from rules.view_model import replace
from rules.widgets import GroupActions

_SPARE = Input("spare_fallen", "Stop attacking someone who falls", "tick", "true")


def acting(roster: Roster) -> Fighter | None:
    return roster.get((roster.referee and roster.turns.unseen) or roster.turns.current)


def _groups(roster: Roster) -> list[list[Fighter]]:
    groups = foe_groups.like_foes(roster.table.creatures.values())
    return [[roster.of(foe) for foe in group] for group in groups]


def group_of(roster: Roster, foe: Fighter) -> list[Fighter]:
    """Those of its like who can act, itself among them."""
    like = next(group for group in _groups(roster) if foe in group)
    return [other for other in like if other is foe or (other.in_play and not other.helpless)]


def _is_won(roster: Roster) -> bool:
    """Not while someone is dying, since friends may want their turns to heal them."""
    foes = [fighter for fighter in roster.everyone() if fighter.foe and not fighter.trap]
    if not foes or any(foe.in_play for foe in foes) or roster.scene.reserves:
        return False
    return all(fighter.hit_dice for fighter in roster.party())


def _next(roster: Roster) -> Tap:
    """Foes go before characters, and the rest of a group before any other foe."""
    turns, now = roster.turns, acting(roster)
    following = turns.round + 1
    if roster.scene.lull:
        return replace(tap("Next", "lull", on=False), hint="Fight on")
    if _is_won(roster):
        return replace(tap("Next", "end_fight"), hint="End the fight")
    if turns.round and (waiting := rounds.waiting(roster)):
        fellows = group_of(roster, now) if now and now.foe else []
        who = min(waiting, key=lambda f: (f not in fellows, not f.foe, f.hidden))
        with_it = [f for f in group_of(roster, who) if f in waiting] if who.foe else [who]
        name = foe_groups.name_of([f.creature for f in ([who] if who in fellows else with_it)])
        return replace(tap("Next", "pass_turn", to=who.id), hint=name + ", hidden" * who.hidden)
    in_sight = [fighter for fighter in rounds.able(roster) if not fighter.hidden]
    if turns.round and roster.options.roll_initiative_once and in_sight:
        opens = tap("Next", "pass_turn", to=in_sight[0].id, round=following)
        return replace(opens, hint=f"{in_sight[0].name} opens round {following}")
    hint = f"Roll for round {following}" if turns.round else "Roll initiative"
    return replace(tap("Next", "roll_initiative", round=following), hint=hint)


def _pick_who(roster: Roster) -> Iterator[Tap]:
    turns, waiting = roster.turns, rounds.waiting(roster)
    others = [
        pair for pair in labelled(roster.able_to_fight()) if not has_the_turn(roster, pair[1])
    ]
    for label, fighter in sorted(others, key=lambda pair: pair[1] not in waiting):
        group = "Yet to act" if fighter in waiting else "Has acted, or is not in the fight"
        hint = "hidden" if fighter.hidden else ""
        yield replace(tap(label, "pass_turn", to=fighter.id), group=group, hint=hint)
    if not turns.round:
        return
    following = turns.round + 1
    group = f"Or begin round {following}"
    yield replace(tap("Roll initiative", "roll_initiative", round=following), group=group)
    for label, fighter in labelled(
        rounds.able(roster) if roster.options.roll_initiative_once else ()
    ):
        yield replace(
            tap(f"{label} opens it", "pass_turn", to=fighter.id, round=following), group=group
        )


def turn_controls(roster: Roster) -> tuple[Control, ...]:
    now = acting(roster)
    # The likely next step is then the foe's attack.
    due = now and now.foe and now.in_play and not now.helpless and not roster.has_attacked(now)
    onward = _next(roster) if due and not roster.scene.lull else primary(_next(roster))
    picks = tuple(_pick_who(roster))
    return (Form("Pick who", (), picks, title="Who goes next?"), onward) if picks else (onward,)


def group_actions(roster: Roster) -> Iterator[GroupActions]:
    party = [fighter.creature for fighter in targets_for_foes(roster)]
    for group in _groups(roster) if party else ():
        able = (foe for foe in group if foe.in_play and not foe.helpless)
        ready = tuple(foe.id for foe in able if not roster.has_acted(foe))
        if len(group) == 1 or not ready:
            continue
        due = any(has_the_turn(roster, foe) for foe in group) and not roster.scene.lull
        foes, aims = [foe.creature for foe in group], proposed_targets(roster, ready)
        actions = foe_groups.attack_actions(foes, aims, party, [_SPARE], due=due)
        waiting = (tap("End their turns", "pass_turn", along_with=ready),) if due else ()
        unseen = tuple(foe.id for foe in group if foe.hidden)
        reveal = (tap("Reveal", "group_reveal_foe", characters=unseen),) if unseen else ()
        yield replace(actions, controls=(*(waiting or reveal), *actions.controls))
