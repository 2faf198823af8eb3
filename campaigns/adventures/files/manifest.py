"""The manifest of an exported adventure: what it links to, and its maps. It has no play state."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from campaigns.adventures.maps.shapes import Polygon, Share
from rules.cards.design import Gold
from rules.codec import Stored
from rules.moves import Id, Line, Name, Prose, clean_text
from rules.random_tables.table import RandomTable

FORMAT, VERSION = "kiwf-adventure", 1
TEXT_FILE = "adventure.md"
MAX_MAPS = 100
MAX_AREAS = 2000
# For each person on one map.
MAX_PINS = 200
# Of each kind of thing that is linked to.
MAX_LINKED = 2000

PageText = Annotated[str, Field(max_length=100_000), BeforeValidator(clean_text)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PictureFile(_Model):
    file: Line
    caption: Line = ""
    secret: bool = False
    portrait: bool = False


class PageEntry(_Model):
    name: Name
    kind: Literal["person", "place", "faction", "quest", "lore"] = "lore"
    text: PageText = ""
    secret: PageText = ""
    pictures: Annotated[tuple[PictureFile, ...], Field(max_length=40)] = ()


class CardEntry(_Model):
    kind: Literal["item", "ritual", "handout"]
    name: Name
    text: Prose = ""
    secret: Prose = ""
    gold: Gold = 0
    weight: Annotated[float, Field(ge=0, le=100_000)] = 0
    design: Stored = Field(default_factory=dict)
    picture: Line = ""


class ThingEntry(_Model):
    """A monster or a prepared fight. Only its own game can read `data`."""

    sort: Literal["monster", "fight"]
    shelf: Id
    key: Id
    name: Name
    text: Prose = ""
    data: Stored


class TrackerEntry(_Model):
    name: Name
    kind: Literal["countdown", "repeat", "clock", "event"]
    length: Annotated[int, Field(ge=1, le=10**15)]
    secret: bool = False
    note: Line = ""
    # By its name.
    table: Line = ""


class AreaEntry(_Model):
    points: Polygon
    # Among the adventure's places, from 0.
    place: Annotated[int, Field(ge=0)] | None = None


class PinEntry(_Model):
    x: Share
    y: Share
    text: Line


class MapEntry(_Model):
    name: Name
    file: Line
    areas: Annotated[tuple[AreaEntry, ...], Field(max_length=MAX_AREAS)] = ()
    pins: Annotated[tuple[PinEntry, ...], Field(max_length=10 * MAX_PINS)] = ()


class Manifest(_Model):
    format: Literal["kiwf-adventure"] = "kiwf-adventure"
    version: int = VERSION
    name: Line = ""
    game: Id = ""
    pages: Annotated[tuple[PageEntry, ...], Field(max_length=MAX_LINKED)] = ()
    cards: Annotated[tuple[CardEntry, ...], Field(max_length=MAX_LINKED)] = ()
    # Each comes after those that it refers to.
    things: Annotated[tuple[ThingEntry, ...], Field(max_length=MAX_LINKED)] = ()
    tables: Annotated[tuple[RandomTable, ...], Field(max_length=MAX_LINKED)] = ()
    trackers: Annotated[tuple[TrackerEntry, ...], Field(max_length=MAX_LINKED)] = ()
    maps: Annotated[tuple[MapEntry, ...], Field(max_length=MAX_MAPS)] = ()
