"""One or two dice expressions, laid out on one axis."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.displays.charts.bars import Chart, bar_chart
from rules.dice.odds import odds
from rules.dice.probabilities import Bin, Odds, compare
from rules.dice.terms import Expression
from rules.words import percent

_MAX_BINS = 100
_MAX_DENOMINATOR = 10**12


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
    return (
        _number(bucket.low)
        if bucket.low == bucket.high
        else f"{_number(bucket.low)} to {_number(bucket.high)}"
    )


def _number(value: float) -> str:
    return f"{value:,}".removesuffix(".0").replace("-", "−")
