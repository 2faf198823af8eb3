"""A generated dungeon, in the JSON that Watabou's One Page Dungeon exports: its rooms and notes."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from math import floor, hypot
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from campaigns.adventures.maps.shapes import Bounds, Polygon
from sheets.imports.text import normalize_text

MAX_CELLS = 300
MAX_ROOMS = 1000
# In cells: the rock around the whole, and how much of the wall a room's area takes in.
BORDER, MARGIN = 1, 0.25

Cell = tuple[int, int]
Whole = Annotated[int, Field(ge=-100_000, le=100_000)]
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&%]|^[-+=]")


class DoorType(IntEnum):
    OPEN, DOOR, NARROW, WAY_OUT, PORTCULLIS, DOUBLE, SECRET, STEEL, STAIRS, STEPS = range(10)


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Spot(_Model):
    x: Annotated[float, Field(ge=-100_000, le=100_000)]
    y: Annotated[float, Field(ge=-100_000, le=100_000)]


class Room(_Model):
    x: Whole
    y: Whole
    w: Annotated[int, Field(ge=1, le=MAX_CELLS)]
    h: Annotated[int, Field(ge=1, le=MAX_CELLS)]
    rotunda: bool = False

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.x, self.y, self.x + self.w, self.y + self.h)


class Door(_Model):
    x: Whole
    y: Whole
    dir: Spot
    type: int = DoorType.DOOR


class Note(_Model):
    text: Annotated[str, Field(max_length=20_000)]
    ref: Annotated[str, Field(max_length=20, coerce_numbers_to_str=True)] = ""
    pos: Spot


class Dungeon(_Model):
    title: Annotated[str, Field(max_length=300)] | None = None
    story: Annotated[str, Field(max_length=20_000)] | None = None
    rects: Annotated[tuple[Room, ...], Field(min_length=1, max_length=2 * MAX_ROOMS)]
    doors: Annotated[tuple[Door, ...], Field(max_length=MAX_ROOMS)] = ()
    notes: Annotated[tuple[Note, ...], Field(max_length=MAX_ROOMS)] = ()
    columns: Annotated[tuple[Spot, ...], Field(max_length=10_000)] = ()
    water: Annotated[tuple[Spot, ...], Field(max_length=MAX_CELLS**2)] = ()

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if max(self.size) > MAX_CELLS + 2 * BORDER:
            raise ValueError(f"it is over {MAX_CELLS} squares across")
        if sum(room.w * room.h for room in self.rects) > 2 * MAX_CELLS**2:
            raise ValueError("its rooms lie on top of each other")
        return self

    @cached_property
    def extent(self) -> Bounds:
        boxes = [room.bounds for room in self.rects] + [
            Bounds(d.x, d.y, d.x + 1, d.y + 1) for d in self.doors
        ]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Bounds(
            min(lefts) - BORDER, min(tops) - BORDER, max(rights) + BORDER, max(bottoms) + BORDER
        )

    @property
    def size(self) -> tuple[int, int]:
        return int(self.extent.right - self.extent.left), int(self.extent.bottom - self.extent.top)

    @cached_property
    def doors_at(self) -> dict[Cell, Door]:
        return {(door.x, door.y): door for door in self.doors}

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        """A door has a square of its own among the rectangles."""
        return tuple(r for r in self.rects if r.w * r.h > 1 or (r.x, r.y) not in self.doors_at)

    @cached_property
    def floor(self) -> set[Cell]:
        return {(r.x + x, r.y + y) for r in self.rooms for x in range(r.w) for y in range(r.h)}

    @cached_property
    def keyed_notes(self) -> list[tuple[str, Note]]:
        keyed = all(re.fullmatch(r"[A-Z]?\d{1,4}", note.ref) for note in self.notes)
        notes = [(note.ref if keyed else str(n), note) for n, note in enumerate(self.notes, 1)]
        return sorted(notes, key=lambda pair: (len(pair[0]), pair[0]))


def text_of(dungeon: Dungeon) -> str:
    """A place is named by its number, since the table is told the name on entering."""
    title = _escaped(dungeon.title or "")
    blocks = [title and f"# {title}", _escaped(dungeon.story or "")]
    for key, note in dungeon.keyed_notes:
        words = re.sub(r"[^\w\s,’'-]|_", "", normalize_text(note.text)).split()
        hint = f" ({' '.join(words[:5])}{'…' * bool(words[5:])})" if words else ""
        blocks += (f"## Room {key}{hint}", _escaped(note.text))
    return "\n\n".join(filter(None, blocks))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(normalize_text(text).split()))


def areas_of(dungeon: Dungeon) -> Iterator[tuple[Polygon, int | None]]:
    """For each room and each secret door, with the number of its note's place, from 0."""
    left, top, _, _ = dungeon.extent
    width, height = dungeon.size

    def shares(points: Iterator[tuple[float, float]] | Polygon) -> Polygon:
        return tuple(
            (round((x - left) / width, 5), round((y - top) / height, 5)) for x, y in points
        )

    behind: dict[Cell, int | None] = {}
    for room in dungeon.rooms:
        spots = ((note.pos.x, note.pos.y) for _, note in dungeon.keyed_notes)
        places: list[int | None] = [n for n, spot in enumerate(spots) if room.bounds.holds(spot)]
        yield from ((shares(_outline(dungeon, room)), place) for place in places or [None])
        # Whoever enters a room with one door has found that door.
        if places and len(doors := dungeon.doors_at.keys() & _cells_around(room)) == 1:
            behind[doors.pop()] = places[0]
    for x, y in (cell for cell, door in dungeon.doors_at.items() if door.type == DoorType.SECRET):
        yield shares(Bounds(x, y, x + 1, y + 1).corners), behind.get((x, y))


