"""Tracking what a panel asked the game, to know which moves can change it.

Only a game can read its sheets and its scene. So a panel that asked it nothing is still right
after a move that changed nothing else, and so is one that asked only about unchanged sheets.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import fields, replace
from functools import cache
from typing import Any, TypeVar

from rules.cards.hooks import CardRules, Checks
from rules.game import AnyGame
from rules.games import all_games
from rules.table import Creature, Table

T = TypeVar("T")

# Each promises to read no sheet but that of the creature that it is given, and not the scene.
_ABOUT_ONE = ("values", "meets", "uses", "chance")
_EVERYONE = "*"
_dependencies: ContextVar[set[str] | None] = ContextVar("dependencies", default=None)


@cache
def tracked_game(game: str) -> AnyGame:
    """The same game, with hooks whose calls `with_dependencies` records."""
    found: AnyGame = _tracked(all_games()[game])
    return found


def with_dependencies(work: Callable[[], T]) -> tuple[T, tuple[str, ...] | None]:
    """The result, and whose sheets it was computed from: None if any move might change it."""
    dependencies: set[str] = set()
    outer = _dependencies.set(dependencies)
    try:
        result = work()
    finally:
        _dependencies.reset(outer)
    return result, None if _EVERYONE in dependencies else tuple(sorted(dependencies))


def _tracked(hooks: Any) -> Any:
    values = {field.name: getattr(hooks, field.name) for field in fields(hooks)}
    return replace(
        hooks,
        **{name: _tracked_hook(name, value) for name, value in values.items() if callable(value)},
        **{n: _tracked(v) for n, v in values.items() if isinstance(v, CardRules | Checks)},
    )


def _tracked_hook(name: str, hook: Callable[..., T]) -> Callable[..., T]:
    def tracking(first: object, *rest: Any) -> T:
        if isinstance(first, Table) and (dependencies := _dependencies.get()) is not None:
            who = rest[0] if name in _ABOUT_ONE else _EVERYONE
            dependencies.add(who.id if isinstance(who, Creature) else who)
        return hook(first, *rest)

    return tracking
