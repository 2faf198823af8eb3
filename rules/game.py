"""`Game`: the one value that a game exports, and all that the server knows of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal

from pydantic import JsonValue

from rules.cards.hooks import CardRules
from rules.codec import Codec
from rules.controls import Control, Tap
from rules.dice.source import Dice
from rules.forecasts import Forecaster
from rules.glossary import Term
from rules.moves import Move, Outcome
from rules.shelves import Shelf
from rules.table import Creature, Options, Scene, Sheet, Table
from rules.widgets import Board, SheetLayout, Tile

Milestone = Literal["kit", "fight begins", "fight ends", "quest ends", "advance", "last words"]
Source = Literal["published", "reported", "ruling", "option", "ours"]
_MARKS: Mapping[str, Source] = {"Ruling": "ruling", "Option": "option", "Ours": "ours"}


@dataclass(frozen=True)
class Nothing:
    """The scene or the options of a game that has none."""


@dataclass(frozen=True)
class Rule:
    """A paragraph of a game's rules page, in our own words."""

    text: str
    source: Source = "published"


@dataclass(frozen=True)
class Chapter:
    title: str
    rules: tuple[Rule, ...]


def chapter(title: str, *paragraphs: str, unmarked: Source = "reported") -> Chapter:
    """A paragraph may mark its source by opening with "Ruling: ", "Option: " or "Ours: "."""
    rules = []
    for paragraph in paragraphs:
        text = " ".join(paragraph.split())
        mark, _, rest = text.partition(": ")
        rules.append(Rule(rest, _MARKS[mark]) if mark in _MARKS else Rule(text, unmarked))
    return Chapter(title, tuple(rules))


@dataclass(frozen=True)
class Game(Generic[Sheet, Scene, Options]):
    """Everything outside `rules` knows a game by this alone.

    The functions that describe are given the table as its viewer may know it, without hidden
    creatures, so the scene may name ids that are not there. They may show a creature's gold and
    gear only in its own layout and facts. The scene and the options must be valid when built
    with no arguments.
    """

    key: str
    name: str
    # One sentence, for choosing a game.
    pitch: str
    credit: str
    chapters: tuple[Chapter, ...]

    sheet: Codec[Sheet]
    scene: Codec[Scene]
    options: Codec[Options]
    # One is `create_character`, for which a `name` is enough and whose answer has `character`.
    moves: tuple[Move[Table[Sheet, Scene, Options], Any], ...]

    # The ways to make a character, quickest first.
    creation: Callable[[Table[Sheet, Scene, Options]], tuple[Control, ...]]
    layout: Callable[[Table[Sheet, Scene, Options], Creature[Sheet]], SheetLayout]
    tile: Callable[[Table[Sheet, Scene, Options], Creature[Sheet]], Tile]
    # The sheet as the API gives it. A player is never given a foe's layout or facts.
    facts: Callable[[Table[Sheet, Scene, Options], Creature[Sheet]], Mapping[str, JsonValue]]
    # What `@name` means in a dice expression. It may read no other sheet, and not the scene.
    values: Callable[[Table[Sheet, Scene, Options], Creature[Sheet]], Mapping[str, int]]
    board: Callable[[Table[Sheet, Scene, Options]], Board | None] = lambda table: None
    # What a sheet explains where it stands. The first few make the primer for a first visit.
    terms: Callable[[Options], tuple[Term, ...]] = lambda options: ()
    # A character's class or the like, which picks the drawing on their emblem.
    calling: Callable[[Sheet], str] = lambda sheet: ""
    # As much of a sheet as bears on other creatures' layouts and tiles, and on the board.
    # Those are not described again after a move that leaves this and the scene alone.
    outwardly: Callable[[Sheet], object] = lambda sheet: sheet
    # Take a creature off the table, and out of whatever the scene holds about it.
    dismiss: Callable[[Table[Sheet, Scene, Options], str], Table[Sheet, Scene, Options]] = (
        Table.without
    )
    # A sheet as it arrives from another campaign: out of any fight, with nothing pending.
    for_transfer: Callable[[Sheet], Sheet] = lambda sheet: sheet
    # Migrate a sheet to the current options, which may have changed since it was stored. Every
    # sheet passes through this as it is read, so an up-to-date one must come back unchanged.
    conform: Callable[[Options, Creature[Sheet]], Sheet] = lambda options, creature: creature.sheet
    shelves: tuple[Shelf[Any], ...] = ()
    # The shelf of monsters, and the argument by which `add_foes` takes the id of one.
    bestiary: tuple[Shelf[Any], str] | None = None
    # The referee's control that brings a thing of the library into play, by its shelf and id.
    bring_into_play: Callable[[Table[Sheet, Scene, Options], str, str], Control | None] = (
        lambda table, shelf, key: None
    )
    # The referee's tap that asks the party for a check by its name, if the game has that one. Its
    # command takes `characters`.
    call_for: Callable[[Table[Sheet, Scene, Options], str], Tap | None] = lambda table, name: None
    # The names of what wears off a sheet after the first minute given, and by the second.
    wearing_off: Callable[[Sheet, int, int], tuple[str, ...]] = lambda sheet, start, end: ()
    # What the rules do once the clock has moved on from the minute given.
    time_passes: (
        Callable[[Table[Sheet, Scene, Options], int, Dice], Outcome[Table[Sheet, Scene, Options]]]
        | None
    ) = None
    # The slots that a character fills, and has. A game with this may read gear in any of its views.
    slots: Callable[[Table[Sheet, Scene, Options], Creature[Sheet]], tuple[int, int]] | None = None
    # The moves that a recap is built around, by name. The one that ends a quest is offered when
    # a quest of the journal is done.
    milestones: Mapping[str, Milestone] = field(default_factory=dict)
    # For a game whose foes can fall without dying, and be fought without a fight being begun.
    is_beaten: Callable[[Sheet], bool] | None = None
    # Its options are a whole design, which the referee makes in the builder.
    homemade: bool = False
    forecaster: Forecaster[Table[Sheet, Scene, Options]] | None = None
    # Cards need no code. A game that gives them numbers sets this, and reads `Table.hands`.
    cards: CardRules[Table[Sheet, Scene, Options]] = field(default_factory=CardRules)

    @cached_property
    def moves_by_name(self) -> Mapping[str, Move[Table[Sheet, Scene, Options], Any]]:
        return {move.name: move for move in self.moves}

    def with_time_passed(
        self, outcome: Outcome[Table[Sheet, Scene, Options]], began: int, dice: Dice
    ) -> Outcome[Table[Sheet, Scene, Options]]:
        """With what the rules do if the clock has moved on from `began`."""
        if self.time_passes is None or outcome.table.clock <= began:
            return outcome
        later = self.time_passes(outcome.table, began, dice.aside())
        return replace(outcome, table=later.table, lines=(*outcome.lines, *later.lines))

    def conformed(self, options: Options, creature: Creature[Sheet]) -> Creature[Sheet]:
        sheet = self.conform(options, creature)
        return creature if sheet is creature.sheet else replace(creature, sheet=sheet)


AnyGame = Game[Any, Any, Any]
AnyTable = Table[Any, Any, Any]
