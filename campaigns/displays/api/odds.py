"""Chances, as exact fractions. Nothing here rolls or changes anything."""

from collections.abc import Sequence

from django.http import HttpRequest
from ninja import Query, Router, Schema

from campaigns.api.command_schemas import ANY_ORDER
from campaigns.api.requests import caller, seated, sent, takes
from campaigns.api.widgets import exactly
from campaigns.displays.api import schemas
from campaigns.displays.api.schemas import Odds, Outlook
from campaigns.displays.charts.odds_job import describe_odds
from campaigns.displays.selectors.luck import Luck, luck
from campaigns.engine.execution import outlook
from campaigns.play.selectors.dice_box import expression_for
from rules.dice.notation import parse
from rules.dice.odds import odds
from rules.dice.terms import Expression
from rules.moves import Line

router = Router(tags=["Odds"])


class Question(Schema):
    expression: Line
    target: int | None = None


class QuestionAtATable(Question):
    character: str | None = None


@router.get("/odds", response=Odds)
def expression_odds(request: HttpRequest, asked: Query[Question]) -> Odds:
    """The chance of every total of a dice expression."""
    return describe_odds(_odds, [parse(asked.expression)], asked.target, account=caller(request).id)


@router.get("/campaigns/{campaign}/odds", response=Odds)
def sheet_odds(request: HttpRequest, campaign: str, asked: Query[QuestionAtATable]) -> Odds:
    """The odds of an expression that may name values on a character's sheet, as `2d6+@body`."""
    sight = seated(request, campaign)
    expression = expression_for(sight.game, sight.table, asked.expression, asked.character)
    return describe_odds(_odds, [expression], asked.target, account=sight.member.account_id)


@router.post("/campaigns/{campaign}/odds", response=Outlook, openapi_extra=takes(ANY_ORDER))
def command_odds(request: HttpRequest, campaign: str) -> Outlook:
    """The chance that a page would show on the button for this command."""
    found = outlook(seated(request, campaign), sent(request))
    chance = None if found.chance is None else exactly(found.chance)
    return Outlook(chance=chance, gloss=found.caption)


@router.get("/campaigns/{campaign}/luck", response=list[schemas.Luck])
def read_luck(request: HttpRequest, campaign: str, real_dice: bool | None = None) -> list[Luck]:
    """The faces that each person has rolled, in the latest 3,000 rolls that you can read."""
    return list(luck(seated(request, campaign), typed=real_dice))


def _odds(expressions: Sequence[Expression], target: int | None) -> Odds:
    [expression] = expressions
    found = odds(expression)
    return Odds(
        expression=expression.text,
        comment=expression.comment,
        min=found.minimum,
        max=found.maximum,
        mean=exactly(found.mean),
        mean_exact=found.mean_exact,
        exact=found.exact,
        note=found.note,
        chances={str(total): exactly(chance) for total, chance in found.chances},
        beyond=exactly(found.beyond),
        at_least=None if target is None else exactly(found.at_least(target)),
    )
