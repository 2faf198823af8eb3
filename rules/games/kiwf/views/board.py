"""The scene for one viewer: the fight, and whatever the referee is waiting on."""

from collections.abc import Iterator
from dataclasses import replace

from rules.controls import Control, Form, primary, tap
from rules.games.kiwf.engine import growth, rounds
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import hit_die
from rules.games.kiwf.engine.play import Cast, Look
from rules.games.kiwf.library import ABILITIES
from rules.games.kiwf.moves.calls import call_text
from rules.games.kiwf.moves.contests import sides_of
from rules.games.kiwf.state import Call, KiwfTable
from rules.games.kiwf.views import refereeing
from rules.games.kiwf.views.fighting import (
    act_form,
    fate_taps,
    fight_prompts,
    has_the_turn,
    passing_taps,
    state_tags,
    turn_prompt,
)
from rules.games.kiwf.views.parts import labelled
from rules.games.kiwf.views.rolls import attack_form, attack_ids
from rules.games.kiwf.wording import ability_text
from rules.widgets import Board, Prompt, Row, Rows, Widget
from rules.words import counted, listed


def _acting(cast: Cast) -> Fighter | None:
    return cast.get((cast.table.viewer.referee and cast.turns.unseen) or cast.turns.current)


def _status(cast: Cast) -> str:
    if cast.scene.lull:
        return "A lull: every die stays as it is"
    if not cast.turns.round:
        return "No initiative yet"
    acting = _acting(cast)
    return f"Round {cast.turns.round}" + (f", {acting.name}’s turn" if acting else "")


def _foe_prompt(cast: Cast, foe: Fighter) -> Prompt:
    """Its usual attack takes one tap, and the form holds every other."""
    form, act = attack_form(cast, foe), act_form(cast, foe)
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


def _turn(cast: Cast) -> Iterator[Prompt]:
    acting, referee = _acting(cast), cast.table.viewer.referee
    if cast.scene.lull or not cast.turns.round:
        return
    if acting and cast.table.viewer.runs(acting.id):
        if acting.foe and acting.in_play:
            yield _foe_prompt(cast, acting)
        yield turn_prompt(cast, acting)
    elif referee:
        text = "Pick who goes next." if rounds.waiting(cast) else "Everyone has acted."
        yield Prompt("turn", text, passing_taps(cast))


def _combatant_rows(cast: Cast) -> Rows:
    rows = (
        Row(
            f.id,
            f.name,
            f"Dodge {f.defense('dodge')}, Wits {f.defense('wits')}, "
            f"Toughness {f.defense('toughness')}",
            state_tags(cast, f),
            tuple(hit_die(f, face) for face in f.faces or ()),
            done=f.id in cast.turns.acted,
            current=has_the_turn(cast, f),
        )
        for f in sorted(cast.combatants(), key=lambda fighter: not fighter.foe)
    )
    return Rows("In the fight", tuple(rows), "Nobody is left standing.")


def _fallen(cast: Cast) -> Iterator[Widget]:
    fallen = [f for f in cast.everyone() if f.foe and not f.in_play]
    fates = {f: (f.sheet.fall and f.sheet.fall.fate) or "fate undecided" for f in fallen}
    if not fallen:
        return
    text = f"Out: {listed(f'{f.name} ({fate})' for f, fate in fates.items())}."
    controls = (
        Form(label, (), (*fate_taps(f), tap("Back in the fight", "revive", character=f.id)))
        for label, f in labelled(fallen if cast.table.viewer.referee else ())
    )
    yield Prompt("fallen", text, tuple(controls))


def _reserves(cast: Cast) -> Iterator[Prompt]:
    due = tuple(t for g, t in refereeing.reserve_taps(cast) if g.arrives <= cast.turns.round)
    if due:
        yield Prompt("reserves", "Reinforcements are due. Bring them in:", due, "bad")


def _onlookers(cast: Cast) -> Iterator[Prompt]:
    """An opening attack brings in only whoever it hurts, and initiative would pass the rest by."""
    outside = [fighter for fighter in cast.able_to_fight() if fighter.faces is None]
    if outside and not cast.turns.round and len({f.foe for f in cast.in_play()}) > 1:
        text = f"Not in the fight yet: {listed(fighter.name for fighter in outside)}."
        yield Prompt("onlookers", text, (tap("Bring them in", "start_fight"),))


