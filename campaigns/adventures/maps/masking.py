"""Making the picture of a map that one viewer may have. It runs in a worker, without Django."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import cast

from PIL import Image, ImageDraw, ImageFilter

from campaigns.adventures.maps.shapes import Layer, Mask, Polygon, bounds_of, size_of

FOG = (37, 30, 25)
# Scaling and compression carry a little colour this many pixels over an area's edge.
_BLEED = 3

Size = tuple[int, int]
Box = tuple[int, int, int, int]


def tile_boxes(size: Size, side: int) -> list[Box]:
    width, height = size
    corners = ((x, y) for y in range(0, height, side) for x in range(0, width, side))
    return [(x, y, min(x + side, width), min(y + side, height)) for x, y in corners]


def touches(polygons: Sequence[Polygon], box: Box, size: Size) -> bool:
    return any(
        left * size[0] <= box[2]
        and right * size[0] >= box[0]
        and top * size[1] <= box[3]
        and bottom * size[1] >= box[1]
        for left, top, right, bottom in map(bounds_of, polygons)
    )


def compose(size: Size, tiles: Mapping[Box, bytes], mask: Mask | None, is_overview: bool) -> bytes:
    """A JPEG, which is many times quicker to make than a WebP. No mask gives all of it."""
    whole = Image.new("RGB", size, FOG)
    layers = mask.layers if mask else []
    for box, webp in tiles.items():
        with Image.open(BytesIO(webp), formats=["WEBP"]) as tile:
            # An archive could hold one of any size.
            if tile.size == (box[2] - box[0], box[3] - box[1]):
                whole.paste(tile, box, _stencil(layers, box, size) if mask else None)
    if mask:
        for polygon in mask.covered:
            _paint_over(whole, polygon, layers)
    file = BytesIO()
    # Every phone fetches an overview at every reveal, so it is kept light.
    quality, subsampling = (75, "4:2:0") if is_overview else (88, "4:4:4")
    whole.save(file, "JPEG", quality=quality, subsampling=subsampling)
    return file.getvalue()


def _in_pixels(polygon: Polygon, size: Size, origin: Size = (0, 0)) -> Polygon:
    return tuple((x * size[0] - origin[0], y * size[1] - origin[1]) for x, y in polygon)


def _grown(box: Sequence[float], by: int, size: Size) -> Box:
    left, top, right, bottom = map(round, box)
    return max(0, left - by), max(0, top - by), min(size[0], right + by), min(size[1], bottom + by)


def _stencil(layers: Sequence[Layer], box: Box, size: Size) -> Image.Image:
    """White where that part of the map may be seen."""
    left, top, right, bottom = _grown(box, _BLEED, size)
    stencil = Image.new("L", (right - left, bottom - top))
    draw = ImageDraw.Draw(stencil)
    for layer in layers:
        draw.polygon(_in_pixels(layer.polygon, size, (left, top)), 255 * layer.is_seen)
    shrunk = stencil.filter(ImageFilter.BoxBlur(_BLEED)).point(lambda level: 255 * (level == 255))
    return shrunk.crop((box[0] - left, box[1] - top, box[2] - left, box[3] - top))


def _paint_over(whole: Image.Image, polygon: Polygon, layers: Sequence[Layer]) -> None:
    """In the colour around it, since a hole of fog would give its outline away."""
    box = _grown(bounds_of(_in_pixels(polygon, whole.size)), 4 * _BLEED, whole.size)
    patch = whole.crop(box)
    xs, ys = ([(side - 1) * step // 8 for step in range(9)] for side in patch.size)
    rim = [(x, y) for x in xs for y in ys if x in xs[::8] or y in ys[::8]]
    colours = sorted({at: cast(tuple[int, ...], patch.getpixel(at)) for at in rim}.values())
    colours = [colour for colour in colours if colour != FOG] or [FOG]
    draw, ink = ImageDraw.Draw(patch), colours[len(colours) // 2]
    points = _in_pixels(polygon, whole.size, box[:2])
    draw.polygon(points, ink)
    draw.line([*points, *points[:2]], ink, 4 * _BLEED + 1, "curve")
    least = size_of(polygon)
    around = [one._replace(is_seen=one.size > least) for one in layers if one.is_seen]
    whole.paste(patch, box, _stencil(around, box, whole.size))
