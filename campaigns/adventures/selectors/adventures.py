"""Finding a campaign's adventures, their parts and their state of play. A player finds none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from campaigns.adventures.document.outline import OUTLINE, Part
from campaigns.adventures.models import Adventure, Place, Tick
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import LinkBindings, name_key
from rules.refusal import NotFound


@dataclass(frozen=True)
class Listed:
    """An adventure without its text."""

    id: str
    name: str
    on_run: bool
    parts: tuple[Part, ...]

    @cached_property
    def places(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.is_place)

    @cached_property
    def by_id(self) -> Mapping[str, Part]:
        return {part.id: part for part in self.parts}

    @cached_property
    def by_name(self) -> Mapping[str, Part]:
        """By whatever a link may call one: its name, its heading or its key."""
        found: dict[str, Part] = {}
        for part in self.places:
            words = ("room", "area") if part.key else ()
            names = (part.name, part.public_name, part.heading, part.key)
            for name in filter(None, (*names, *(f"{word} {part.key}" for word in words))):
                found.setdefault(name_key(name), part)
        for part in (place for place in self.places if "-" in place.key):
            # "Room 5" is in "4-6".
            low, _, high = part.key.partition("-")
            if low.isdecimal() and high.isdecimal():
                for number in range(int(low), min(int(high), int(low) + 20) + 1):
                    for name in (str(number), f"room {number}", f"area {number}"):
                        found.setdefault(name, part)
        return found


@dataclass(frozen=True)
class Writing:
    text: str
    links: LinkBindings


@dataclass(frozen=True)
class Progress:
    visited: frozenset[str]
    # The id of the place where the party is, if it is in one.
    here: str
    # By part and number, where a box is no longer as it was written.
    ticks: Mapping[tuple[str, int], bool]


def adventure_rows(campaign: str) -> QuerySet[Adventure]:
    return Adventure.objects.filter(campaign=campaign, removed=False).order_by("created_at", "id")


def listed_in(state: State) -> Mapping[str, Listed]:
    def read() -> dict[str, Listed]:
        rows = adventure_rows(state.campaign.id).values_list("id", "name", "on_run", "outline")
        return {row[0]: Listed(*row[:3], OUTLINE.validate_python(row[3])) for row in rows}

    def weigh(found: Mapping[str, Listed]) -> int:
        return sum(1000 * len(one.parts) for one in found.values())

    return state.keep(Listed, state.stamp(Adventure), read, weigh)


def all_adventures(viewer: Viewer) -> Mapping[str, Listed]:
    return listed_in(viewer.state) if viewer.referee else {}


def find_adventure(viewer: Viewer, key: str) -> Listed:
    if (found := all_adventures(viewer).get(key)) is None:
        raise NotFound("There is no such adventure.", field="adventure")
    return found


def on_run(viewer: Viewer) -> Listed | None:
    return next((one for one in all_adventures(viewer).values() if one.on_run), None)


def all_places(viewer: Viewer) -> Iterator[tuple[Listed, Part]]:
    return ((one, place) for one in all_adventures(viewer).values() for place in one.places)


def find_place(viewer: Viewer, key: str) -> tuple[Listed, Part]:
    for adventure in all_adventures(viewer).values():
        if (part := adventure.by_id.get(key)) and part.is_place:
            return adventure, part
    raise NotFound("There is no such place.", field="place")


def find_part(adventure: Listed, key: str) -> Part:
    if (part := adventure.by_id.get(key)) is None:
        raise NotFound("That part is no longer in the adventure.")
    return part


def writing_of(viewer: Viewer, adventure: Listed) -> Writing:
    def read() -> Writing:
        return Writing(*Adventure.objects.values_list("text", "links").get(id=adventure.id))

    state = viewer.state
    return state.keep((Writing, adventure.id), state.stamp(Adventure), read, _weigh_writing)


def _weigh_writing(writing: Writing) -> int:
    return 4 * len(writing.text) + 300 * len(writing.links)


def progress_of(viewer: Viewer, adventure: Listed) -> Progress:
    def read() -> Progress:
        places = Place.objects.filter(adventure=adventure.id, removed=False, visited=True)
        visited = dict(places.order_by("id").values_list("id", "here"))
        ticks = Tick.objects.filter(adventure=adventure.id, removed=False).order_by("created_at")
        return Progress(
            frozenset(visited),
            next((key for key, here in visited.items() if here), ""),
            {
                (part, n): ticked
                for part, n, ticked in ticks.values_list("part", "number", "ticked")
            },
        )

    state = viewer.state
    return state.keep((Progress, adventure.id), state.stamp(Place, Tick), read)
