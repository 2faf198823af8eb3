"""A tally of faces, set against what a fair die would give."""

from dataclasses import dataclass
from math import ceil

from campaigns.displays.charts.bars import Chart, bar_chart
from campaigns.displays.selectors.luck import Tally

_MAX_BARS = 20
_ENOUGH_TO_JUDGE = 20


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
