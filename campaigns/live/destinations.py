"""The destinations of a campaign, and where a feature lies among them for each role."""

from dataclasses import dataclass
from enum import StrEnum, auto

from campaigns.engine.viewer import Viewer


class Destination(StrEnum):
    RUN = auto()
    PREPARE = auto()
    PARTY = auto()
    STORY = auto()
    SETTINGS = auto()
    SHEET = auto()
    PACK = auto()
    TABLE = auto()

    @property
    def route(self) -> str:
        """Run and Table are one address, which is the campaign's own."""
        return "table" if self is Destination.RUN else self.value


@dataclass(frozen=True)
class Location:
    referee: Destination | None
    player: Destination | None

    def for_viewer(self, viewer: Viewer) -> Destination | None:
        return self.referee if viewer.referee else self.player


NOWHERE = Location(None, None)
RUN = Location(Destination.RUN, Destination.TABLE)
PREPARE = Location(Destination.PREPARE, Destination.PACK)
PARTY = Location(Destination.PARTY, Destination.TABLE)
TREASURE = Location(Destination.PARTY, Destination.PACK)
STORY = Location(Destination.STORY, Destination.STORY)
SETTINGS = Location(Destination.SETTINGS, Destination.TABLE)
REFEREES_SETTINGS = Location(Destination.SETTINGS, None)


def destinations_of(viewer: Viewer) -> tuple[Destination, ...]:
    if viewer.solo:
        return (
            Destination.SHEET,
            Destination.PACK,
            Destination.PREPARE,
            Destination.STORY,
            Destination.SETTINGS,
        )
    if viewer.referee:
        return (
            Destination.RUN,
            Destination.PREPARE,
            Destination.PARTY,
            Destination.STORY,
            Destination.SETTINGS,
        )
    return Destination.SHEET, Destination.PACK, Destination.TABLE, Destination.STORY
