"""Importing a file, whole or not at all."""

import binascii
from base64 import b64decode

from pydantic import Field

from campaigns.gate.command import Act, Done, command, said
from campaigns.imports import deck, kinds, shelving
from rules.moves import Args, Line, Who
from rules.refusal import Refusal
from rules.words import counted, listed

_MOST_NAMED = 3
_MOST_PROBLEMS = 100


class Import(Args):
    kind: kinds.Kind
    text: str = ""
    file: str = Field("", description="The file’s bytes in Base64, in place of `text`.")
    columns: dict[Line, Line] = Field(default_factory=dict)
    name: Line = Field("", description="For a table that the file does not name.")


@command(Who.REFEREE)
def import_file(act: Act, args: Import) -> Done:
    """Import items, rituals, monsters or tables, all or nothing, as one entry that can be undone.

    The answer has how many were `added`, and the `problems` that did not stand in the way.
    """
    state, one = act.state, kinds.one(args.kind)
    reading = kinds.read(state.game, args.kind, _bytes(args), args.columns, args.name)
    if reading.blocker:
        raise Refusal(f"Nothing was imported. {reading.blocker}")
    if not reading.things:
        raise Refusal(f"Nothing was imported: no {args.kind} were found in that.")
    things = reading.things
    if args.kind == "tables":
        things = shelving.new_tables(state, things)
        act.ledger.add_all(shelving.shelved_tables(state, things))
    elif args.kind == "monsters":
        things = shelving.new_monsters(state, things)
        act.ledger.add_all(shelving.shelved_monsters(state, things))
    else:
        deck.add_rows(act, one, things)
    if not things:
        raise Refusal(f"This campaign already has those {args.kind}, exactly as they are.")
    names = [thing.name for thing in things[:_MOST_NAMED]]
    if len(things) > _MOST_NAMED:
        names.append(f"{len(things) - _MOST_NAMED:,} more")
    return said(
        f"Imported {counted(len(things), one)}: {listed(names)}.",
        secret=True,
        added=len(things),
        problems=[str(problem) for problem in reading.in_order[:_MOST_PROBLEMS]],
    )


def _bytes(args: Import) -> bytes:
    if not args.file:
        return args.text.encode(errors="replace")
    try:
        return b64decode(args.file, validate=True)
    except (binascii.Error, ValueError) as error:
        raise Refusal("File must be in Base64.", field="file") from error
