"""The scene for one viewer: the fight, and whatever the referee is waiting on."""

import re
from collections.abc import Iterator

from rules.controls import Control, tap
from rules.games.kiwf.descriptions import ability_brief
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.attacks import attack_ids
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import ReadOnlyRoster, Roster
from rules.games.kiwf.library import ABILITIES
from rules.games.kiwf.moves.checks import call_text
from rules.games.kiwf.moves.contests import sides_of
from rules.games.kiwf.state import Call, KiwfTable
from rules.games.kiwf.views import referee_forms
from rules.games.kiwf.views.combat import (
    fate_of,
    fight_prompts,
    turn_prompt,
)
from rules.games.kiwf.views.rolls import attack_form
from rules.games.kiwf.views.turns import acting, group_actions, group_of, turn_controls
from rules.view_model import replace
from rules.widgets import Board, Prompt, Widget
from rules.words import counted, listed


def _status(roster: Roster) -> str:
    if roster.scene.lull:
        return "A lull: every die stays as it is"
    if not roster.turns.round:
        return "No initiative yet"
    now = acting(roster)
    return f"Round {roster.turns.round}" + (f", {now.name}’s turn" if now else "")


def _foe_prompt(roster: Roster, foe: Fighter) -> Prompt | None:
    """Its usual attack takes one tap."""
    aimed = [t for t in attack_form(roster, foe).taps if "target" in dict(t.args)]
    if foe.helpless or not aimed:
        return None
    usual = attack_ids(foe)[0]
    blows = (
        replace(t, args=(*t.args, ("ability", usual)), hint="", group="", primary=t is aimed[0])
        for t in aimed
    )
    text = f"{foe.name} attacks with {foe.power(usual).ability.name}"
    text += ", and is revealed:" if foe.hidden else ":"
    return Prompt("foe", text, tuple(blows), "good")


def _turn(roster: Roster) -> Iterator[Prompt]:
    now = acting(roster)
    if roster.scene.lull or not now or not roster.table.viewer.runs(now.id):
        return
    if not roster.referee:
        yield turn_prompt(roster, now)
    elif now.foe and now.in_play and not roster.has_attacked(now):
        # A group has its own button for this.
        alone = len(group_of(roster, now)) == 1
        yield from filter(None, [alone and _foe_prompt(roster, now)])


def _notes_now(roster: Roster) -> str:
    """A line that begins with a round's number shows only in that round."""

    def is_due(line: str) -> bool:
        dated = re.match(r"\W*round (\d{1,3})\b", line, re.IGNORECASE)
        return not dated or int(dated[1]) == max(1, roster.turns.round)

    return "\n".join(filter(is_due, roster.scene.notes.splitlines())).strip()


def _fallen(roster: Roster) -> Iterator[Widget]:
    """For players. A referee finds each fate on the foe's own tile."""
    if fallen := [f for f in roster.everyone() if f.foe and not f.in_play]:
        yield Prompt("fallen", f"Out: {listed(f'{f.name} ({fate_of(f)})' for f in fallen)}.")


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
    yield tap("End the fight", "end_fight")
    if not roster.scene.lull:
        yield replace(tap("Pause the fight", "lull"), hint="No die changes.", folded=True)
    if any(fighter.faces is None for fighter in roster.able_to_fight()):
        yield replace(tap("Bring everyone into the fight", "start_fight"), folded=True)
    yield referee_forms.notes_form(roster)


def _referee_controls(roster: Roster) -> Iterator[Control]:
    fighting = roster.fight_is_on
    yield from _fight_controls(roster) if fighting else ()
    yield from referee_forms.foes_forms(roster)
    if not roster.table.party:
        return
    yield referee_forms.call_form(roster)
    if roster.able_to_fight():
        yield referee_forms.contest_form(roster)
        yield replace(referee_forms.trap_form(roster), folded=fighting)
    if not fighting:
        yield replace(tap("Rest the party", "rest_party"), hint="Eight hours pass.", folded=True)
        yield referee_forms.quest_form(roster)
        yield referee_forms.new_trait_form(roster)


def board(table: KiwfTable) -> Board | None:
    roster = ReadOnlyRoster(table)
    fighting = roster.fight_is_on
    scene = Board(
        "Fight" if fighting else "The scene",
        _status(roster) if fighting else "",
        widgets=(*(_turn(roster) if fighting else ()), *_contest(roster)),
        urgent=fighting and not roster.scene.lull,
    )
    if not table.viewer.referee:
        scene = replace(scene, widgets=(*scene.widgets, *_fallen(roster)))
        return scene if scene.widgets or fighting else None
    waiting = (
        *(_not_yet_fighting(roster) if fighting else ()),
        *(p for f in roster.in_play() if f.foe for p in fight_prompts(roster, f)),
        *_reserves(roster),
        *_calls(roster),
        *_requests(roster),
    )
    return replace(
        scene,
        controls=tuple(_referee_controls(roster)),
        widgets=(*scene.widgets, *waiting),
        turn=turn_controls(roster) if fighting else (referee_forms.start_form(roster),),
        groups=tuple(group_actions(roster)),
        for_picked=tuple(referee_forms.picked_forms(roster)),
        notes=_notes_now(roster) if fighting else "",
    )
