"""What the routes of play answer with. A field that is not named here is not sent."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from campaigns.api.schemas import Offer, ResponseSchema
from campaigns.journal.api.sessions import Session


class Place(ResponseSchema):
    id: str
    name: str
    game: str
    url: str
    referee: bool


class Member(ResponseSchema):
    id: str
    name: str
    role: Literal["referee", "player"]


class Me(ResponseSchema):
    member: str
    referee: bool
    plays: list[str]
    real_dice: bool
    rolls_for: str
    saved_rolls: list[str]
    saved_targets: list[int | None]
    recent_rolls: list[str]


class Campaign(ResponseSchema):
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


class Character(ResponseSchema):
    id: str
    name: str
    url: str
    status: Literal["alive", "dying", "dead", "retired"]
    sheet: dict[str, Any] = Field(description="Its fields are the game's own.")
    foe: bool
    gear: str
    player: str | None = Field(description="The id of the member who plays it.")


class Die(ResponseSchema):
    face: int | None
    sides: int
    look: str
    mark: str
    text: str


class Beat(ResponseSchema):
    text: str
    verdict: str
    tone: str
    dice: list[Die]
    secret: bool = Field(False, description="Sent only when true, and so only to a referee.")


class Entry(ResponseSchema):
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
