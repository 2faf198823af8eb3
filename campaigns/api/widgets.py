"""Widgets and controls as JSON. Each button carries the command that pressing it would send."""

from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from campaigns.engine.catalogue import find_command
from campaigns.live.form_decoding import decode_form
from rules.controls import Form, Input, Tap
from sheets.cards import CardView


def format_fraction(number: Fraction) -> str:
    """As "7/2". By way of Decimal, since `str` refuses an int of more than 4,300 digits."""
    numerator, denominator = (f"{Decimal(part):f}" for part in number.as_integer_ratio())
    return numerator if denominator == "1" else f"{numerator}/{denominator}"


def as_json(game: str, view: object) -> Any:
    """Any value from a selector. A new widget needs nothing here: `type` is its class's name."""
    if isinstance(view, Tap):
        return _tap(game, view, ())
    if isinstance(view, tuple | list):
        return [as_json(game, part) for part in view]
    if not is_dataclass(view):
        return view
    plain = {"type": type(view).__name__.lower().removesuffix("view")}
    parts = {field.name: getattr(view, field.name) for field in fields(view)}
    if isinstance(view, Form):
        parts["taps"] = [_tap(game, button, view.inputs) for button in view.taps]
    if isinstance(view, CardView) and view.secret is None:
        del parts["secret"]
    return plain | {name: as_json(game, part) for name, part in parts.items()}


def _tap(game: str, button: Tap, inputs: tuple[Input, ...]) -> dict[str, object]:
    posted = QueryDict(mutable=True)
    for item in inputs:
        _add_default(posted, item)
    posted.appendlist("tap", urlencode((("command", button.command), *button.args)))
    fixed, arguments = dict(button.args), find_command(game, button.command).args.model_fields
    names = (item.name for item in inputs if item.kind != "hidden" and item.name not in fixed)
    return {
        "type": "tap",
        "label": button.label,
        "hint": button.hint,
        "group": button.group,
        "primary": button.primary,
        "chance": None if button.chance is None else format_fraction(button.chance),
        "order": decode_form(game, posted),
        "asks": [name for name in names if name.partition(".")[0] in arguments],
    }


def _add_default(posted: QueryDict, item: Input) -> None:
    """What a browser posts for a field that nobody has touched."""
    if item.kind == "many":
        posted.appendlist("_list", item.name)
        posted.setlist(item.name, list(item.ticked))
    elif item.kind == "tick":
        posted[item.name] = "true" if item.value.lower() in ("true", "on", "1") else "false"
    elif item.kind == "one":
        values = [choice.value for choice in item.choices]
        posted[item.name] = item.value if item.value in values else next(iter(values), "")
    else:
        posted[item.name] = item.value
    if item.kind in ("one", "number"):
        posted.appendlist("_optional", item.name)
