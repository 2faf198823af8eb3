"""The response schemas of the core's routes. A field that is not named here is not sent."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Offer = Annotated[
    dict[str, Any],
    Field(description="A widget or a control, told apart by `type`. A `tap` has an `order`."),
]


def file_content(media_type: str) -> dict[str, Any]:
    return {media_type: {"schema": {"type": "string", "format": "binary"}}}


def gives_file(media_type: str) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    return {"responses": {200: {"description": "OK", "content": file_content(media_type)}}}


class ResponseSchema(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Game(ResponseSchema):
    key: str
    name: str


class Rule(ResponseSchema):
    text: str
    source: str


class Chapter(ResponseSchema):
    title: str
    rules: list[Rule]


class Rulebook(Game):
    pitch: str
    credit: str
    chapters: list[Chapter]


class CommandOnOffer(ResponseSchema):
    name: str
    description: str
    who: Literal["referee", "owner", "anyone"]
    roll: bool
    takes_audience: bool
    has_odds: bool
    arguments: dict[str, Any] = Field(description="A JSON Schema.")


class Answer(ResponseSchema):
    """Each command adds its own fields, such as `character`, `total` or `passed`."""

    model_config = ConfigDict(extra="allow")

    entry: str | None = Field(description="Null when nothing was logged.")
