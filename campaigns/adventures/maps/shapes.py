"""Points and polygons on a map, measured from 0 to 1, and which of them players may see."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

MAX_SIDE = 8000
MAX_POINTS = 200


def _typed(points: object) -> object:
    """A page sends them as "x,y x,y x,y". Two points are the opposite corners of a box."""
    if isinstance(points, list) and len(points) == 1 and isinstance(points[0], str):
        points = [pair.split(",") for pair in points[0].split()]
    match points:
        case [[left, top], [right, bottom]]:
            return (left, top), (right, top), (right, bottom), (left, bottom)
    return points


Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]
Point = tuple[Share, Share]
Polygon = Annotated[
    tuple[Point, ...], Field(min_length=3, max_length=MAX_POINTS), BeforeValidator(_typed)
]


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> Polygon:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


def bounds_of(*polygons: Polygon) -> Bounds:
    xs, ys = zip(*(point for polygon in polygons for point in polygon), strict=True)
    return Bounds(min(xs), min(ys), max(xs), max(ys))


def _edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], polygon[0]), strict=True)


def size_of(polygon: Polygon) -> float:
    return abs(sum(x * v - u * y for (x, y), (u, v) in _edges(polygon))) / 2


def _spans(polygon: Polygon, level: float) -> list[tuple[float, float]]:
    """The stretches of a level line that lie inside it."""
    crossed = ((x, y, u, v) for (x, y), (u, v) in _edges(polygon) if (y > level) != (v > level))
    xs = sorted(x + (u - x) * (level - y) / (v - y) for x, y, u, v in crossed)
    return list(zip(xs[::2], xs[1::2], strict=True))


def middle_of(polygon: Polygon) -> Point:
    """It is inside, even if the polygon is bent like an L."""
    bounds = bounds_of(polygon)
    level = (bounds.top + bounds.bottom) / 2
    widest = max(_spans(polygon, level), key=lambda span: span[1] - span[0], default=bounds[::2])
    return round(sum(widest) / 2, 5), round(level, 5)


class Layer(NamedTuple):
    size: float
    is_seen: bool
    polygon: Polygon


@dataclass(frozen=True)
class Mask:
    """All that decides which of a map's pixels a player gets."""

    revealed: tuple[Polygon, ...]
    # Hidden areas that lie within a revealed one, as a secret room does within a castle.
    covered: tuple[Polygon, ...]

    @property
    def layers(self) -> list[Layer]:
        """The largest first, so that a room decides over the wing that it lies in."""
        both = ((True, self.revealed), (False, self.covered))
        found = (Layer(size_of(one), is_seen, one) for is_seen, some in both for one in some)
        return sorted(found, key=lambda layer: (-layer.size, layer.is_seen))


class _Points:
    """Sorted both ways, so that a box is compared only with those in its column or its row."""

    def __init__(self, points: Sequence[Point]) -> None:
        self._points = points
        self._across = sorted((x, at) for at, (x, _) in enumerate(points))
        self._down = sorted((y, at) for at, (_, y) in enumerate(points))

    def within(self, box: Bounds) -> Iterator[int]:
        column = _between(self._across, box.left, box.right)
        row = _between(self._down, box.top, box.bottom)
        line, stretch = (self._across, column) if len(column) < len(row) else (self._down, row)
        return (at for _, at in line[stretch.start : stretch.stop] if box.holds(self._points[at]))


def _between(line: Sequence[tuple[float, int]], low: float, high: float) -> range:
    return range(bisect_left(line, (low, 0)), bisect_left(line, (high, len(line))))


def _holds(polygon: Polygon, point: Point) -> bool:
    return any(left <= point[0] <= right for left, right in _spans(polygon, point[1]))


def mask_of(revealed: Sequence[Polygon], hidden: Sequence[Polygon]) -> Mask:
    """Where two areas only overlap at their edges, the revealed one is seen whole."""
    middles, sizes = list(map(middle_of, hidden)), list(map(size_of, hidden))
    points, covered = _Points(middles), set[int]()
    for polygon in revealed:
        size = size_of(polygon)
        for at in points.within(bounds_of(polygon)):
            if at not in covered and size > 1.1 * sizes[at] and _holds(polygon, middles[at]):
                covered.add(at)
    return Mask(tuple(revealed), tuple(hidden[at] for at in sorted(covered)))
