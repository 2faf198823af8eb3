"""`kiwf roll` and `kiwf odds`, which need no server and no database."""

import json
from random import SystemRandom

import click

from rules.dice import roller
from rules.dice.notation import parse
from rules.dice.odds import odds as odds_of
from rules.dice.probabilities import Odds
from rules.dice.source import Dice
from rules.dice.terms import Expression
from rules.words import percent

_ROWS = 30
_BAR = 30

# An expression such as "-1+d6" is not an option.
_ANY_WORDS = {"ignore_unknown_options": True}


def _read(words: tuple[str, ...]) -> Expression:
    for word in words:
        if word.startswith("--") and word[2:].isalpha():
            raise click.NoSuchOption(word)
    return parse(" ".join(words))


@click.command(context_settings=_ANY_WORDS)
@click.argument("words", metavar="EXPR", nargs=-1)
def roll(words: tuple[str, ...]) -> None:
    """Roll dice, such as 4d6kh3 or d20+5 adv."""
    expression = _read(words)
    rolled = roller.roll(expression, Dice(SystemRandom()))
    click.echo(f"{_title(expression)}: {rolled.working}")


@click.command(context_settings=_ANY_WORDS)
@click.argument("words", metavar="EXPR", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print every chance as a fraction, in JSON.")
def odds(words: tuple[str, ...], as_json: bool) -> None:
    """Show the odds of a roll, such as 2d6+1."""
    expression = _read(words)
    found = odds_of(expression)
    click.echo(_json(expression, found) if as_json else _table(expression, found))


def _title(expression: Expression) -> str:
    return f"{expression.text} ({expression.comment})" if expression.comment else expression.text


def _json(expression: Expression, found: Odds) -> str:
    return json.dumps(
        {
            "expression": expression.text,
            "comment": expression.comment,
            "min": found.minimum,
            "max": found.maximum,
            "mean": str(found.mean),
            "mean_exact": found.mean_exact,
            "exact": found.exact,
            "note": found.note,
            "beyond": str(found.beyond),
            "chances": {total: str(chance) for total, chance in found.chances},
        }
    )


def _table(expression: Expression, found: Odds) -> str:
    low, high = found.chances[0][0], found.chances[-1][0]
    if high - low >= _ROWS:
        low, high = found.likely()
    bins = found.table_rows(low, high)
    names = [str(row.low) if row.low == row.high else f"{row.low} to {row.high}" for row in bins]
    width = max(map(len, ["Total", *names]))
    tallest = max(row.chance for row in bins)
    lowest = "no minimum" if found.minimum is None else f"minimum {found.minimum}"
    highest = "no maximum" if found.maximum is None else f"maximum {found.maximum}"
    lines = [
        f"{_title(expression)}: {lowest}, {highest}, mean {float(found.mean):.2f}",
        f"{'Total':>{width}}  Chance  At least",
    ]
    for name, row in zip(names, bins, strict=True):
        bar = "#" * round(_BAR * row.chance / tallest)
        line = f"{name:>{width}}  {percent(row.chance):>6}  {percent(row.at_least):>8}  {bar}"
        lines.append(line.rstrip())
    if (low, high) != (found.minimum, found.maximum):
        lines.append("Rarer totals are not drawn.")
    if not found.exact or not found.mean_exact:
        lines.append(found.note)
    return "\n".join(lines)
