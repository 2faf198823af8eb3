"""Odds can take a second to work out, so the slow ones go to a worker process."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from campaigns.engine.jobs import run_in_subprocess
from rules.dice.odds import quick_odds
from rules.dice.terms import Expression

T = TypeVar("T")


def describe_odds(
    describe: Callable[[Sequence[Expression], int | None], T],
    expressions: Sequence[Expression],
    target: int | None,
    *,
    account: str,
) -> T:
    """`describe` goes to the worker too, since its result is far smaller than the odds."""
    if all(map(quick_odds, expressions)):
        return describe(expressions, target)
    return run_in_subprocess(describe, expressions, target, account=account, models=True)
