"""What the routes for odds answer with."""

from typing import Annotated

from pydantic import Field

from campaigns.api.schemas import ResponseSchema

Exact = Annotated[str, Field(description="An exact fraction.", examples=["7/2", "1"])]


class Outlook(ResponseSchema):
    chance: Exact | None
    gloss: str | None


class Odds(ResponseSchema):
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


class Tally(ResponseSchema):
    sides: int
    counts: list[int] = Field(description="How often each face came up, from 1.")


class Luck(ResponseSchema):
    name: str
    tallies: list[Tally]
