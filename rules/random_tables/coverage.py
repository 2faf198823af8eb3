"""The chance of each result of a random table, and warnings of gaps and overlaps."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from rules.random_tables.table import RandomTable, format_range, total_weights
from rules.refusal import Refusal


@dataclass(frozen=True)
class CoverageWarning:
    """Something that a referee should know of, though the table can still be rolled."""

    # The place in `rows` of the result that it concerns, or is nearest to.
    at: int
    sentence: str


def chances(table: RandomTable) -> tuple[Fraction | None, ...]:
    """One for each result. They are None if the dice have too many totals to work out."""
    try:
        falls = total_weights(table)
    except Refusal:
        return (None,) * len(table.rows)
    totals, under = list(falls), list(accumulate(falls.values(), initial=0))
    return tuple(
        Fraction(
            under[bisect_right(totals, row.high)] - under[bisect_left(totals, row.low)], under[-1]
        )
        for row in table.rows
    )


def coverage_warnings(table: RandomTable) -> Iterator[CoverageWarning]:
    try:
        totals = list(total_weights(table))
    except Refusal as refusal:
        yield CoverageWarning(0, refusal.sentence)
        return
    # Everything before this place in `totals` has a result.
    covered, last = 0, 0
    for at, row in sorted(enumerate(table.rows), key=lambda pair: pair[1].low):
        start, end = bisect_left(totals, row.low), bisect_right(totals, row.high)
        if start == end:
            yield CoverageWarning(
                at, f"{format_range(row.low, row.high)} cannot come up on {table.dice}."
            )
            continue
        if start > covered:
            yield CoverageWarning(at, _gap(totals[covered], totals[start - 1]))
        elif start < covered:
            twice = _are(totals[start], totals[min(end, covered) - 1])
            yield CoverageWarning(at, f"{twice} covered twice, so both results come up together.")
        if row.low < totals[0] or row.high > totals[-1]:
            yield CoverageWarning(
                at, f"Part of {format_range(row.low, row.high)} cannot come up on {table.dice}."
            )
        covered, last = max(covered, end), at
    if covered < len(totals):
        yield CoverageWarning(last, _gap(totals[covered], totals[-1]))


def _gap(low: int, high: int) -> str:
    return f"{_are(low, high)} not covered at all, so nothing comes up there."


def _are(low: int, high: int) -> str:
    return f"{format_range(low, high)} {'is' if low == high else 'are'}"
