"""Importing a file, whole or not at all, and copying from another of a referee's campaigns."""

from base64 import b64decode
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Model
from pydantic import Field

from campaigns.adventures.commands.importing import import_adventure, prepare_import
from campaigns.adventures.files.converting import Converted
from campaigns.engine.command import CommandContext, CommandResult, logged, two_step_command
from campaigns.engine.db.bulk import Batch
from campaigns.engine.db.stamps import stamp_of
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.importer import kinds, merge, pages
from campaigns.importer.kinds import CARD_KINDS, KINDS, Importable, Kind
from campaigns.importer.selectors import refereed_elsewhere
from campaigns.library.random_tables import tables_of
from campaigns.models import Member, Page, Shelved
from rules.moves import Args, Id, Line, Who
from rules.refusal import NotFound, Refusal
from rules.words import counted, listed
from sheets.designs import design_of
from sheets.imports import monsters
from sheets.imports.text import normalize_text

_MAX_NAMED = 3
_MAX_PROBLEMS = 100


class Import(Args):
    kind: Importable
    text: str = ""
    file: str = Field("", description="The file’s bytes in Base64, in place of `text`.")
    columns: dict[Line, Line] = Field(default_factory=dict)
    name: Line = Field("", description="For a table, a page or an adventure that has none.")


@dataclass(frozen=True)
class _Addition:
    reading: kinds.Reading
    # The things that are new, the rows that hold them, and the stamps that they were found new at.
    names: list[str]
    batches: list[Batch]
    stamps: object


def _read_file(viewer: Viewer, args: Import) -> _Addition | Converted:
    data = _bytes(args)
    if args.kind == "adventure":
        return prepare_import(viewer, data)
    source = kinds.Source(data, args.columns, args.name)
    reading = kinds.read_for_import(viewer, args.kind, source, viewer.state.campaign.deck_id)
    if reading.parsed.blocker:
        raise Refusal(f"Nothing was imported. {reading.parsed.blocker}")
    if not reading.parsed.things:
        raise Refusal(f"Nothing was imported: no {args.kind} were found in that.")
    return _addition(viewer, reading)


def _addition(viewer: Viewer, reading: kinds.Reading) -> _Addition:
    state, kind, things = viewer.state, reading.kind, reading.parsed.things
    stamps = _stamps(state, kind)
    rows: list[Sequence[Model]]
    if kind == "pages":
        new = pages.new_pages(viewer, things)
        things, rows = (
            [page for _, page in new.fresh],
            pages.page_rows(viewer, new, reading.pictures),
        )
    elif kind == "monsters" or kind == "tables":
        things = merge.new_things(state, kind, things)
        rows = [merge.shelf_rows(state, kind, things)]
    else:
        rows = [merge.new_cards(state, kinds.singular(kind), things)]
    return _Addition(reading, [thing.name for thing in things], list(map(Batch, rows)), stamps)


def _stamps(state: State, kind: Importable) -> object:
    """Cards are added whatever the deck holds."""
    model = Page if kind == "pages" else Shelved
    return kind in CARD_KINDS or stamp_of(state.campaign, model).now


@two_step_command(Who.REFEREE, _read_file)
def import_file(ctx: CommandContext, args: Import, ready: _Addition | Converted) -> CommandResult:
    """Import items, rituals, monsters, tables, pages or an adventure, as one entry to undo.

    It is all or nothing. The answer has how many were `added`, the `problems` that did not stand
    in the way, and the id of an `adventure`. Pages are for referees only until they are shown.
    """
    if isinstance(ready, Converted):
        return import_adventure(ctx, ready, args.name)
    if ready.stamps != _stamps(ctx.state, args.kind):
        ready = _addition(ctx.viewer, ready.reading)
    if not (count := len(ready.names)):
        raise Refusal(f"This campaign already has those {args.kind}, exactly as they are.")
    for batch in ready.batches:
        ctx.ledger.add_all(batch)
    return logged(
        f"Imported {counted(count, kinds.singular(args.kind))}: {_first_few(ready.names)}.",
        secret=True,
        added=count,
        problems=list(map(str, ready.reading.parsed.sorted_problems[:_MAX_PROBLEMS])),
    )


