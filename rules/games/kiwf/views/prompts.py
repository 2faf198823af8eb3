"""The prompts that wait for one character, most urgent first."""

from collections.abc import Iterator

from rules.controls import Control, Form, Input, primary, tap
from rules.games.kiwf.descriptions import ability_brief
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.checks import subjects
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.engine.recovery import survival_pool
from rules.games.kiwf.library import ABILITIES, CLASSES
from rules.games.kiwf.moves.checks import call_pool, call_text
from rules.games.kiwf.moves.contests import contest_chance, side_pool, sides_of
from rules.games.kiwf.odds import extended_chance
from rules.games.kiwf.state import Call
from rules.games.kiwf.views.combat import fight_prompts, has_the_turn, turn_prompt
from rules.games.kiwf.views.creation import creation_prompt
from rules.games.kiwf.views.inputs import labels_of
from rules.table import Status
from rules.view_model import replace
from rules.widgets import Prompt
from rules.words import counted, listed, percent


def _call_prompt(fighter: Fighter, call: Call) -> Prompt:
    decline = tap("Skip", "decline_call", character=fighter.id, call=call.id)
    if call.barred:
        text = f"{fighter.name} may not try the {call_text(fighter, call)}."
        return Prompt(f"call-{call.id}", text, (replace(decline, label="Very well"),))
    pool = call_pool(fighter, call)
    roll = tap(f"Roll {pool.name}", "answer_call", character=fighter.id, call=call.id)
    dice = counted(pool.check_dice, "die") + f", {pool.mark} or under:"
    taps = [replace(roll, chance=pool.chance, hint=dice if pool.mark < 6 else "", primary=True)]
    helps = [
        replace(
            roll, label=f"It is about {topic}", args=(*roll.args, ("about", topic)), chance=odds
        )
        for topic in subjects(fighter)
        if (odds := call_pool(fighter, call, (topic,)).chance) > pool.chance
        and topic.casefold() not in ("surprise", "survival", "initiative")
    ]
    text = f"The referee calls for a check: {call_text(fighter, call).replace(' check', '', 1)}."
    if call.needed > 1 or call.failures_allowed > 1:
        left = (call.needed - call.passes, call.failures_allowed - call.failures)
        text += (
            f" {counted(left[0], 'pass', 'passes')} to go, with a chance of "
            f"{percent(extended_chance(pool.chance, *left))} in all."
        )
    more = (Form("An ability helps", (), tuple(helps)),) if helps else ()
    return Prompt(f"call-{call.id}", text, (*taps, *more, decline))


def _contest_prompt(roster: Roster, fighter: Fighter) -> Iterator[Prompt]:
    contest = roster.scene.contest
    sides = sides_of(roster, contest) if contest else {}
    side = sides.get(fighter)
    if contest and side and side.successes is None:
        pool = side_pool(fighter, side, contest)
        roll = replace(
            tap(f"Roll {pool.name}", "answer_contest", character=fighter.id),
            chance=contest_chance(roster, contest, fighter),
            hint=f"{counted(pool.contest_dice, 'die')}, to win:",
            primary=True,
        )
        rivals = listed(
            f.name
            if s.successes is None
            else f"{f.name} ({counted(s.successes, 'success', 'successes')})"
            for f, s in sides.items()
            if f is not fighter
        )
        subject = f" of {contest.subject}" if contest.subject else ""
        text = (
            f"A contest{subject} against {rivals or 'nobody'}. "
            f"Each die of {pool.mark} or under is a success, and the most win."
        )
        yield Prompt("contest", text, (roll,))


def _request_form(fighter: Fighter, own: tuple[str, ...]) -> Iterator[Form]:
    table = fighter.table
    shelf, earned = table.shelf(ABILITIES), progression.earned_only(table)
    sources = {i: "Invented" for i in shelf if i not in earned}
    for other in table.shelf(CLASSES).values():
        for i in (*other.choices, *other.first):
            if i in shelf:
                sources.setdefault(i, other.name)
    others = progression.learnable(fighter, (i for i in sources if i not in own))
    taps = tuple(
        replace(
            tap(label, "request_ability", character=fighter.id, ability=i),
            hint=ability_brief(ability)
            + " Needs an exception." * progression.first_level_only(table, i),
            group=sources[i],
        )
        for label, i, ability in labels_of(others)
    )
    if taps:
        yield Form("From another class", (), taps, hint="Tap one to ask the referee for it.")


def _level_prompt(fighter: Fighter) -> Prompt:
    shelf, sheet, who = fighter.table.shelf(ABILITIES), fighter.sheet, fighter.id
    chosen = progression.class_of(fighter)
    own = chosen.choices if chosen else ()
    taps = tuple(
        replace(tap(label, "choose_ability", character=who, ability=i), hint=ability_brief(ability))
        for label, i, ability in labels_of(progression.learnable(fighter, own))
    )
    controls: list[Control] = []
    if taps:
        controls.append(Form("Choose an ability", (), taps, primary=True))
    controls += _request_form(fighter, own)
    controls.append(tap("Take none", "forgo_ability", character=who))
    picks = counted(sheet.picks, "ability", "abilities")
    text = f"Level {sheet.level}! {fighter.name} has {picks} to choose."
    if wanted := shelf.get(sheet.request):
        text = f"{fighter.name} has asked for {wanted.name}, and waits for the referee."
    return Prompt("level", text, tuple(controls), "good")


def _out_of_play(roster: Roster, fighter: Fighter) -> Prompt:
    who, words = fighter.id, fighter.sheet.last_words
    if fighter.status is Status.RETIRED:
        back = tap("Come out of retirement", "come_out_of_retirement", character=who)
        return Prompt("status", f"{fighter.name} has retired.", (back,))
    controls: list[Control] = []
    if words is None and not fighter.foe:
        speak = primary(tap("Say them", "last_words", character=who))
        controls.append(Form("Last words", (Input("words", "Last words"),), (speak,), primary=True))
    if roster.referee:
        controls.append(tap("Revive", "revive", character=who))
    text = f"{fighter.name} is {'out' if fighter.foe else 'dead'}."
    return Prompt("status", f"{text} “{words}”" if words else text, tuple(controls), "bad")


def prompts(roster: Roster, fighter: Fighter) -> Iterator[Prompt]:
    runs = roster.table.viewer.runs(fighter.id)
    if not fighter.in_play:
        yield _out_of_play(roster, fighter)
    elif fighter.status is Status.DYING:
        danger = "is rolled on the Dying hits table" if roster.options.dying_hits else "kills"
        pool = survival_pool(fighter)
        text = (
            f"{fighter.name} is dying, but can act. The next hit past armor {danger}. "
            f"After the fight, a {pool.name} check to survive: {percent(pool.chance)}."
        )
        yield Prompt("status", text, tone="bad")
    if not runs:
        return
    yield from fight_prompts(roster, fighter)
    if has_the_turn(roster, fighter) and not roster.scene.lull:
        yield turn_prompt(roster, fighter)
    if not fighter.in_play:
        return
    for call in fighter.sheet.calls:
        if call.not_before <= roster.clock:
            yield _call_prompt(fighter, call)
    yield from _contest_prompt(roster, fighter)
    if step := creation_prompt(fighter):
        yield step
    elif fighter.sheet.picks and fighter.faces is None:
        yield _level_prompt(fighter)
