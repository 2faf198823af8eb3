"""Checking a trait, at will or when the referee calls. A call waits on the sheet."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.descriptions import duration_text
from rules.games.kiwf.engine.checks import Pool, pool_for, roll_check
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster
from rules.games.kiwf.moves.arguments import ExtraDice, all_named, none_if_refused, trait_key
from rules.games.kiwf.state import Call, KiwfTable
from rules.moves import Args, Id, Ids, OnCharacter, Who, Word, Words, play_move
from rules.refusal import Refusal
from rules.words import counted, listed

MAX_CALLS = 20
Tries = Annotated[int, Field(ge=1, le=20)]


def call_pool(fighter: Fighter, call: Call, about: tuple[str, ...] = ()) -> Pool:
    topics = (call.subject, *about)
    return pool_for(fighter, call.trait, call.extra_dice, armor=call.armor, about=topics)


def call_text(fighter: Fighter, call: Call) -> str:
    text = f"{fighter.trait(call.trait).name} check{f' for {call.subject}' if call.subject else ''}"
    if call.needed > 1 or call.failures_allowed > 1:
        passes = counted(call.needed, "pass", "passes")
        text += f" ({passes} before {counted(call.failures_allowed, 'failure')})"
    return text


def _call(fighter: Fighter, call_id: str) -> Call:
    for call in fighter.sheet.calls:
        if call.id == call_id:
            return call
    raise Refusal(f"That check is no longer asked of {fighter.name}.")


def _swap(fighter: Fighter, old: Call, new: Call | None) -> None:
    calls = (new if call is old else call for call in fighter.sheet.calls)
    fighter.sheet = replace(fighter.sheet, calls=tuple(filter(None, calls)))


class CallCheck(Args):
    trait: Id
    # Nobody means the whole party.
    characters: Ids = ()
    barred: Ids = ()
    subject: Word = ""
    extra_dice: ExtraDice = 0
    armor: bool = False
    needed: Tries = 1
    failures_allowed: Tries = 1
    retry_minutes: Annotated[int, Field(ge=0, le=1_000_000)] | None = None


@play_move(Who.REFEREE)
def call_check(play: Play, args: CallCheck) -> None:
    """Ask characters for a check, or for an extended one that needs several passes."""
    barred = all_named(play, args.barred)
    asked = [
        fighter
        for fighter in all_named(play, args.characters) or play.party()
        if fighter not in barred
        and (
            (key := fighter.key_for(args.trait)) in fighter.traits or key in fighter.trait_list.main
        )
    ]
    if not asked:
        raise Refusal("There is nobody with that trait to ask.", field="trait")
    call = Call(
        play.table.new_id(),
        args.trait,
        args.subject,
        args.extra_dice,
        args.armor,
        args.needed,
        args.failures_allowed,
        args.retry_minutes,
    )
    for fighter in (*asked, *barred):
        if len(fighter.sheet.calls) >= MAX_CALLS:
            raise Refusal(
                f"{fighter.name} has {MAX_CALLS} checks waiting. Stop asking for one first."
            )
        calls = (*fighter.sheet.calls, replace(call, barred=fighter in barred))
        fighter.sheet = replace(fighter.sheet, calls=calls)
    for group in ([f for f in asked if not f.hidden], [f for f in asked if f.hidden]):
        if group:
            names = listed(fighter.name for fighter in group)
            play.say(f"The referee calls on {names}: {call_text(group[0], call)}.", *group)
    for fighter in barred:
        play.say(f"{fighter.name} may not try.", fighter)
    play.answer(call=call.id)


class OnCall(OnCharacter):
    call: Id


class Answer(OnCall):
    about: Words = ()


@none_if_refused
def _call_chance(table: KiwfTable, args: Answer) -> Fraction:
    fighter = Roster(table).active(args.character)
    return call_pool(fighter, _call(fighter, args.call), args.about).chance


@play_move(roll=True, chance=_call_chance)
def answer_call(play: Play, args: Answer) -> None:
    """Roll a check that the referee has called for."""
    fighter = play.active(args.character)
    call = _call(fighter, args.call)
    if not play.referee:
        if call.barred:
            raise Refusal(f"The referee has barred {fighter.name} from this check.")
        if call.not_before > play.clock:
            raise Refusal(
                f"{fighter.name} may try again in {duration_text(call.not_before - play.clock)}."
            )
    trait_key(fighter, call.trait)
    topics = listed(filter(None, (call.subject, *args.about)))
    pool = call_pool(fighter, call, args.about)
    passed = roll_check(play, fighter, pool, f"for {topics}" if topics else "").passed
    now = replace(call, passes=call.passes + passed, failures=call.failures + (not passed))
    won, lost = now.passes >= now.needed, now.failures >= now.failures_allowed
    if call.needed > 1 or call.failures_allowed > 1:
        play.say(
            f"{fighter.name} has {now.passes} of {counted(now.needed, 'pass', 'passes')}, "
            f"and {now.failures} of {counted(now.failures_allowed, 'failure')}.",
            fighter,
            verdict="Done" if won else "Failed" if lost else "",
            tone="good" if won else "bad" if lost else "",
        )
    if lost and call.retry_minutes is not None:
        again = play.clock + call.retry_minutes
        _swap(fighter, call, replace(call, passes=0, failures=0, not_before=again))
        when = f"in {duration_text(call.retry_minutes)}" if call.retry_minutes else "at once"
        play.say(f"{fighter.name} may try again {when}.", fighter)
    else:
        _swap(fighter, call, None if won or lost else now)
    play.answer(passed=passed, finished=won or lost)


@play_move()
def decline_call(play: Play, args: OnCall) -> None:
    """Let a called check go unrolled."""
    fighter = play.named(args.character)
    call = _call(fighter, args.call)
    _swap(fighter, call, None)
    play.say(f"{fighter.name} leaves the {call_text(fighter, call)} untried.", fighter)


class Withdraw(Args):
    call: Id


@play_move(Who.REFEREE)
def withdraw_call(play: Play, args: Withdraw) -> None:
    """Stop asking anyone for a check."""
    asked = [(f, call) for f in play.everyone() for call in f.sheet.calls if call.id == args.call]
    if not asked:
        raise Refusal("That check is no longer asked of anyone.")
    for fighter, call in asked:
        _swap(fighter, call, None)
    fighter, call = min(asked, key=lambda pair: pair[0].hidden)
    play.say(f"The referee no longer asks for the {call_text(fighter, call)}.", fighter)


class Check(OnCharacter):
    trait: Id
    extra_dice: ExtraDice = 0
    # Whether the armor penalty applies.
    armor: bool = False
    # Subjects for which abilities give dice.
    about: Words = ()


def _pool(fighter: Fighter, args: Check) -> Pool:
    key = trait_key(fighter, args.trait)
    return pool_for(fighter, key, args.extra_dice, armor=args.armor, about=args.about)


@none_if_refused
def _chance(table: KiwfTable, args: Check) -> Fraction:
    return _pool(Roster(table).active(args.character), args).chance


@play_move(roll=True, chance=_chance)
def check(play: Play, args: Check) -> None:
    """Roll at or under a trait. One passing die is enough."""
    fighter = play.active(args.character)
    purpose = f"for {listed(args.about)}" if args.about else ""
    checked = roll_check(play, fighter, _pool(fighter, args), purpose)
    play.answer(passed=checked.passed, successes=checked.successes, margin=checked.margin)
