"""Every command that a campaign takes: those of `campaigns.commands`, and its game's moves."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from campaigns import commands
from campaigns.gate.command import Command
from campaigns.gate.game_moves import as_command
from rules.games import all_games
from rules.refusal import Refusal


@cache
def shared_commands() -> Mapping[str, Command[Any]]:
    modules = (
        importlib.import_module(f"{commands.__name__}.{found.name}")
        for found in pkgutil.iter_modules(commands.__path__)
    )
    values = (value for module in modules for value in vars(module).values())
    return {value.name: value for value in values if isinstance(value, Command)}


@cache
def commands_of(game: str) -> Mapping[str, Command[Any]]:
    return {
        **shared_commands(),
        **{move.name: as_command(move) for move in all_games()[game].moves},
    }


@cache
def with_odds() -> frozenset[str]:
    """The names of commands, in any game, whose buttons show odds."""
    every = (command for game in all_games() for command in commands_of(game).values())
    return frozenset(command.name for command in every if command.chance or command.caption)


def find_command(game: str, name: str) -> Command[Any]:
    if name not in commands_of(game):
        raise Refusal(f"{all_games()[game].name} has no command {name[:60]!r}.", field="command")
    return commands_of(game)[name]
