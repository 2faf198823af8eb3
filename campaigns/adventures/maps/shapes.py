"""Points and polygons on a map, measured from 0 to 1, and which of them players may see."""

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


def mask_of(revealed: Sequence[Polygon], hidden: Sequence[Polygon]) -> Mask:
    """Where two areas only overlap at their edges, the revealed one is seen whole."""
    around = [(polygon, bounds_of(polygon), size_of(polygon)) for polygon in revealed]

    def is_within(polygon: Polygon) -> bool:
        middle, least = middle_of(polygon), 1.1 * size_of(polygon)
        larger = (one for one, bounds, size in around if size > least and bounds.holds(middle))
        return any(a <= middle[0] <= b for one in larger for a, b in _spans(one, middle[1]))

    return Mask(tuple(revealed), tuple(filter(is_within, hidden)))