def _contest(cast: Cast) -> Iterator[Prompt]:
    if contest := cast.scene.contest:
        sides = sides_of(cast, contest).items()
        scores = listed(
            f"{f.name} has {counted(s.successes, 'success', 'successes')}"
            for f, s in sides
            if s.successes is not None
        )
        late = listed(f.name for f, s in sides if s.successes is None)
        controls = (tap("Roll for them", "settle_contest"), tap("Call it off", "call_off_contest"))
        title = f"A contest of {contest.subject}" if contest.subject else "A contest"
        text = ". ".join(filter(None, (title, scores, late and f"Waiting for {late}"))) + "."
        yield Prompt("contest", text, controls if cast.table.viewer.referee else ())


def _calls(cast: Cast) -> Iterator[Prompt]:
    asked: dict[str, list[tuple[Fighter, Call]]] = {}
    for fighter in cast.in_play():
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


def _requests(cast: Cast) -> Iterator[Prompt]:
    for fighter in cast.party():
        wanted = fighter.sheet.request
        if ability := cast.table.shelf(ABILITIES).get(wanted):
            exception = growth.first_level_only(cast.table, wanted)
            text = (
                f"{fighter.name} asks for {ability.name}. "
                f"{ability_text(ability) or ability.text[:160]}"
                f"{' It is a first-level ability of another class.' if exception else ''}"
            )
            yes = "Make an exception" if exception else "Allow it"
            controls = tuple(
                tap(label, "answer_request", character=fighter.id, approve=approve)
                for label, approve in ((yes, True), ("Refuse", False))
            )
            yield Prompt(f"request-{fighter.id}", text, controls)


def _fight_controls(cast: Cast) -> Iterator[Control]:
    turns = cast.turns
    if cast.scene.lull:
        yield primary(tap("Fight on", "lull", on=False))
    elif not turns.round:
        yield primary(tap("Roll initiative", "roll_initiative", round=1))
    yield tap("End the fight", "end_fight")
    following = turns.round + 1
    taps = [] if cast.scene.lull else [replace(tap("Call a lull", "lull"), hint="no die changes")]
    if any(fighter.faces is None for fighter in cast.able_to_fight()):
        taps.append(tap("Bring everyone in", "start_fight"))
    if turns.round:
        taps.append(tap(f"Roll for round {following} now", "roll_initiative", round=following))
    taps += (
        replace(tap(f"{label}’s turn", "pass_turn", to=f.id), group="Whatever the order")
        for label, f in labelled(cast.able_to_fight())
        if not has_the_turn(cast, f)
    )
    if taps:
        gloss = "Pause the fight, or give anyone the turn."
        yield Form("Lull and turns", (), tuple(taps), gloss=gloss, folded=True)


def _referee_controls(cast: Cast) -> Iterator[Control]:
    if cast.fight_is_on:
        yield from _fight_controls(cast)
    else:
        yield refereeing.start_form(cast)
    yield from refereeing.foes_forms(cast)
    if cast.table.party:
        yield refereeing.call_form(cast)
    rivals = [fighter for fighter in cast.able_to_fight() if not fighter.hidden]
    if len(rivals) > 1 and not cast.scene.contest:
        yield refereeing.contest_form(cast, rivals)
    if cast.table.party and not cast.fight_is_on:
        yield tap("Rest the party", "rest_party")
        yield refereeing.quest_form(cast)
        yield refereeing.new_trait_form(cast)


def board(table: KiwfTable) -> Board | None:
    cast = Look(table)
    fighting, referee = cast.fight_is_on, table.viewer.referee
    widgets: list[Widget] = [*(_turn(cast) if fighting else ()), *_contest(cast)]
    if referee:
        widgets += _onlookers(cast) if fighting else ()
        widgets += (p for f in cast.in_play() if f.foe for p in fight_prompts(cast, f))
        widgets += (*_reserves(cast), *_calls(cast), *_requests(cast))
    widgets += _fallen(cast)
    if not (widgets or referee or fighting):
        return None
    return Board(
        "Fight" if fighting else "The scene",
        _status(cast) if fighting else "",
        tuple(_referee_controls(cast)) if referee else (),
        tuple(widgets),
        urgent=fighting and not cast.scene.lull,
        roster=_combatant_rows(cast) if fighting else None,
    )
