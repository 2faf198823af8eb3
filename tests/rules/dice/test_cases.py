"""The table of notation: each line is refused, or has the range and the mean given."""

from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from rules.dice.notation import parse
from rules.dice.odds import odds
from rules.dice.roller import roll
from rules.dice.source import Dice
from rules.refusal import Refusal

LINES = Path(__file__).with_name("cases.tsv").read_text(encoding="utf-8").split("\n")
CASES = [line.split("\t") for line in LINES[1:] if line]


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"), [(case[0], *case[2:]) for case in CASES if case[1] == "ok"]
)
def test_accepted(text, low, high, mean):
    expression = parse(text)
    found = odds(expression)
    assert (found.minimum, found.maximum) == (int(low), None if high == "-" else int(high))
    assert found.mean == Fraction(mean)
    assert found.exact
    assert roll(expression, Dice(Random(1))).total in dict(found.chances)
    assert parse(expression.text).term == expression.term


@pytest.mark.parametrize("text", [case[0] for case in CASES if case[1] == "refuse"])
def test_refused(text):
    with pytest.raises(Refusal, match=r"[Cc]haracter|nothing to roll"):
        parse(text)
