"""What a screen is showing, in a few bytes, and the least HTML that brings it up to date."""

from array import array

from campaigns.pages.drawing import Drawing, Part

# Three numbers for each part, outermost first: a hash of what it was drawn from, its outline, and
# how many numbers it takes up together with the parts inside it.
Marks = bytes


def redraw(part: Part, shown: Marks | None, *, trusting: bool) -> tuple[Marks, list[str]]:
    """The panel's new marks, and the elements to replace.

    Unless `trusting`, the panel's own markup is compared even where its value hashes as before.
    """
    changed: list[str] = []
    marks = array("q")
    _compare(part, memoryview(shown or b"").cast("q"), marks, changed, trusting=trusting)
    return marks.tobytes(), changed


def _compare(
    part: Part, old: "memoryview", marks: "array[int]", changed: list[str], *, trusting: bool = True
) -> None:
    source = hash(part)
    if trusting and old and old[0] == source:
        marks.frombytes(old.tobytes())
        return
    drawing = part.drawing()
    if not old or old[1] != drawing.outline:
        changed.append(drawing.html)
        _mark(part, drawing, marks)
        return
    start, at = len(marks), 3
    marks.extend((source, drawing.outline, 0))
    for inner in drawing.inner:
        _compare(inner, old[at : at + old[at + 2]], marks, changed)
        at += old[at + 2]
    marks[start + 2] = len(marks) - start


def _mark(part: Part, drawing: Drawing, marks: "array[int]") -> None:
    start = len(marks)
    marks.extend((hash(part), drawing.outline, 0))
    for inner, its_drawing in zip(drawing.inner, drawing.inner_drawings, strict=True):
        _mark(inner, its_drawing, marks)
    marks[start + 2] = len(marks) - start
