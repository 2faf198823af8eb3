"""Creatures as a viewer sees them: a tile on the table, a line in a list, facts for the API.

Of a foe, a player sees its tile, what the game's `board` says of it, and open lines of the log.
`Viewer.table` leaves out hidden foes, `readable_creature` refuses a foe's sheet, and each game's
`tile` chooses what a foe's tile shows a player.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.urls import reverse
from pydantic import JsonValue

from campaigns.accounts.selectors.campaigns import brought_by, solo_seats
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import readable_creature
from campaigns.engine.selectors.portraits import portrait_of
from campaigns.engine.viewer import Viewer
from campaigns.models import Seat
from rules.controls import Control, tap
from rules.table import Creature, Status
from rules.widgets import Tile
from sheets.portraits import PortraitView

_TILE_BYTES = 20_000


@dataclass(frozen=True)
class TileView:
    id: str
    name: str
    # Empty where the viewer may not open the sheet.
    url: str
    status: str
    player: str
    mine: bool
    hidden: bool
    portrait: PortraitView
    tile: Tile


@dataclass(frozen=True)
class Party:
    characters: tuple[TileView, ...]
    foes: tuple[TileView, ...]


@dataclass(frozen=True)
class ListedCharacter:
    name: str
    portrait: PortraitView
    url: str
    status: str
    player: str
    subtitle: str
    last_words: tuple[str, ...]
    print_url: str


@dataclass(frozen=True)
class CharacterFacts:
    id: str
    name: str
    url: str
    status: str
    sheet: Mapping[str, JsonValue]
    foe: bool
    gear: str
    # The id of the member who plays it.
    player: str | None


def owns(viewer: Viewer, character: str) -> bool:
    """Whether the viewer is its own player or a referee. A loan is not enough."""
    return viewer.referee or viewer.state.seats[character].member_id == viewer.member.id


def notes_of(viewer: Viewer, character: str) -> str:
    return viewer.state.seats[character].character.notes if owns(viewer, character) else ""


def party(viewer: Viewer) -> Party:
    tiles = [(c.foe, tile_of(viewer, c)) for c in viewer.table.creatures.values() if c.in_play]
    return Party(
        characters=tuple(tile for foe, tile in tiles if not foe),
        foes=tuple(tile for foe, tile in tiles if foe),
    )


def listed_characters(viewer: Viewer, in_play: bool) -> tuple[ListedCharacter, ...]:
    """The party, or else the dead and retired."""
    found = (c for c in viewer.table.creatures.values() if c.in_play == in_play and not c.foe)
    return tuple(
        ListedCharacter(
            view.name,
            view.portrait,
            view.url,
            view.status,
            view.player,
            view.tile.subtitle,
            view.tile.tags if view.status == Status.DEAD else (),
            viewer.url("print_character", view.id) if view.mine else "",
        )
        for view in map(partial(tile_of, viewer), found)
    )


def creation_controls(viewer: Viewer) -> tuple[Control, ...]:
    waiting = solo_seats(viewer.member.account_id).filter(campaign__game=viewer.game.key)
    bring = tuple(
        replace(
            tap(f"Bring {seat.character.name}", "bring_character", solo=seat.character_id),
            hint="The character that you made on your own.",
        )
        for seat in ([] if viewer.solo else waiting)
    )
    return (*bring, *viewer.game.creation(viewer.table))


def brought_to(viewer: Viewer, character: str) -> str | None:
    """Where a solo character's sheet is, once it has been brought to a table."""
    if not viewer.solo:
        return None
    seat = Seat.objects.filter(brought_by(viewer.member.account_id), came_from=character).first()
    return reverse("sheet", args=[seat.campaign_id, seat.character_id]) if seat else None


def all_facts(viewer: Viewer) -> list[CharacterFacts]:
    creatures = viewer.table.creatures.values()
    return [facts(viewer, c.id) for c in creatures if viewer.referee or not c.foe]


def facts(viewer: Viewer, character: str) -> CharacterFacts:
    creature = readable_creature(viewer, character)
    return CharacterFacts(
        id=creature.id,
        name=creature.name,
        url=viewer.url("sheet", creature.id),
        status=creature.status.value,
        sheet={"gold": creature.gold, **viewer.game.facts(viewer.table, creature)},
        foe=creature.foe,
        gear=creature.gear.text,
        player=viewer.state.seats[creature.id].member_id,
    )


def tile_of(viewer: Viewer, creature: Creature[Any]) -> TileView:
    """A blow changes one tile of the many."""
    read, make = (inputs.character(creature.id), inputs.scene), partial(_new_tile, viewer, creature)
    return inputs.keep_for(viewer, (Tile, creature.id), read, make, lambda tile: _TILE_BYTES)


def _new_tile(viewer: Viewer, creature: Creature[Any]) -> TileView:
    return TileView(
        id=creature.id,
        name=creature.name,
        url=viewer.url("sheet", creature.id) if viewer.referee or not creature.foe else "",
        status=creature.status.value,
        player=player_of(viewer, viewer.state.seats[creature.id]),
        mine=viewer.runs(creature.id),
        hidden=creature.hidden,
        portrait=portrait_of(viewer, creature),
        tile=viewer.game.tile(viewer.table, creature),
    )


def player_of(viewer: Viewer, seat: Seat) -> str:
    if viewer.solo:
        return ""
    names = {member.id: member.name for member in viewer.members}
    player, borrower = names.get(seat.member_id or "", ""), names.get(seat.lent_to_id or "")
    return f"{player or 'Referee'}, lent to {borrower}" if borrower else player
