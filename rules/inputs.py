"""Shorthand for the commonest inputs."""

from collections.abc import Iterable

from rules.controls import Choice, Input


def choices(pairs: Iterable[tuple[str, str]]) -> tuple[Choice, ...]:
    return tuple(Choice(value, label) for value, label in pairs)


def number(
    name: str,
    label: str,
    value: int | None,
    low: int,
    high: int,
    hint: str = "",
    *,
    folded: bool = False,
) -> Input:
    text = "" if value is None else str(value)
    return Input(name, label, "number", text, low=low, high=high, hint=hint, folded=folded)


def one_of(
    name: str,
    label: str,
    pairs: Iterable[tuple[str, str]],
    value: str | None = None,
    *,
    folded: bool = False,
) -> Input:
    """With no value, the first is chosen."""
    options = choices(pairs)
    chosen = options[0].value if value is None else value
    return Input(name, label, "one", chosen, options, folded=folded)
