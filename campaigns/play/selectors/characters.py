"""Characters and foes as a viewer sees them: a sheet, a tile on the table, facts for the API.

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
from campaigns.cards.selectors.cards import cards_held_by
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import own_characters, readable_creature
from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.gear.selectors import text_form
from campaigns.models import Seat
from campaigns.play.selectors.scene import board
from campaigns.treasure.selectors.settings import starting_gear_offer, treasure_rows
from rules.cache import size_of
from rules.controls import Control, Form, tap
from rules.table import Creature, Status
from rules.widgets import Board, Buttons, Prompt, SheetLayout, Text, Tile, Widget
from sheets import belongings
from sheets.cards import CardView

_TILE_BYTES = 20_000


@dataclass(frozen=True)
class SheetView:
    id: str
    name: str
    status: str
    player: str
    # Whether the viewer runs this character, and so gets its controls.
    mine: bool
    rename: Form
    layout: SheetLayout
    cards: tuple[CardView, ...]
    belongings: tuple[Widget, ...]
    # The viewer played this one, and has nobody left in play.
    bereft: bool


@dataclass(frozen=True)
class SheetPart:
    id: str
    name: str
    mine: bool
    widgets: tuple[Widget, ...]
    # It is a character, and the viewer is its own player or a referee.
    exportable: bool = False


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
    tile: Tile


@dataclass(frozen=True)
class Party:
    characters: tuple[TileView, ...]
    foes: tuple[TileView, ...]


@dataclass(frozen=True)
class ListedCharacter:
    name: str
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


def sheet(viewer: Viewer, character: str) -> SheetView:
    return replace(
        game_sheet(viewer, character),
        cards=cards_held_by(viewer, character),
        belongings=belongings_of(viewer, character).widgets,
    )


# Each panel is given only its own part of the sheet, so that it is rendered only on a change.


def vitals(viewer: Viewer, character: str) -> SheetView:
    whole = game_sheet(viewer, character)
    return replace(whole, layout=SheetLayout(whole.layout.subtitle, whole.layout.vitals))


def actions(viewer: Viewer, character: str) -> SheetView:
    whole = game_sheet(viewer, character)
    return replace(whole, layout=SheetLayout("", (), whole.layout.actions))


def features(viewer: Viewer, character: str) -> SheetPart:
    whole = game_sheet(viewer, character)
    return SheetPart(character, whole.name, whole.mine, whole.layout.details)


def board_beside(viewer: Viewer, character: str) -> Board | None:
    def prompts() -> frozenset[str]:
        vitals = game_sheet(viewer, character).layout.vitals
        return frozenset(widget.id for widget in vitals if isinstance(widget, Prompt))

    asked = inputs.keep_for(viewer, (Prompt, character), sheet_inputs(character), prompts, size_of)
    return board(viewer, asked)


def sheet_inputs(character: str) -> tuple[inputs.Input, ...]:
    """Of `game_sheet`."""
    offer = partial(starting_gear_offer, character=character)
    return inputs.character(character), inputs.scene, offer


@once_per_viewer
def game_sheet(viewer: Viewer, character: str) -> SheetView:
    """Without the cards and belongings, which are alike in every game."""
    creature = readable_creature(viewer, character)
    seat = viewer.state.seats[creature.id]
    layout = viewer.game.layout(viewer.table, creature)
    if offer := starting_gear_offer(viewer, creature.id):
        layout = replace(layout, vitals=(offer, *layout.vitals))
    lost = not creature.in_play and seat.member_id == viewer.member.id
    return SheetView(
        id=creature.id,
        name=creature.name,
        status=creature.status.value,
        player=_player(viewer, seat),
        mine=viewer.runs(creature.id),
        rename=belongings.rename_form(seat.character),
        layout=layout,
        cards=(),
        belongings=(),
        bereft=lost and not (viewer.solo or any(c.in_play for c in own_characters(viewer))),
    )


def belongings_of(viewer: Viewer, character: str) -> SheetPart:
    creature = readable_creature(viewer, character)
    seat = viewer.state.seats[creature.id]
    row, mine = seat.character, viewer.runs(creature.id)
    parts: list[Widget] = [
        belongings.purse(row),
        *filter(None, [treasure_rows(viewer, creature)]),
        Text("Gear", creature.gear.text, form=text_form(creature.id, creature.gear)),
        belongings.goals(row, viewer.state.goals.get(row.id, ())),
    ]
    owner = owns(viewer, creature.id)
    if owner:
        parts.append(belongings.notes(row))
    if mine:
        parts.append(Buttons("Who plays it", _seat_controls(viewer, seat, owner=owner)))
    return SheetPart(creature.id, creature.name, mine, tuple(parts), owner and not creature.foe)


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
        player=_player(viewer, viewer.state.seats[creature.id]),
        mine=viewer.runs(creature.id),
        hidden=creature.hidden,
        tile=viewer.game.tile(viewer.table, creature),
    )


def _player(viewer: Viewer, seat: Seat) -> str:
    if viewer.solo:
        return ""
    names = {member.id: member.name for member in viewer.members}
    player, borrower = names.get(seat.member_id or "", ""), names.get(seat.lent_to_id or "")
    return f"{player or 'Referee'}, lent to {borrower}" if borrower else player


def _seat_controls(viewer: Viewer, seat: Seat, *, owner: bool) -> tuple[Control, ...]:
    character = seat.character
    others = [] if character.foe else [m for m in viewer.members if m.id != seat.member_id]

    def to_whom(label: str, command: str, title: str) -> Form:
        taps = (tap(m.name, command, character=character.id, member=m.id) for m in others)
        return Form(label, (), tuple(taps), title=title)

    controls: list[Control] = []
    if seat.lent_to_id:
        controls.append(tap("End the loan", "lend_character", character=character.id))
    elif others:
        controls.append(to_whom("Lend", "lend_character", f"Lend {character.name} to"))
    if others and viewer.referee:
        controls.append(to_whom("Change player", "assign_character", f"Give {character.name} to"))
    if owner:
        remove = tap(f"Remove {character.name}", "remove_character", character=character.id)
        hint = "The sheet leaves the table. Undo, in the log, brings it back."
        controls.append(Form("Remove", (), (remove,), title="Remove this character?", hint=hint))
    return tuple(controls)
