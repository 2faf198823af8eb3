"""The characters that a viewer plays, and a sample one that shows what any sheet holds."""

from dataclasses import replace
from random import Random
from typing import Any

from campaigns.engine.viewer import Viewer
from campaigns.models import Entry, Seat
from rules.dice.source import Dice
from rules.game import AnyTable
from rules.refusal import NotFound
from rules.table import Creature, Status, ViewerRights


def own_characters(viewer: Viewer) -> list[Creature[Any]]:
    """Those that the viewer plays: the living first, and their own before any borrowed."""
    seats, me = viewer.state.seats, viewer.member.id
    own = [c for c in viewer.table.creatures.values() if c.id in viewer.plays]
    own = [c for c in own if c.status is not Status.RETIRED]
    return sorted(own, key=lambda c: (not c.in_play, seats[c.id].member_id != me))


def readable_creature(viewer: Viewer, character: str) -> Creature[Any]:
    """One whose sheet the viewer may read, which for a player is never a foe."""
    creature = viewer.table.named(character)
    if creature.foe and not viewer.referee:
        raise NotFound("There is no such character at this table.")
    return creature


def sheet_made_by(viewer: Viewer, entry: Entry) -> str | None:
    """The address of the character that an entry made for the viewer to play, if it made one."""
    made = entry.answer.get("character") if entry.character_id is None else None
    theirs = made and Seat.objects.filter(character=made, member=viewer.member).exists()
    return viewer.url("sheet", str(made)) if theirs else None


def sample_character(viewer: Viewer, seed: int = 0) -> tuple[AnyTable, Creature[Any]]:
    """Made by the game's own move, with this campaign's options, at an empty table."""
    empty = replace(viewer.table, creatures={}, scene=viewer.game.scene.type())
    create = viewer.game.moves_by_name["create_character"]
    outcome = create(empty, create.args(name="Specimen"), Dice(Random(seed)))
    key = str(outcome.answer["character"])
    table = replace(outcome.table, viewer=ViewerRights(plays=frozenset({key})))
    return table, table.creatures[key]
