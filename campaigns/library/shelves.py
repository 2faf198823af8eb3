"""Queries on the library's shelves, and a new campaign's starters. Hidden reads as missing."""

import json
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaigns.engine.db.bulk import Batch
from campaigns.live.forms.references import name_of, references
from campaigns.models import Campaign, Change, Member, Shelved
from rules.game import AnyGame, AnyTable
from rules.games import all_games
from rules.random_tables.starters import starter_tables
from rules.random_tables.table import CODEC, SHELF
from rules.refusal import NotFound, version_of
from rules.shelves import Shelf

T = TypeVar("T")

# How many edits back the start of a slow edit is looked for.
_MAX_EDITS_SEARCHED = 50


def shelves_for(game: AnyGame, member: Member) -> tuple[Shelf[Any], ...]:
    return tuple(shelf for shelf in game.shelves if member.referee or not shelf.secret)


def find_shelf(game: AnyGame, member: Member, key: str) -> Shelf[Any]:
    shelf = next((shelf for shelf in shelves_for(game, member) if shelf.key == key), None)
    if shelf is None:
        raise NotFound("There is no such shelf in the library.", field="shelf")
    return shelf


def rows_for(member: Member) -> QuerySet[Shelved]:
    """A proposal is between its player and the referee."""
    rows = Shelved.objects.filter(campaign=member.campaign_id, removed=False)
    if member.referee:
        return rows
    return rows.filter(proposed_by=None) | rows.filter(proposed_by=member)


def find_row(member: Member, shelf: Shelf[Any], key: str) -> Shelved:
    row = rows_for(member).filter(shelf=shelf.key, key=key).first()
    if row is None:
        raise NotFound(f"There is no such {shelf.one} in the library.", field="id")
    return row


def thing_version(shelf: Shelf[T], thing: T) -> str:
    return version_of(json.dumps(shelf.codec.dump(thing), sort_keys=True))


def thing_at_version(shelf: Shelf[T], row: Shelved, wanted: str) -> T | None:
    """The thing at an earlier version, from the before-images that undo keeps."""
    now = shelf.codec.load(row.data)
    if thing_version(shelf, now) == wanted:
        return now
    edits = Change.objects.filter(row=row.id, field="data").order_by("-id")[:_MAX_EDITS_SEARCHED]
    earlier = (shelf.codec.load(edit.images[0]) for edit in edits)
    return next((thing for thing in earlier if thing_version(shelf, thing) == wanted), None)


def starter_rows(campaign: Campaign) -> list[Shelved]:
    """Not yet saved."""
    return [
        Shelved(campaign=campaign, shelf=SHELF, key=key, data=CODEC.dump(table))
        for key, table in starter_tables().items()
    ]


def starter_foes(table: AnyTable, game: AnyGame) -> list[tuple[Shelf[Any], str, Any]]:
    """The starter monsters and fights whose id and name are free, and that lack no part."""
    held = {shelf.key: dict(table.shelf(shelf)) for shelf in game.shelves}
    found = []
    for shelf in (shelf for shelf in game.shelves if shelf.secret):
        names = {name_of(thing).casefold() for thing in held[shelf.key].values()}
        for key, thing in shelf.starters().items():
            is_free = key not in held[shelf.key] and name_of(thing).casefold() not in names
            if is_free and all(part.id in held[part.shelf] for part in references(thing)):
                held[shelf.key][key] = thing
                found.append((shelf, key, thing))
    return found


def add_starters(campaign: Campaign) -> None:
    things = (
        Shelved(campaign=campaign, shelf=shelf.key, key=key, data=shelf.codec.dump(thing))
        for shelf in all_games()[campaign.game].shelves
        for key, thing in shelf.starters().items()
    )
    Batch([*things, *starter_rows(campaign)]).insert()
