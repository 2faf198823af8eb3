"""The scene for one viewer: the fight, and whatever the referee is waiting on."""

from collections.abc import Iterator
from typing import cast

from rules.controls import Control, Form, primary, tap
from rules.games.kiwf.descriptions import ability_brief
from rules.games.kiwf.engine import progression, rounds
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import hit_die
from rules.games.kiwf.engine.play import ReadOnlyRoster, Roster
from rules.games.kiwf.library import ABILITIES
from rules.games.kiwf.moves.checks import call_text
from rules.games.kiwf.moves.contests import sides_of
from rules.games.kiwf.state import Call, KiwfTable
from rules.games.kiwf.views import referee_forms
from rules.games.kiwf.views.combat import (
    act_form,
    fate_taps,
    fight_prompts,
    has_the_turn,
    passing_taps,
    state_tags,
    turn_prompt,
)
from rules.games.kiwf.views.inputs import labelled
from rules.games.kiwf.views.rolls import attack_form, attack_ids
from rules.view_model import replace
from rules.widgets import Board, Prompt, Row, Rows, Widget
from rules.words import counted, listed


def _acting(roster: Roster) -> Fighter | None:
    return roster.get((roster.referee and roster.turns.unseen) or roster.turns.current)


def _status(roster: Roster) -> str:
    if roster.scene.lull:
        return "A lull: every die stays as it is"
    if not roster.turns.round:
        return "No initiative yet"
    acting = _acting(roster)
    return f"Round {roster.turns.round}" + (f", {acting.name}’s turn" if acting else "")


def _foe_prompt(roster: Roster, foe: Fighter) -> Prompt:
    """Its usual attack takes one tap, and the form holds every other."""
    form, act = attack_form(roster, foe), act_form(roster, foe)
    others = (act,) if act else ()
    aimed = [t for t in form.taps if "target" in dict(t.args)]
    if foe.helpless or not aimed:
        return Prompt("foe", f"What does {foe.name} do?", (form, *others), "good")
    usual = attack_ids(foe)[0]
    blows = (
        replace(t, args=(*t.args, ("ability", usual)), hint="", group="", primary=True)
        for t in aimed
    )
    text = f"{foe.name} attacks with {foe.power(usual).ability.name}"
    text += ", and is revealed:" if foe.hidden else ":"
    rest = replace(form, label="Other attack", primary=False)
    return Prompt("foe", text, (*blows, rest, *others), "good")


def _turn(roster: Roster) -> Iterator[Prompt]:
    acting, referee = _acting(roster), roster.referee
    if roster.scene.lull or not roster.turns.round:
        return
    if acting and roster.table.viewer.runs(acting.id):
        if acting.foe and acting.in_play:
            yield _foe_prompt(roster, acting)
        yield turn_prompt(roster, acting)
    elif referee:
        text = "Pick who goes next." if rounds.waiting(roster) else "Everyone has acted."
        yield Prompt("turn", text, passing_taps(roster))


def _shared_rows(roster: Roster) -> Rows:
    """All players read the same ones."""
    memo, key = roster.table.memo, (Rows, roster.referee)
    rows = memo[key] = memo.get(key) or _combatant_rows(roster)
    return cast(Rows, rows)


def _combatant_rows(roster: Roster) -> Rows:
    rows = (
        Row(
            f.id,
            f.name,
            f"Dodge {f.defense('dodge')}, Wits {f.defense('wits')}, "
            f"Toughness {f.defense('toughness')}",
            state_tags(roster, f),
            tuple(hit_die(f, face) for face in f.faces or ()),
            done=f.id in roster.turns.acted,
            current=has_the_turn(roster, f),
        )
        for f in sorted(roster.combatants(), key=lambda fighter: not fighter.foe)
    )
    return Rows("In the fight", tuple(rows), "Nobody is left standing.")


def _fallen(roster: Roster) -> Iterator[Widget]:
    fallen = [f for f in roster.everyone() if f.foe and not f.in_play]
    fates = {f: (f.sheet.fall and f.sheet.fall.fate) or "fate undecided" for f in fallen}
    if not fallen:
        return
    text = f"Out: {listed(f'{f.name} ({fate})' for f, fate in fates.items())}."
    controls = (
        Form(label, (), (*fate_taps(f), tap("Back in the fight", "revive", character=f.id)))
        for label, f in labelled(fallen if roster.referee else ())
    )
    yield Prompt("fallen", text, tuple(controls))


def _reserves(roster: Roster) -> Iterator[Prompt]:
    due = tuple(t for g, t in referee_forms.reserve_taps(roster) if g.arrives <= roster.turns.round)
    if due:
        yield Prompt("reserves", "Reinforcements are due. Bring them in:", due, "bad")


def _not_yet_fighting(roster: Roster) -> Iterator[Prompt]:
    """An opening attack brings in only whoever it hurts, and initiative would pass the rest by."""
    outside = [fighter for fighter in roster.able_to_fight() if fighter.faces is None]
    if outside and not roster.turns.round and len({f.foe for f in roster.in_play()}) > 1:
        text = f"Not in the fight yet: {listed(fighter.name for fighter in outside)}."
        yield Prompt("onlookers", text, (tap("Bring them in", "start_fight"),))


