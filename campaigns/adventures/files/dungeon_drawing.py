"""Drawing a generated dungeon's map in ink on paper.

Nothing of a room reaches half a square beyond it, and a secret door is only a mark in the middle
of its square. So the picture of one room tells nothing of what lies behind its walls.
"""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFont

from campaigns.adventures.files.dungeon import Door, DoorType, Dungeon
from campaigns.adventures.maps.shapes import Bounds

_ROCK, _SHADE, _FLOOR = "#efe4cc", "#d9c9a6", "#fdf9ef"
_INK, _GRID, _WATER, _RIPPLE = "#2a2018", "#d6c7aa", "#c3dbdc", "#7fa9ae"
# In cells.
_WALL, _HATCHING = 0.09, 0.42
_NARROW = (DoorType.DOOR, DoorType.NARROW, DoorType.STEEL)
_STAIRS = (DoorType.WAY_OUT, DoorType.STAIRS, DoorType.STEPS)


def draw_dungeon(dungeon: Dungeon) -> bytes:
    """A PNG."""
    file = BytesIO()
    _Drawing(dungeon).finish().save(file, "PNG", compress_level=1)
    return file.getvalue()


class _Drawing:
    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._cell = min(max(4000 // max(dungeon.size), 24), 96)
        self._size = dungeon.size[0] * self._cell, dungeon.size[1] * self._cell
        self._line = max(1, self._cell // 32)
        self._doors = [door for door in dungeon.doors if door.type != DoorType.SECRET]

    def finish(self) -> Image.Image:
        picture = Image.new("RGB", self._size, _ROCK)
        band = self._floors(_HATCHING)
        picture.paste(_SHADE, mask=band)
        picture.paste(_INK, mask=ImageChops.multiply(band, self._hatching()))
        picture.paste(_INK, mask=self._floors(_WALL))
        picture.paste(self._paving(), mask=self._floors(0))
        draw = ImageDraw.Draw(picture)
        for column in self._dungeon.columns:
            box = self._box(Bounds(column.x, column.y, column.x, column.y), 0.2)
            draw.ellipse(box, _SHADE, _INK, 2 * self._line)
        for door in self._dungeon.doors:
            self._door(draw, door)
        return picture

    def _box(self, bounds: Bounds, grown: float = 0) -> tuple[float, float, float, float]:
        left, top, _, _ = self._dungeon.extent
        cells = (
            *(bounds.left - grown - left, bounds.top - grown - top),
            *(bounds.right + grown - left, bounds.bottom + grown - top),
        )
        x, y, u, v = (round(value * self._cell) for value in cells)
        return x, y, u, v

    def _floors(self, grown: float) -> Image.Image:
        mask = Image.new("L", self._size)
        draw = ImageDraw.Draw(mask)
        for room in self._dungeon.rooms:
            if room.rotunda:
                draw.ellipse(self._box(room.bounds, grown), 255)
            else:
                draw.rounded_rectangle(self._box(room.bounds, grown), grown * self._cell / 2, 255)
        for door in self._doors:
            # It reaches into the rooms at its ends, to meet the floor of a round one.
            dx, dy = (1, 0) if door.dir.x else (0, 1)
            ends = ((door.x + side * dx, door.y + side * dy) for side in (-1, 1))
            back, forth = (0.5 * (end in self._dungeon.floor) for end in ends)
            half = 0.32 if door.type in _NARROW else 0.5
            draw.rectangle(self._box(_across(door, -0.5 - back, 0.5 + forth, half), grown), 255)
        return mask

    def _hatching(self) -> Image.Image:
        """Patches of three strokes, each at its own slant. They owe nothing to the rooms."""
        step, random = self._cell // 3, Random(0)
        patch = Image.new("L", (12 * step, 12 * step))
        draw = ImageDraw.Draw(patch)
        for x, y in ((x * step, y * step) for x in range(12) for y in range(12)):
            turn = complex(random.uniform(-1, 1), random.uniform(-1, 1))
            turn *= step / abs(turn)
            for offset in (-0.28, 0, 0.28):
                middle = complex(x + step / 2, y + step / 2) + 1j * turn * offset
                ends = (middle - 0.45 * turn, middle + 0.45 * turn)
                draw.line([(end.real, end.imag) for end in ends], 150, max(1, self._line - 1))
        whole = Image.new("L", self._size)
        for x in range(0, whole.width, patch.width):
            for y in range(0, whole.height, patch.height):
                whole.paste(patch, (x, y))
        return whole

    def _paving(self) -> Image.Image:
        paving = Image.new("RGB", self._size, _FLOOR)
        draw = ImageDraw.Draw(paving)
        pools = [Bounds(at.x, at.y, at.x + 1, at.y + 1) for at in self._dungeon.water]
        for pool in pools:
            draw.rectangle(self._box(pool), _WATER)
        for x in range(0, paving.width, self._cell):
            draw.line((x, 0, x, paving.height), _GRID, self._line)
        for y in range(0, paving.height, self._cell):
            draw.line((0, y, paving.width, y), _GRID, self._line)
        for left, top, _, _ in pools:
            for at in (left + 0.2, left + 0.5):
                draw.arc(
                    self._box(Bounds(at, top + 0.3, at + 0.3, top + 0.55)),
                    20,
                    160,
                    _RIPPLE,
                    self._line,
                )
        return paving

    def _door(self, draw: ImageDraw.ImageDraw, door: Door) -> None:
        def slab(along: float, thick: float, half: float, fill: str) -> None:
            box = self._box(_across(door, along - thick, along + thick, half))
            draw.rectangle(box, fill, _INK, 2 * self._line)

        if door.type == DoorType.SECRET:
            box, font = (
                self._box(_across(door, 0, 0, 0), 0.21),
                ImageFont.load_default(self._cell / 3),
            )
            draw.ellipse(box, _FLOOR, _INK, self._line)
            draw.text(
                ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2),
                "S",
                _INK,
                font,
                "mm",
                stroke_width=1,
            )
        elif door.type in _STAIRS:
            way = 1 if door.dir.x + door.dir.y > 0 else -1
            for step in range(5):
                slab(way * (step * 0.18 - 0.36), 0.015, 0.42 - 0.06 * step, _INK)
        elif door.type == DoorType.PORTCULLIS:
            for bar in (-0.3, 0, 0.3):
                x, y = door.x + 0.5 + bar * (not door.dir.x), door.y + 0.5 + bar * bool(door.dir.x)
                draw.ellipse(self._box(Bounds(x, y, x, y), 0.07), _INK)
        elif door.type not in (DoorType.OPEN, DoorType.NARROW):
            wide = door.type not in _NARROW
            slab(0, 0.13, 0.5 if wide else 0.32, _INK if door.type == DoorType.STEEL else _FLOOR)
            if door.type == DoorType.DOUBLE:
                slab(0, 0.13, 0.02, _INK)


def _across(door: Door, start: float, end: float, half: float) -> Bounds:
    """From `start` to `end` along the way through a door, measured from its square's middle."""
    x, y = door.x + 0.5, door.y + 0.5
    if door.dir.x:
        return Bounds(x + start, y - half, x + end, y + half)
    return Bounds(x - half, y + start, x + half, y + end)