def _first_few(names: list[str]) -> str:
    more = len(names) - _MAX_NAMED
    return listed(names[:_MAX_NAMED] + [f"{more:,} more"] * (more > 0))


def _bytes(args: Import) -> bytes:
    if not args.file:
        return normalize_text(args.text).encode()
    try:
        return b64decode(args.file, validate=True)
    except ValueError as error:
        raise Refusal("File must be in Base64.", field="file") from error


class Copying(Args):
    source: Id = Field(description="The id of another campaign that you referee.")
    kinds: tuple[Kind, ...] = KINDS


@dataclass(frozen=True)
class _PreparedCopy:
    source: State
    cards: dict[Kind, Batch]
    pictures: Batch
    cards_left: int
    # The names of the cards whose numbers mean nothing here.
    faulty: list[str]


def _prepare_copy(viewer: Viewer, args: Copying) -> _PreparedCopy:
    there = _source_state(viewer.member, args.source)
    if not args.kinds:
        raise Refusal("Choose something to copy.", field="kinds")
    copies, wanted = merge.Copies(), [kind for kind in CARD_KINDS if kind in args.kinds]
    for kind in wanted:
        copies.add(viewer.state, there, kinds.singular(kind))
    cards = {kind: Batch(copies.cards[kinds.singular(kind)]) for kind in wanted}
    copied = (card for some in copies.cards.values() for card in some if card.design)
    faulty = [card.name for card in copied if kinds.fault_in(viewer, design_of(card, viewer.game))]
    return _PreparedCopy(there, cards, Batch(copies.pictures), copies.left, faulty)


@two_step_command(Who.REFEREE, _prepare_copy)
def copy_from_campaign(ctx: CommandContext, args: Copying, ready: _PreparedCopy) -> CommandResult:
    """Copy items, rituals, monsters and tables. Those already here unchanged are left out."""
    here, there = ctx.state, ready.source
    ctx.ledger.add_all(ready.pictures)
    added: dict[Kind, int] = {}
    for kind in (kind for kind in KINDS if kind in args.kinds):
        batch = ready.cards.get(kind) or Batch(_rows_to_copy(here, there, kind))
        if batch.rows:
            ctx.ledger.add_all(batch)
            added[kind] = len(batch.rows)
    # Only a monster's own game can read it.
    foreign = here.game is not there.game and monsters.has_monsters(there.game)
    left = f" Monsters of {there.game.name} cannot be used in {here.game.name}."
    left *= foreign and "monsters" in args.kinds
    if not added:
        raise Refusal(f"{there.campaign.name} has nothing of that kind that is not here.{left}")
    what = listed(counted(count, kinds.singular(kind)) for kind, count in added.items())
    text = f"Copied {what} from {there.campaign.name}.{left}"
    if ready.faulty:
        text += f" Edit {_first_few(ready.faulty)}: a property names what this game lacks."
    if ready.cards_left:
        text += f" Copy again for the {counted(ready.cards_left, 'card')} with pictures still left."
    return logged(text, secret=True, added=sum(added.values()))


def _source_state(member: Member, source: str) -> State:
    there = refereed_elsewhere(member).filter(campaign=source).first()
    if there is None:
        raise NotFound("You referee no other such campaign.", field="source")
    return State(there.campaign)


def _rows_to_copy(here: State, there: State, kind: Kind) -> list[Shelved]:
    if kind == "tables":
        theirs: list[object] = list(tables_of(there.campaign).values())
    elif here.game is there.game and monsters.has_monsters(here.game):
        theirs = list(there.library()[monsters.SHELF].values())
    else:
        return []
    return merge.shelf_rows(here, kind, merge.new_things(here, kind, theirs))
