"""Every command that a campaign takes: those that apps register, and its game's moves."""

from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

from campaigns.engine.command import Command
from campaigns.engine.game_moves import as_command
from campaigns.registry import Registry, instances_in
from rules.games import all_games
from rules.refusal import Refusal

_COMMANDS: Registry[Command[Any]] = Registry()


def register_commands(*modules: ModuleType) -> None:
    """Offer, in every game, each `@command` of these modules or packages."""
    for module in modules:
        _COMMANDS.register(*instances_in(module, Command))


@cache
def shared_commands() -> Mapping[str, Command[Any]]:
    by_name = {command.name: command for command in _COMMANDS}
    assert len(by_name) == len([*_COMMANDS]), "two apps have a command of the same name"
    return by_name


@cache
def commands_about(topic: str) -> list[str]:
    """The names of those that the log shows under a filter."""
    return [name for name, command in shared_commands().items() if command.topic == topic]


@cache
def commands_of(game: str) -> Mapping[str, Command[Any]]:
    return {
        **shared_commands(),
        **{move.name: as_command(move) for move in all_games()[game].moves},
    }


@cache
def commands_with_odds() -> frozenset[str]:
    """The names of commands, in any game, whose buttons show odds."""
    every = (command for game in all_games() for command in commands_of(game).values())
    return frozenset(command.name for command in every if command.chance or command.caption)


def find_command(game: str, name: str) -> Command[Any]:
    if name not in commands_of(game):
        raise Refusal(f"{all_games()[game].name} has no command {name[:60]!r}.", field="command")
    return commands_of(game)[name]
