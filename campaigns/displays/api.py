"""API routes for odds, as exact fractions, and luck. Nothing here rolls or changes anything."""

from collections.abc import Sequence
from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router, Schema
from pydantic import Field

from campaigns.api.command_schemas import ANY_COMMAND
from campaigns.api.requests import caller, json_body, openapi_body, viewer_of
from campaigns.api.schemas import ResponseSchema
from campaigns.api.widgets import format_fraction
from campaigns.displays.charts import describe_odds
from campaigns.displays.selectors import luck
from campaigns.engine.execution import odds_of
from campaigns.play.selectors.dice_box import expression_for
from rules.dice.notation import parse
from rules.dice.odds import odds
from rules.dice.terms import Expression
from rules.moves import Line

Exact = Annotated[str, Field(description="An exact fraction.", examples=["7/2", "1"])]
router = Router(tags=["Odds"])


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


class Question(Schema):
    expression: Line
    target: int | None = None


class QuestionAtATable(Question):
    character: str | None = None


@router.get("/odds", response=Odds)
def expression_odds(request: HttpRequest, query: Query[Question]) -> Odds:
    """The chance of every total of a dice expression."""
    return describe_odds(_odds, [parse(query.expression)], query.target, account=caller(request).id)


@router.get("/campaigns/{campaign}/odds", response=Odds)
def sheet_odds(request: HttpRequest, campaign: str, query: Query[QuestionAtATable]) -> Odds:
    """The odds of an expression that may name values on a character's sheet, as `2d6+@body`."""
    viewer = viewer_of(request, campaign)
    expression = expression_for(viewer.game, viewer.table, query.expression, query.character)
    return describe_odds(_odds, [expression], query.target, account=viewer.member.account_id)


@router.post(
    "/campaigns/{campaign}/odds", response=Outlook, openapi_extra=openapi_body(ANY_COMMAND)
)
def command_odds(request: HttpRequest, campaign: str) -> Outlook:
    """The chance that a page would show on the button for this command."""
    found = odds_of(viewer_of(request, campaign), json_body(request))
    chance = None if found.chance is None else format_fraction(found.chance)
    return Outlook(chance=chance, gloss=found.caption)


@router.get("/campaigns/{campaign}/luck", response=list[Luck])
def read_luck(
    request: HttpRequest, campaign: str, real_dice: bool | None = None
) -> list[luck.Luck]:
    """The faces that each person has rolled, in the latest 3,000 rolls that you can read."""
    return list(luck.luck(viewer_of(request, campaign), typed=real_dice))


def _odds(expressions: Sequence[Expression], target: int | None) -> Odds:
    [expression] = expressions
    found = odds(expression)
    return Odds(
        expression=expression.text,
        comment=expression.comment,
        min=found.minimum,
        max=found.maximum,
        mean=format_fraction(found.mean),
        mean_exact=found.mean_exact,
        exact=found.exact,
        note=found.note,
        chances={str(total): format_fraction(chance) for total, chance in found.chances},
        beyond=format_fraction(found.beyond),
        at_least=None if target is None else format_fraction(found.at_least(target)),
    )
