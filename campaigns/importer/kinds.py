"""The kinds of thing that can be imported and exported, and how each is read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, cast, get_args

from campaigns.adventures.files import reading
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from rules.cards.design import Design
from rules.game import AnyGame
from rules.games import all_games
from rules.refusal import Refusal
from rules.words import counted
from sheets.imports import limits, monsters
from sheets.imports.detection import Guess, Sign, Strength, guess_kind
from sheets.imports.document import ImportFile
from sheets.imports.files import read_file
from sheets.imports.kinds import read_as
from sheets.imports.result import ImportResult, Location
from sheets.models import Picture
from sheets.pictures import picture_from

Kind = Literal["items", "rituals", "monsters", "tables"]
# These two are exported elsewhere, and are not copied between campaigns.
Importable = Literal[Kind, "pages", "adventure"]
KINDS: tuple[Kind, ...] = get_args(Kind)
CARD_KINDS: tuple[Kind, ...] = ("items", "rituals")

_SECONDS_WITH_PICTURES = 180


@dataclass(frozen=True)
class Source:
    data: bytes
    # The role of each column that the referee has chosen one for.
    columns: Mapping[str, str]
    # For what the file does not name.
    name: str


@dataclass(frozen=True)
class Reading:
    kind: Importable
    # The things, or the one `AdventureFile`.
    parsed: ImportResult[Any]
    # If the kind was worked out.
    guess: Guess | None = None
    # Those of pages, by their files. They are not yet saved.
    pictures: dict[str, Picture] = field(default_factory=dict)


def singular(kind: Importable) -> str:
    return kind.removesuffix("s")


def kinds_of(game: AnyGame) -> tuple[Kind, ...]:
    return tuple(kind for kind in KINDS if kind != "monsters" or monsters.has_monsters(game))


def importable_in(game: AnyGame) -> tuple[Importable, ...]:
    return (*kinds_of(game), "pages", "adventure")


def read_for_preview(viewer: Viewer, kind: Importable | None, source: Source) -> Reading:
    """With no kind, it is worked out."""
    return _in_a_worker(viewer, kind, source, "")


def read_for_import(viewer: Viewer, kind: Importable, source: Source, deck: str) -> Reading:
    """`deck` is the id of the one that its pictures go into."""
    return _in_a_worker(viewer, kind, source, deck)


def _in_a_worker(viewer: Viewer, kind: Importable | None, source: Source, deck: str) -> Reading:
    """CPU-bound work would hold up other requests."""
    limits.check_size(len(source.data), "That file", limits.MAX_ZIP_BYTES)
    job, account = (viewer.game.key, kind, source, deck), viewer.member.account_id
    seconds = _SECONDS_WITH_PICTURES if deck and kind == "pages" else 60
    read = run_in_subprocess(_read, *job, account=account, seconds=seconds, models=True)
    for card in read.parsed.things if read.kind in CARD_KINDS else ():
        if fault := fault_in(viewer, card.design):
            read.parsed.warn(Location(0, card.name), fault)
    return read


def fault_in(viewer: Viewer, design: Design | None) -> str:
    """What the card editor would refuse. A card from another game still comes in for its words."""
    try:
        if design:
            viewer.game.cards.check(viewer.table, design)
    except Refusal as refusal:
        return f"A number on it does nothing until you edit it. {refusal.sentence}"
    return ""


def _read(key: str, kind: Importable | None, source: Source, deck: str) -> Reading:
    game, guess = all_games()[key], None
    if kind is None and (cause := reading.stated_cause(source.data)):
        kind, guess = "adventure", Guess(Sign("adventure", Strength.STATED, cause))
    if kind != "adventure":
        file = read_file(source.data)
        if kind is None:
            guess = _guess(file, source.name, game)
            kind = cast(Importable, guess.best.kind)
    if kind == "adventure":
        return Reading(kind, ImportResult([reading.read_words(source.data)]), guess)
    parsed = read_as(kind, file, game, source.columns, source.name)
    pictures = _pictures(file, parsed, deck) if kind == "pages" and deck else {}
    return Reading(kind, parsed, guess, pictures)


def _guess(file: ImportFile, name: str, game: AnyGame) -> Guess:
    guess = guess_kind(file, name, importable_in(game))
    try:
        keyed = sum(bool(part.key) for part in reading.from_document(file).outline.parts)
    except Refusal:
        return guess
    if keyed < 2:
        return guess
    adventure = Sign("adventure", Strength.GOOD, f"it has {counted(keyed, 'numbered place')}")
    # An adventure has tables and monsters in it, but no prices under its headings.
    return Guess(adventure, guess.best if guess.best.kind in CARD_KINDS else None)


def _pictures(file: ImportFile, parsed: ImportResult[Any], deck: str) -> dict[str, Picture]:
    pictures = {}
    for name in dict.fromkeys(one.file for page in parsed.things for one in page.pictures):
        try:
            pictures[name] = picture_from(file.pictures[name](), deck)
        except Refusal as refusal:
            parsed.warn(Location(0, name), f"{refusal.sentence} It is left out.")
    return pictures