def _cells_around(room: Room) -> set[Cell]:
    above_and_below = {
        (room.x + x, y) for x in range(room.w) for y in (room.y - 1, room.y + room.h)
    }
    beside = {(x, room.y + y) for y in range(room.h) for x in (room.x - 1, room.x + room.w)}
    return above_and_below | beside


def _outline(dungeon: Dungeon, room: Room) -> Iterator[tuple[float, float]]:
    """Clockwise round its walls, and out round each door but a secret one."""
    corners = room.bounds.corners
    for (x, y), (dx, dy), length in zip(
        corners, ((1, 0), (0, 1), (-1, 0), (0, -1)), (room.w, room.h) * 2, strict=True
    ):
        steps: list[tuple[float, float]] = [(-MARGIN, MARGIN)]
        for along in range(length):
            near, far = (
                (floor(x + dx * (along + 0.5) + dy * out), floor(y + dy * (along + 0.5) - dx * out))
                for out in (0.5, 1.5)
            )
            door = dungeon.doors_at.get(near)
            if door and door.type != DoorType.SECRET and bool(door.dir.x) == bool(dy):
                # It stops short of the room beyond.
                out = 0.85 if far in dungeon.floor else 1 + MARGIN
                start, end = along - MARGIN, along + 1 + MARGIN
                steps += ((start, MARGIN), (start, out), (end, out), (end, MARGIN))
        if room.rotunda:
            bends = [(length * sixth / 6, MARGIN) for sixth in range(1, 6)]
            doors = [(a, b) for (a, _), (b, _) in zip(steps[1::4], steps[4::4], strict=True)]
            steps += (bend for bend in bends if not any(a <= bend[0] <= b for a, b in doors))
            steps.sort(key=lambda step: step[0])
        for step, out in steps:
            point = x + dx * step + dy * out, y + dy * step - dx * out
            yield _on_the_round_wall(room, point) if room.rotunda and out == MARGIN else point


def _on_the_round_wall(room: Room, point: tuple[float, float]) -> tuple[float, float]:
    x, y = room.x + room.w / 2, room.y + room.h / 2
    dx, dy = point[0] - x, point[1] - y
    reach = hypot(dx / (room.w / 2 + MARGIN), dy / (room.h / 2 + MARGIN))
    return x + dx / reach, y + dy / reach
