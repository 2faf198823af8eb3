"""`Move`: a game's command. Arguments and dice in; a new table and log lines out, or a refusal."""

import pkgutil
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from importlib import import_module
from types import ModuleType
from typing import Annotated, Any, Generic, Protocol, TypeVar, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue

from rules.dice.source import Dice
from rules.log import LogLine

# Control characters other than tab and newline, and lone surrogates: no database or
# page can hold them all.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


def clean_text(text: object) -> object:
    if not isinstance(text, str):
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _UNPRINTABLE.search(text):
        raise ValueError("holds a character that cannot be shown")
    return unicodedata.normalize("NFC", text).strip()


def _one_line(text: object) -> object:
    text = clean_text(text)
    return re.sub(r"[ \t\n]+", " ", text) if isinstance(text, str) else text


Id = Annotated[str, Field(max_length=64), BeforeValidator(clean_text)]
Ids = Annotated[tuple[Id, ...], Field(max_length=100)]
Word = Annotated[str, Field(max_length=40), BeforeValidator(clean_text)]
Words = Annotated[tuple[Word, ...], Field(max_length=12)]
Name = Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_one_line)]
Line = Annotated[str, Field(max_length=300), BeforeValidator(_one_line)]
Prose = Annotated[str, Field(max_length=20_000), BeforeValidator(clean_text)]


class Args(BaseModel):
    """The arguments of a command, from a form or from JSON alike.

    `command`, `key`, `faces`, `audience` and `tap` belong to the request and cannot be arguments.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")


class OnCharacter(Args):
    character: Id


class Who(Enum):
    """Who may give a command. A referee may give them all."""

    REFEREE = auto()
    # Whoever runs the `character` that the arguments name.
    OWNER = auto()
    ANYONE = auto()


TableT = TypeVar("TableT")
ArgsT = TypeVar("ArgsT", bound=Args)


@dataclass(frozen=True)
class Outcome(Generic[TableT]):
    table: TableT
    lines: tuple[LogLine, ...]
    # The result for API clients, such as `passed`. Whoever may read the entry gets all of it.
    answer: Mapping[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Move(Generic[TableT, ArgsT]):
    name: str
    args: type[ArgsT]
    run: Callable[[TableT, ArgsT, Dice], Outcome[TableT]]
    who: Who
    # A roll may be private, blind or secret. Any other move is public.
    roll: bool
    # The chance on the button, for these arguments; None where there is none to give yet.
    chance: Callable[[TableT, ArgsT], Fraction | None] | None
    # Once it has thrown dice only the referee can undo it, even if it is no roll in itself.
    counts_as_roll: bool = True

    def __call__(self, table: TableT, args: ArgsT, dice: Dice) -> Outcome[TableT]:
        return self.run(table, args, dice)


def move(
    who: Who = Who.OWNER,
    *,
    roll: bool = False,
    chance: Callable[[Any, Any], Fraction | None] | None = None,
    counts_as_roll: bool = True,
) -> Callable[[Callable[[TableT, ArgsT, Dice], Outcome[TableT]]], Move[TableT, ArgsT]]:
    """Make a move of `def name(table, args, dice)`. Its docstring describes it in the API."""

    def make(run: Callable[[TableT, ArgsT, Dice], Outcome[TableT]]) -> Move[TableT, ArgsT]:
        return Move(
            run.__name__, get_type_hints(run)["args"], run, who, roll, chance, counts_as_roll
        )

    return make


class Playing(Protocol):
    """A game's record of one move in progress. It is built from the table and the dice."""

    def outcome(self) -> Outcome[Any]: ...


PlayT = TypeVar("PlayT", bound=Playing)


def play_move(
    who: Who = Who.OWNER,
    *,
    roll: bool = False,
    chance: Callable[[Any, Any], Fraction | None] | None = None,
    counts_as_roll: bool = True,
) -> Callable[[Callable[[PlayT, ArgsT], None]], Move[Any, ArgsT]]:
    """Make a move of `def name(play, args)`, which leaves its changes and log lines in `play`."""

    def make(act: Callable[[PlayT, ArgsT], None]) -> Move[Any, ArgsT]:
        hints = get_type_hints(act)

        def run(table: object, args: ArgsT, dice: Dice) -> Outcome[Any]:
            play: PlayT = hints["play"](table, dice)
            act(play, args)
            return play.outcome()

        run.__doc__ = act.__doc__
        return Move(act.__name__, hints["args"], run, who, roll, chance, counts_as_roll)

    return make


def moves_in(*modules: ModuleType) -> tuple[Move[Any, Any], ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple({value.name: value for value in found if isinstance(value, Move)}.values())


def modules_of(package: str) -> list[ModuleType]:
    """Every module directly in a package, imported, in the order of their names."""
    found = pkgutil.iter_modules(import_module(package).__path__, f"{package}.")
    return [import_module(module.name) for module in found]
