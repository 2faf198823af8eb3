"""Reading the dice and sums that a design holds."""

from collections.abc import Mapping

from rules.cache import cached
from rules.dice.bounds import bounds
from rules.dice.notation import parse
from rules.dice.terms import Expression, pools
from rules.refusal import Refusal


def read(formula: str, values: Mapping[str, int]) -> Expression:
    return _read(formula, tuple(values.items()))


@cached(megabytes=4)
def _read(formula: str, values: tuple[tuple[str, int], ...]) -> Expression:
    expression = parse(formula, dict(values))
    # In the dice box trailing words are a remark. Here they are a field that lacks its @.
    if expression.comment:
        raise Refusal(
            f"“{expression.comment[:30]}” would be ignored: remove it, or name a field "
            "as in 2d6 + @might."
        )
    return expression


def fixed(expression: Expression) -> int | None:
    """Its value, if it throws no dice."""
    return None if any(pools(expression.term)) else int(bounds(expression.term)[0])