def _contest(roster: Roster) -> Iterator[Prompt]:
    if contest := roster.scene.contest:
        sides = sides_of(roster, contest).items()
        scores = listed(
            f"{f.name} has {counted(s.successes, 'success', 'successes')}"
            for f, s in sides
            if s.successes is not None
        )
        late = listed(f.name for f, s in sides if s.successes is None)
        controls = (tap("Roll for them", "settle_contest"), tap("Call it off", "call_off_contest"))
        title = f"A contest of {contest.subject}" if contest.subject else "A contest"
        text = ". ".join(filter(None, (title, scores, late and f"Waiting for {late}"))) + "."
        yield Prompt("contest", text, controls if roster.referee else ())


def _calls(roster: Roster) -> Iterator[Prompt]:
    asked: dict[str, list[tuple[Fighter, Call]]] = {}
    for fighter in roster.in_play():
        for call in fighter.sheet.calls:
            if not call.barred:
                asked.setdefault(call.id, []).append((fighter, call))
    for call_id, pairs in asked.items():
        names = listed(
            f.name + (f" ({call.passes} of {call.needed})" if call.needed > 1 else "")
            for f, call in pairs
        )
        withdraw = tap("Stop asking", "withdraw_call", call=call_id)
        yield Prompt(
            f"call-{call_id}", f"{call_text(*pairs[0])}: waiting for {names}.", (withdraw,)
        )


def _requests(roster: Roster) -> Iterator[Prompt]:
    for fighter in roster.party():
        wanted = fighter.sheet.request
        if ability := roster.table.shelf(ABILITIES).get(wanted):
            exception = progression.first_level_only(roster.table, wanted)
            text = (
                f"{fighter.name} asks for {ability.name}. {ability_brief(ability)}"
                f"{' It is a first-level ability of another class.' if exception else ''}"
            )
            yes = "Make an exception" if exception else "Allow it"
            controls = tuple(
                tap(label, "answer_request", character=fighter.id, approve=approve)
                for label, approve in ((yes, True), ("Refuse", False))
            )
            yield Prompt(f"request-{fighter.id}", text, controls)


def _fight_controls(roster: Roster) -> Iterator[Control]:
    turns = roster.turns
    if roster.scene.lull:
        yield primary(tap("Fight on", "lull", on=False))
    elif not turns.round:
        yield primary(tap("Roll initiative", "roll_initiative", round=1))
    yield tap("End the fight", "end_fight")
    following = turns.round + 1
    taps = [] if roster.scene.lull else [replace(tap("Call a lull", "lull"), hint="no die changes")]
    if any(fighter.faces is None for fighter in roster.able_to_fight()):
        taps.append(tap("Bring everyone in", "start_fight"))
    if turns.round:
        taps.append(tap(f"Roll for round {following} now", "roll_initiative", round=following))
    taps += (
        replace(tap(f"{label}’s turn", "pass_turn", to=f.id), group="Whatever the order")
        for label, f in labelled(roster.able_to_fight())
        if not has_the_turn(roster, f)
    )
    if taps:
        gloss = "Pause the fight, or give anyone the turn."
        yield Form("Lull and turns", (), tuple(taps), gloss=gloss, folded=True)


def _referee_controls(roster: Roster) -> Iterator[Control]:
    if roster.fight_is_on:
        yield from _fight_controls(roster)
    else:
        yield referee_forms.start_form(roster)
    yield from referee_forms.foes_forms(roster)
    if roster.table.party:
        yield referee_forms.call_form(roster)
    rivals = [fighter for fighter in roster.able_to_fight() if not fighter.hidden]
    if len(rivals) > 1 and not roster.scene.contest:
        yield referee_forms.contest_form(roster, rivals)
    if roster.table.party and not roster.fight_is_on:
        yield tap("Rest the party", "rest_party")
        yield referee_forms.quest_form(roster)
        yield referee_forms.new_trait_form(roster)


def board(table: KiwfTable) -> Board | None:
    roster = ReadOnlyRoster(table)
    fighting, referee = roster.fight_is_on, table.viewer.referee
    widgets: list[Widget] = [*(_turn(roster) if fighting else ()), *_contest(roster)]
    if referee:
        widgets += _not_yet_fighting(roster) if fighting else ()
        widgets += (p for f in roster.in_play() if f.foe for p in fight_prompts(roster, f))
        widgets += (*_reserves(roster), *_calls(roster), *_requests(roster))
    widgets += _fallen(roster)
    if not (widgets or referee or fighting):
        return None
    return Board(
        "Fight" if fighting else "The scene",
        _status(roster) if fighting else "",
        tuple(_referee_controls(roster)) if referee else (),
        tuple(widgets),
        urgent=fighting and not roster.scene.lull,
        roster=_shared_rows(roster) if fighting else None,
    )
