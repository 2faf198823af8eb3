"""The geometry of a bar chart, in percentages, so that it fits any width at one size of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

_TOP, _FLOOR = 12, 88
_MAX_LABELS = 12
_AXIS_CHARACTERS = 30


@dataclass(frozen=True)
class Bar:
    series: int
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class Chart:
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
    return Chart(
        tuple(bars), tuple(shown[every // 2 :: every]), _percent(_FLOOR - height(line)), line_label
    )


def _percent(value: float) -> str:
    return f"{value:.2f}%"
