"""Bar charts of the odds of dice expressions, and of the faces that a person has rolled.

A worker process imports this module, so it imports no selectors, which are slow to load.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, sqrt
from typing import TypeVar

from campaigns.engine.jobs import run_in_subprocess
from rules.dice.odds import odds, quick_odds
from rules.dice.probabilities import Bin, Odds, compare
from rules.dice.terms import Expression
from rules.words import percent

_TOP, _FLOOR = 12, 88
_MAX_LABELS = 12
_AXIS_CHARACTERS = 30
_MAX_BINS = 100
_MAX_DENOMINATOR = 10**12
T = TypeVar("T")
_MAX_BARS = 20
_ENOUGH_TO_JUDGE = 20


@dataclass(frozen=True)
class Bar:
    series: int
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class Chart:
    """Its geometry is in percentages, so that it fits any width at one size of text."""

    bars: tuple[Bar, ...]
    # Each label under the axis, with its x.
    labels: tuple[tuple[str, str], ...]
    # A line across the chart: its y, and what it stands for.
    line_y: str
    line_label: str


def bar_chart(
    labels: Sequence[str], series: Sequence[Sequence[float]], *, line: float, line_label: str
) -> Chart:
    tallest = max(line, *(value for values in series for value in values))
    slot = 100 / len(labels)
    width = slot * 0.84 / len(series)

    def height(value: float) -> float:
        return (_FLOOR - _TOP) * value / tallest

    bars = (
        Bar(
            which,
            _percent(slot * (at + 0.08) + width * which),
            _percent(_FLOOR - height(value)),
            _percent(width),
            _percent(height(value)),
        )
        for which, values in enumerate(series)
        for at, value in enumerate(values)
        if value
    )
    room = min(_MAX_LABELS, max(1, _AXIS_CHARACTERS // (max(map(len, labels)) + 1)))
    every = ceil(len(labels) / room)
    shown = [(text, _percent(slot * (at + 0.5))) for at, text in enumerate(labels)]
    line_y = _percent(_FLOOR - height(line))
    return Chart(tuple(bars), tuple(shown[every // 2 :: every]), line_y, line_label)


def _percent(value: float) -> str:
    return f"{value:.2f}%"


@dataclass(frozen=True)
class Figure:
    """A chance as a rounded number, and as a fraction where that is exact and can be read."""

    rounded: str
    exact: str


@dataclass(frozen=True)
class Series:
    text: str
    low: str
    high: str
    mean: Figure
    # The chance of the total that was asked about, or more.
    reaching: Figure | None
    note: str


@dataclass(frozen=True)
class Plot:
    series: tuple[Series, ...]
    chart: Chart
    # For each total or range: its label, and for each series the chance of it and of at least it.
    rows: tuple[tuple[str, tuple[Figure, ...]], ...]
    # How often the first is higher, equal and lower.
    comparison: tuple[str, ...]
    estimated: bool
    # Whether totals too rare to see are left off either end.
    trimmed: bool


def plot(expressions: Sequence[Expression], target: int | None = None) -> Plot:
    found = [odds(expression) for expression in expressions]
    low, high = min(o.chances[0][0] for o in found), max(o.chances[-1][0] for o in found)
    trimmed = high - low >= _MAX_BINS or any(one.beyond for one in found)
    if trimmed:
        low, high = min(o.likely()[0] for o in found), max(o.likely()[1] for o in found)
    binned = [one.bins(_MAX_BINS, low, high) for one in found]
    tallest = max(bucket.chance for bins in binned for bucket in bins)
    chart = bar_chart(
        [_number(bucket.low) for bucket in binned[0]],
        [[float(bucket.chance) for bucket in bins] for bins in binned],
        line=float(tallest),
        line_label=_figure(tallest, exact=False).rounded,
    )
    rows = tuple(
        (
            _bin_label(across[0]),
            tuple(
                _figure(chance, exact=one.exact)
                for one, bucket in zip(found, across, strict=True)
                for chance in (bucket.chance, bucket.at_least)
            ),
        )
        for across in zip(*(one.table_rows(low, high) for one in found), strict=True)
    )
    return Plot(
        series=tuple(_series(*pair, target) for pair in zip(expressions, found, strict=True)),
        chart=chart,
        rows=rows,
        comparison=tuple(map(percent, compare(*found))) if len(found) == 2 else (),
        estimated=not all(one.exact for one in found),
        trimmed=trimmed,
    )


def _series(expression: Expression, found: Odds, target: int | None) -> Series:
    readable = found.mean_exact and 1 < found.mean.denominator < _MAX_DENOMINATOR
    return Series(
        text=expression.text,
        low="no limit" if found.minimum is None else _number(found.minimum),
        high="no limit" if found.maximum is None else _number(found.maximum),
        mean=Figure(_number(round(float(found.mean), 2)), str(found.mean) if readable else ""),
        reaching=None if target is None else _figure(found.at_least(target), exact=found.exact),
        note=found.note,
    )


def _figure(chance: Fraction, *, exact: bool) -> Figure:
    rounded = f"{float(chance) * 100:.2f}".rstrip("0").removesuffix(".")
    if rounded == "0" and chance > 0:
        rounded = "<0.01"
    elif rounded == "100" and chance < 1:
        rounded = ">99.99"
    readable = exact and 1 < chance.denominator < _MAX_DENOMINATOR
    return Figure(f"{rounded}%", str(chance) if readable else "")


def _bin_label(bucket: Bin) -> str:
    low, high = _number(bucket.low), _number(bucket.high)
    return low if bucket.low == bucket.high else f"{low} to {high}"


def _number(value: float) -> str:
    return f"{value:,}".removesuffix(".0").replace("-", "−")


def describe_odds(
    describe: Callable[[Sequence[Expression], int | None], T],
    expressions: Sequence[Expression],
    target: int | None,
    *,
    account: str,
) -> T:
    """Odds can take a second of CPU, so the slow ones go to a worker process.

    `describe` goes there too, since its result is far smaller than the odds.
    """
    if all(map(quick_odds, expressions)):
        return describe(expressions, target)
    return run_in_subprocess(describe, expressions, target, account=account, models=True)


@dataclass(frozen=True)
class Tally:
    """One person's dice of one size. `counts[0]` is how often they showed 1."""

    counts: tuple[int, ...]

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolled(self) -> int:
        return sum(self.counts)

    @property
    def mean(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.rolled

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def z_score(self) -> float:
        """How far the mean is from a fair die's, in standard errors."""
        return (self.mean - self.fair_mean) / sqrt((self.sides**2 - 1) / 12 / self.rolled)


@dataclass(frozen=True)
class LuckChart:
    tally: Tally
    verdict: str
    chart: Chart
    # Each face or range of faces: its label, how often it came up, and how often it should have.
    rows: tuple[tuple[str, int, float], ...]


def luck_chart(tally: Tally) -> LuckChart:
    width = ceil(tally.sides / _MAX_BARS)
    rows = []
    for start in range(0, tally.sides, width):
        counts = tally.counts[start : start + width]
        label = f"{start + 1}–{start + len(counts)}" if len(counts) > 1 else str(start + 1)
        rows.append((label, sum(counts), tally.rolled * len(counts) / tally.sides))
    labels, counts_by_row, expected = zip(*rows, strict=True)
    chart = bar_chart(labels, [counts_by_row], line=expected[0], line_label="expected")
    return LuckChart(tally, _verdict(tally), chart, tuple(rows))


def _verdict(tally: Tally) -> str:
    if tally.rolled < _ENOUGH_TO_JUDGE:
        return "Too few to tell."
    if abs(tally.z_score) < 2:
        return "Well within chance."
    direction = "high" if tally.z_score > 0 else "low"
    rarity = "fewer than 1 time in 300" if abs(tally.z_score) >= 3 else "under 1 time in 20"
    return f"Running {direction}: fair dice stray this far {rarity}."
