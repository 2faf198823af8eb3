"""Conditions beginning and ending."""

from collections.abc import Callable

from rules.games.kiwf.effects import Effect
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.state import Condition
from rules.games.kiwf.wording import condition_of, condition_text
from rules.words import listed

MOST_CONDITIONS = 30


def _what(condition: Condition) -> tuple[str, ...]:
    boost = condition.boost
    return (condition.name.casefold(), *((boost.to, boost.trait) if boost else ()))


def afflict(play: Play, fighter: Fighter, effect: Effect) -> bool:
    """False if there is no room. The same condition twice does not stack, but is renewed."""
    now = {"rounds": play.turns.round, "minutes": play.clock}.get(effect.lasts)
    condition = condition_of(effect, 0 if now is None else now + effect.length)
    others = [c for c in fighter.conditions if _what(c) != _what(condition)]
    if len(others) >= MOST_CONDITIONS:
        if play.telling:
            full = f"{fighter.name} has {MOST_CONDITIONS} conditions already"
            play.say(f"{full}, so {condition.name} does not take hold.", fighter)
        return False
    fighter.conditions = (*others, condition)
    fighter.feel_conditions()
    if play.telling:
        text = condition_text(condition, play.clock)
        play.say(f"{fighter.name} has the condition {condition.name}: {text}.", fighter)
    return True


def lift(play: Play, fighter: Fighter, over: Callable[[Condition], bool]) -> bool:
    ended = [condition for condition in fighter.conditions if over(condition)]
    if ended:
        fighter.conditions = tuple(c for c in fighter.conditions if c not in ended)
        fighter.feel_conditions()
        if play.telling and fighter.in_play:
            names = listed(dict.fromkeys(condition.name for condition in ended))
            play.say(f"{fighter.name} is no longer affected by {names}.", fighter)
    return bool(ended)
