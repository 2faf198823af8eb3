"""Applying and ending conditions."""

from collections.abc import Callable

from rules.games.kiwf.descriptions import condition_of, condition_text
from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.state import Condition, Sheet
from rules.words import listed

MAX_CONDITIONS = 30


def _identity(condition: Condition) -> tuple[str, ...]:
    boost = condition.boost
    return (condition.name.casefold(), *((boost.to, boost.trait) if boost else ()))


def afflict(play: Play, fighter: Fighter, effect: Effect) -> bool:
    """False if there is no room. The same condition twice does not stack, but is renewed."""
    now = {"rounds": play.turns.round, "minutes": play.clock}.get(effect.lasts)
    condition = condition_of(effect, 0 if now is None else now + effect.length)
    others = [c for c in fighter.conditions if _identity(c) != _identity(condition)]
    if len(others) >= MAX_CONDITIONS:
        if play.narrating:
            full = f"{fighter.name} has {MAX_CONDITIONS} conditions already"
            play.say(f"{full}, so {condition.name} does not take hold.", fighter)
        return False
    fighter.conditions = (*others, condition)
    fighter.apply_conditions()
    if play.narrating:
        text = condition_text(condition, play.clock)
        play.say(f"{fighter.name} has the condition {condition.name}: {text}.", fighter)
    return True


def wearing_off(sheet: Sheet, start: int, end: int) -> tuple[str, ...]:
    timed = (c for c in sheet.conditions if c.lasts == "minutes" and start < c.ends <= end)
    return tuple(dict.fromkeys(condition.name for condition in timed))


def end_conditions(play: Play, fighter: Fighter, over: Callable[[Condition], bool]) -> bool:
    ended = [condition for condition in fighter.conditions if over(condition)]
    if ended:
        fighter.conditions = tuple(c for c in fighter.conditions if c not in ended)
        fighter.apply_conditions()
        if play.narrating and fighter.in_play:
            names = listed(dict.fromkeys(condition.name for condition in ended))
            play.say(f"{fighter.name} is no longer affected by {names}.", fighter)
    return bool(ended)
