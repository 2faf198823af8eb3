"""The catalogue of commands as JSON Schema, so that a new command or game describes itself."""

from collections.abc import Iterator
from functools import cache
from inspect import cleandoc
from typing import Any

from campaigns.api.schemas import CommandOnOffer
from campaigns.engine.catalogue import commands_of, shared_commands
from campaigns.engine.command import Command
from campaigns.engine.execution import CommandRequest
from rules.games import all_games

JsonSchema = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
ANY_COMMAND: JsonSchema = {"$ref": f"{_SCHEMAS}Order"}


@cache
def describe_commands(game: str) -> list[CommandOnOffer]:
    return [
        CommandOnOffer(
            name=name,
            description=cleandoc(command.description),
            who=command.who.name.lower(),
            roll=command.roll,
            takes_audience=command.can_be_private,
            has_odds=bool(command.chance or command.caption),
            arguments=command.args.model_json_schema(),
        )
        for name, command in sorted(commands_of(game).items())
    ]


def command_schemas() -> dict[str, JsonSchema]:
    """`Order` is any of them. Two games may use one name, so each has its own prefix."""
    envelope = CommandRequest.model_json_schema(ref_template=_SCHEMAS + "{model}")
    schemas: dict[str, JsonSchema] = envelope["$defs"]
    names = []
    for name, command in _every_command():
        schema = command.args.model_json_schema(ref_template=f"{_SCHEMAS}{name}.{{model}}")
        schemas |= {f"{name}.{part}": inner for part, inner in schema.pop("$defs", {}).items()}
        common = envelope["properties"] | {"command": {"type": "string", "const": command.name}}
        if not command.can_be_private:
            del common["audience"]
        schemas[name] = schema | {
            "title": name,
            "description": cleandoc(command.description),
            "properties": common | schema.get("properties", {}),
            "required": ["command", *schema.get("required", ())],
        }
        names.append(name)
    return schemas | {"Order": {"anyOf": [{"$ref": f"{_SCHEMAS}{name}"} for name in names]}}


def _every_command() -> Iterator[tuple[str, Command[Any]]]:
    shared = shared_commands()
    for name, command in sorted(shared.items()):
        yield f"any.{name}", command
    for game in all_games():
        for name, command in sorted(commands_of(game).items()):
            if command is not shared.get(name):
                yield f"{game}.{name}", command
