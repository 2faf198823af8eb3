"""What a screen is showing, in a few bytes, and the least HTML that brings it up to date."""

from array import array
from collections.abc import Iterable

from campaigns.live.fragments import Fragment, Rendered

# Four numbers for each part, outermost first: a hash of what it was drawn from, its outline, how
# many numbers it takes up together with the parts inside it, and a hash of its id.
FragmentHashes = bytes
_EACH = 4


def diff(
    part: Fragment, shown: FragmentHashes | None, *, trusting: bool
) -> tuple[FragmentHashes, list[str]]:
    """The panel's new marks, and the elements to replace.

    Unless `trusting`, the panel's own markup is compared even where its value hashes as before.
    """
    changed: list[str] = []
    marks = array("q")
    _compare(part, memoryview(shown or b"").cast("q"), marks, changed, trusting=trusting)
    return marks.tobytes(), changed


def patch(parts: Iterable[Fragment], shown: FragmentHashes) -> tuple[FragmentHashes, list[str]]:
    """As `diff`, for a panel in which only these parts can have changed."""
    changed: list[str] = []
    for part in parts:
        marks, place = array("q", shown), hash(part.scope.id)
        starts = range(0, len(marks), _EACH)
        # It can be missing only if a later change was read too, which is about to be announced.
        if (start := next((at for at in starts if marks[at + 3] == place), None)) is None:
            continue
        end, new = start + marks[start + 2], array("q")
        _compare(part, memoryview(marks[start:end]), new, changed)
        if new == marks[start:end]:
            continue
        for at in starts:
            if at < start < at + marks[at + 2]:
                # What the parts around it would now be drawn from is not known.
                marks[at] = 0
                marks[at + 2] += len(new) - (end - start)
        marks[start:end] = new
        shown = marks.tobytes()
    return shown, changed


def _compare(
    part: Fragment,
    old: "memoryview",
    marks: "array[int]",
    changed: list[str],
    *,
    trusting: bool = True,
) -> None:
    source = hash(part)
    if trusting and old and old[0] == source:
        marks.frombytes(old.tobytes())
        return
    drawing = part.drawing()
    if not old or old[1] != drawing.outline:
        changed.append(drawing.html)
        _record(part, drawing, marks)
        return
    start, at = len(marks), _EACH
    marks.extend((source, drawing.outline, 0, hash(part.scope.id)))
    for inner in drawing.inner:
        _compare(inner, old[at : at + old[at + 2]], marks, changed)
        at += old[at + 2]
    marks[start + 2] = len(marks) - start


def _record(part: Fragment, drawing: Rendered, marks: "array[int]") -> None:
    start = len(marks)
    marks.extend((hash(part), drawing.outline, 0, hash(part.scope.id)))
    for inner, its_drawing in zip(drawing.inner, drawing.inner_drawings, strict=True):
        _record(inner, its_drawing, marks)
    marks[start + 2] = len(marks) - start
