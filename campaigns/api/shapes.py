"""What the routes answer with. A field that is not named here is not sent."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Exact = Annotated[str, Field(description="An exact fraction.", examples=["7/2", "1"])]
Offer = Annotated[
    dict[str, Any],
    Field(description="A widget or a control, told apart by `type`. A `tap` has an `order`."),
]


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Game(Shape):
    key: str
    name: str


class Rule(Shape):
    text: str
    source: str


class Chapter(Shape):
    title: str
    rules: list[Rule]


class Rulebook(Game):
    pitch: str
    credit: str
    chapters: list[Chapter]


class Place(Shape):
    id: str
    name: str
    game: str
    url: str
    referee: bool


class Member(Shape):
    id: str
    name: str
    role: Literal["referee", "player"]


class Session(Shape):
    id: str
    number: int
    title: str
    started_at: datetime
    ended_at: datetime | None
    days: str
    url: str


class Recap(Shape):
    session: Session
    attendance: list[str]
    markdown: str


class Me(Shape):
    member: str
    referee: bool
    plays: list[str]
    real_dice: bool
    rolls_for: str
    saved_rolls: list[str]
    saved_targets: list[int | None]
    recent_rolls: list[str]


class Campaign(Shape):
    id: str
    name: str
    game: str
    url: str
    solo: bool
    invite: str | None = Field(None, description="Sent only to a referee.")
    me: Me
    members: list[Member]
    sessions: list[Session]
    session: str | None = Field(description="The id of the session under way.")
    clock: int = Field(description="Game time in minutes since the campaign began.")
    options: dict[str, Any]


class Character(Shape):
    id: str
    name: str
    url: str
    status: Literal["alive", "dying", "dead", "retired"]
    sheet: dict[str, Any] = Field(description="Its fields are the game's own.")
    foe: bool
    gear: str
    player: str | None = Field(description="The id of the member who plays it.")


class CardProperty(Shape):
    id: str = Field(description="What `reveal_on_card` takes. Empty for a player.")
    name: str
    text: str
    numbers: str = Field(description="What it does, in the game's own terms.")
    false: bool = Field(description="You know it to be a lie.")
    tags: list[str]


class Card(Shape):
    id: str
    kind: str
    name: str
    text: str
    secret: str | None = Field(None, description="Sent only to a referee.")
    holder: str | None = Field(description="The id of the character who holds it.")
    place: str = Field(description="Where it lies without a holder: deck, loot, stash or shop.")
    gold: int
    weight: float
    charges: int | None
    true_name: str = Field(description="Empty until you know it.")
    properties: list[CardProperty]
    url: str


class Die(Shape):
    face: int | None
    sides: int
    look: str
    mark: str
    text: str


class Beat(Shape):
    text: str
    verdict: str
    tone: str
    dice: list[Die]
    secret: bool = Field(False, description="Sent only when true, and so only to a referee.")


class Entry(Shape):
    id: str
    command: str
    by: str
    mine: bool
    made_at: datetime
    about: list[str] = Field(description="The ids of the characters that it concerns.")
    audience: str
    text: str = Field(description="The sentences of its beats, joined.")
    beats: list[Beat]
    real_dice: bool
    undone: bool
    controls: list[Offer]


class CommandOnOffer(Shape):
    name: str
    description: str
    who: Literal["referee", "owner", "anyone"]
    roll: bool
    takes_audience: bool
    has_odds: bool
    arguments: dict[str, Any] = Field(description="A JSON Schema.")


class Answer(Shape):
    """Each command adds its own fields, such as `character`, `total` or `passed`."""

    model_config = ConfigDict(extra="allow")

    entry: str | None = Field(description="Null when nothing was logged.")


class Outlook(Shape):
    chance: Exact | None
    gloss: str | None


class Odds(Shape):
    expression: str
    comment: str
    min: int | None
    max: int | None
    mean: Exact
    mean_exact: bool
    exact: bool = Field(description="False for an estimate, which `note` explains.")
    note: str
    chances: dict[str, Exact] = Field(description="By total.")
    beyond: Exact = Field(description="The chance of the totals that are too rare to list.")
    at_least: Exact | None = Field(description="The chance of `target` or more, if one was given.")


class Tally(Shape):
    sides: int
    counts: list[int] = Field(description="How often each face came up, from 1.")


class Luck(Shape):
    name: str
    tallies: list[Tally]


class Shelf(Shape):
    key: str
    name: str
    count: int
    takes_proposals: bool


class Thing(Shape):
    id: str
    shelf: str
    name: str
    summary: str
    data: dict[str, Any]
    version: str = Field(description="Send it with an edit, to be refused if another came first.")
    proposed_by: str | None
