"""From what a form posts to the order that the gate takes.

`tap` holds the command and its arguments as a query string, and wins over the fields. Names that
begin with an underscore describe the form: `_optional` lists fields to leave out when empty, and
`_list` those that are lists even when nothing is ticked.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import parse_qs

from django.http import QueryDict

from campaigns.engine.catalogue import find_command
from campaigns.engine.execution import CommandRequest
from rules.refusal import Refusal


def decode_form(game: str, posted: QueryDict) -> dict[str, object]:
    tapped = parse_qs("&".join(posted.getlist("tap")), keep_blank_values=True)
    lists = posted.getlist("_list")
    sent: dict[str, list[str]] = {name: [] for name in lists} | dict(posted.lists()) | tapped
    command = find_command(game, (sent.get("command") or [""])[-1])
    shapes = _argument_kinds(game, command.name)

    order: dict[str, Any] = {}
    for name, values in sent.items():
        # One form may serve several commands, each of which takes only some of its fields.
        shape = shapes.get(name.partition(".")[0])
        if shape is None:
            continue
        if name in lists or (shape == "list" and "." not in name):
            _nest(order, name, [value for value in values if value])
        elif values[-1] or not (name in posted.getlist("_optional") or shape == "optional"):
            _nest(order, name, values[-1])
    return order


def _nest(order: dict[str, Any], name: str, value: object) -> None:
    *path, last = name.split(".")
    for step in path:
        order = order.setdefault(step, {})
        if not isinstance(order, dict):
            raise Refusal("That form was not understood. Reload the page and try again.")
    order[last] = value


@cache
def _argument_kinds(game: str, command: str) -> Mapping[str, str]:
    """For each argument: is it a list, or text that may be left out but may not be empty?"""
    schema = find_command(game, command).args.model_json_schema()
    fields = schema.get("properties", {}) | CommandRequest.model_json_schema()["properties"]
    shapes = {}
    for name, described in fields.items():
        kinds = described.get("anyOf", [described])
        if any(kind.get("type") == "array" for kind in kinds):
            shapes[name] = "list"
        elif name not in schema.get("required", ()) and any(k.get("minLength") for k in kinds):
            shapes[name] = "optional"
        else:
            shapes[name] = "plain"
    return shapes
