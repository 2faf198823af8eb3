"""What a command is: its decorators, the context that it runs in, and its result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import SystemRandom
from typing import Any, Generic, Literal, TypeVar, get_type_hints

from pydantic import JsonValue

from campaigns.engine.ledger import Ledger
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Audience, Entry, Member, Seat
from rules.dice.source import Dice
from rules.game import AnyGame, AnyTable
from rules.log import LogLine
from rules.moves import ArgsT, Who
from rules.refusal import NotFound

ReadyT = TypeVar("ReadyT")
# The log's filter that shows a command's entries, besides "rolls" or "changes". A recap quotes
# those of the story.
Topic = Literal["cards", "gold", "story"]


@dataclass
class CommandContext:
    """One command in progress, inside the campaign's lock. Every write goes through `ledger`."""

    state: State
    member: Member
    dice: Dice = field(default_factory=lambda: Dice(SystemRandom()))
    audience: str = Audience.TABLE
    ledger: Ledger = field(default_factory=Ledger)
    # What the command's `before_lock` made.
    ready: Any = None

    @cached_property
    def table(self) -> AnyTable:
        return self.state.table(self.member, private=self.audience != Audience.TABLE)

    @property
    def viewer(self) -> Viewer:
        """For selectors. It is made afresh each time, so that it sees this command's writes."""
        return Viewer(self.state, self.member)

    def seat(self, character: str) -> Seat:
        """The seat of a character that the member can see."""
        return self.state.seats[self.table.named(character).id]

    def member_by_id(self, member: str) -> Member:
        found = self.state.members.get(member)
        if found is None or found.removed:
            raise NotFound("That person is not at this table.")
        return found


@dataclass(frozen=True)
class CommandResult:
    """With no lines, nothing is logged: that is only for the member's own settings."""

    lines: tuple[LogLine, ...]
    answer: Mapping[str, JsonValue] = field(default_factory=dict)
    # None keeps the audience of the request.
    audience: str | None = None
    recipient: str | None = None
    undoable: bool = True
    amends: Entry | None = None
    is_undo: bool = False


def logged(text: str, *, secret: bool = False, **answer: JsonValue) -> CommandResult:
    """The usual result: one line in the log."""
    return CommandResult((LogLine(text, secret=secret),), answer)


@dataclass(frozen=True)
class Command(Generic[ArgsT]):
    name: str
    description: str
    args: type[ArgsT]
    run: Callable[[CommandContext, ArgsT], CommandResult]
    who: Who
    # Only a referee can undo a roll.
    roll: bool = False
    # It may be given for an audience other than the table.
    can_be_private: bool = False
    # For its button, as the fields change: the chance of success, and small print.
    chance: Callable[[AnyGame, AnyTable, ArgsT], Fraction | None] | None = None
    caption: Callable[[AnyGame, AnyTable, ArgsT], str] | None = None
    # If a player may give it, it counts as a roll whenever it throws dice.
    counts_as_roll: bool = True
    # Slow work that changes nothing, such as parsing a file. See `two_step_command`.
    before_lock: Callable[[Viewer, ArgsT], object] | None = None
    topic: Topic | None = None


def command(
    who: Who,
    *,
    topic: Topic | None = None,
    roll: bool = False,
    can_be_private: bool = False,
    chance: Callable[[AnyGame, AnyTable, Any], Fraction | None] | None = None,
    caption: Callable[[AnyGame, AnyTable, Any], str] | None = None,
) -> Callable[[Callable[[CommandContext, ArgsT], CommandResult]], Command[ArgsT]]:
    """Make a command of `def name(ctx, args)`. Its docstring describes it in the API."""

    def make(run: Callable[[CommandContext, ArgsT], CommandResult]) -> Command[ArgsT]:
        name, doc, args = run.__name__, run.__doc__ or "", get_type_hints(run)["args"]
        return Command(
            name, doc, args, run, who, roll, roll or can_be_private, chance, caption, topic=topic
        )

    return make


def two_step_command(
    who: Who, before_lock: Callable[[Viewer, ArgsT], ReadyT], *, topic: Topic | None = None
) -> Callable[[Callable[[CommandContext, ArgsT, ReadyT], CommandResult]], Command[ArgsT]]:
    """Make a command of `def name(ctx, args, ready)`, whose slow work holds up no table.

    `before_lock` makes `ready`, once the sender is authorized and only for a new key. The
    campaign may change before the second step, which must check again whatever it relies on.
    """

    def make(finish: Callable[[CommandContext, ArgsT, ReadyT], CommandResult]) -> Command[ArgsT]:
        def run(ctx: CommandContext, args: ArgsT) -> CommandResult:
            return finish(ctx, args, ctx.ready)

        name, doc, args = finish.__name__, finish.__doc__ or "", get_type_hints(finish)["args"]
        return Command(name, doc, args, run, who, before_lock=before_lock, topic=topic)

    return make
