"""Importing a file, whole or not at all."""

import binascii
from base64 import b64decode
from typing import Any

from pydantic import Field

from campaigns.engine.command import CommandContext, CommandResult, logged, two_step_command
from campaigns.engine.db.writes import Batch
from campaigns.engine.viewer import Viewer
from campaigns.importer import kinds, merge
from campaigns.importer.cards import new_cards
from rules.moves import Args, Line, Who
from rules.refusal import Refusal
from rules.words import counted, listed
from sheets.imports.result import ImportResult
from sheets.imports.text import normalize_text

_MAX_NAMED = 3
_MAX_PROBLEMS = 100


class Import(Args):
    kind: kinds.Kind
    text: str = ""
    file: str = Field("", description="The file’s bytes in Base64, in place of `text`.")
    columns: dict[Line, Line] = Field(default_factory=dict)
    name: Line = Field("", description="For a table that the file does not name.")


def _read(viewer: Viewer, args: Import) -> tuple[ImportResult[Any], Batch]:
    reading = kinds.read(viewer, args.kind, _bytes(args), args.columns, args.name)
    if reading.blocker:
        raise Refusal(f"Nothing was imported. {reading.blocker}")
    if not reading.things:
        raise Refusal(f"Nothing was imported: no {args.kind} were found in that.")
    cards = reading.things if args.kind in ("items", "rituals") else ()
    return reading, Batch(new_cards(viewer.state, kinds.one(args.kind), cards))


@two_step_command(Who.REFEREE, _read)
def import_file(
    ctx: CommandContext, args: Import, read: tuple[ImportResult[Any], Batch]
) -> CommandResult:
    """Import items, rituals, monsters or tables, all or nothing, as one entry that can be undone.

    The answer has how many were `added`, and the `problems` that did not stand in the way.
    """
    state, one = ctx.state, kinds.one(args.kind)
    reading, cards = read
    things = reading.things
    if args.kind == "tables":
        things = merge.new_tables(state, things)
        ctx.ledger.add_all(Batch(merge.table_rows(state, things)))
    elif args.kind == "monsters":
        things = merge.new_monsters(state, things)
        ctx.ledger.add_all(Batch(merge.monster_rows(state, things)))
    else:
        ctx.ledger.add_all(cards)
    if not things:
        raise Refusal(f"This campaign already has those {args.kind}, exactly as they are.")
    names = [thing.name for thing in things[:_MAX_NAMED]]
    if len(things) > _MAX_NAMED:
        names.append(f"{len(things) - _MAX_NAMED:,} more")
    return logged(
        f"Imported {counted(len(things), one)}: {listed(names)}.",
        secret=True,
        added=len(things),
        problems=[str(problem) for problem in reading.sorted_problems[:_MAX_PROBLEMS]],
    )


def _bytes(args: Import) -> bytes:
    if not args.file:
        return normalize_text(args.text).encode()
    try:
        return b64decode(args.file, validate=True)
    except (binascii.Error, ValueError) as error:
        raise Refusal("File must be in Base64.", field="file") from error
