"""A game's sheet with its numbers rubbed out, found by comparing several new characters."""

from collections.abc import Sequence
from dataclasses import replace

from rules.log import Die
from rules.widgets import Number, Pips, Rows, Strip, Text, Track, Tray, TrayDie, Widget

# Room for a character who has grown.
_DICE = 10


def blank_widgets(sheets: Sequence[Sequence[Widget]]) -> tuple[Widget, ...]:
    """What every sheet has alike belongs to the game, and stays. The rest is left to fill in."""
    kinds: dict[tuple[type, str], list[Widget]] = {}
    for widget in (widget for sheet in sheets for widget in sheet):
        if isinstance(widget, Strip | Track | Tray | Rows | Text):
            kinds.setdefault((type(widget), widget.label), []).append(widget)
    return tuple(_blank(alike) for alike in kinds.values())


def _blank(alike: list[Widget]) -> Widget:
    first = alike[0]
    match first:
        case Strip():
            strips = [w.cells for w in alike if isinstance(w, Strip)]
            if len({tuple((c.label, c.value) for c in cells) for cells in strips}) > 1:
                return Strip(first.label, tuple(map(_empty, first.cells)))
            if len({tuple(c.note for c in cells) for cells in strips}) > 1:
                return Strip(first.label, tuple(replace(c, note="") for c in first.cells))
            return first
        case Track():
            return Track(first.label, 0, max(w.maximum for w in alike if isinstance(w, Track)))
        case Tray():
            return Tray(first.label, first.look, (TrayDie(Die(None, mark="lost")),) * _DICE)
        case Rows():
            titles = [{row.title for row in w.rows} for w in alike if isinstance(w, Rows)]
            common = (row for row in first.rows if row.title in set.intersection(*titles))
            return Rows(first.label, tuple(replace(r, text="", tags=(), dice=()) for r in common))
        case Text():
            return Text(first.label, "")
    return first


def _empty(cell: Pips | Number) -> Pips | Number:
    return Pips(cell.label, 0) if isinstance(cell, Pips) else Number(cell.label, "")
