"""What the routes answer with. A field that is not named here is not sent."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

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
