"""A sheet: whole for the API, and in the parts that its page shows.

Each panel is given only its own part, so that it is drawn again only when that changes.
"""

from dataclasses import dataclass, replace
from functools import partial

from campaigns.cards.selectors.cards import cards_held_by
from campaigns.engine.selectors import inputs
from campaigns.engine.selectors.characters import own_characters, readable_creature
from campaigns.engine.selectors.portraits import portrait_of
from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.gear.selectors import text_form
from campaigns.models import Seat
from campaigns.play.selectors.characters import owns, player_of
from campaigns.play.selectors.glossary import term_pattern
from campaigns.play.selectors.scene import board
from campaigns.treasure.selectors.settings import starting_gear_offer, treasure_rows
from rules.cache import size_of
from rules.controls import Control, Form, tap
from rules.widgets import Board, Buttons, Prompt, Rows, SheetLayout, Text, Widget
from sheets import belongings
from sheets.cards import CardView
from sheets.portraits import PortraitView

# With more rows than this, each takes one line until it is tapped.
_ROWS_IN_FULL = 6


@dataclass(frozen=True)
class SheetView:
    id: str
    name: str
    status: str
    portrait: PortraitView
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
class Vitals:
    sheet: SheetView
    terms: str
    # The ids and names of the viewer's other characters.
    others: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Actions:
    controls: tuple[Control, ...]
    terms: str
    bereft: bool


@dataclass(frozen=True)
class SheetPart:
    mine: bool
    widgets: tuple[Widget, ...]
    terms: str = ""


@dataclass(frozen=True)
class Upkeep:
    """What is seldom needed, and so is folded away at the foot of the sheet."""

    id: str
    name: str
    part: SheetPart
    # It is a character, and the viewer is its own player or a referee.
    exportable: bool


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
        portrait=portrait_of(viewer, creature),
        player=player_of(viewer, seat),
        mine=viewer.runs(creature.id),
        rename=belongings.rename_form(seat.character),
        layout=layout,
        cards=(),
        belongings=(),
        bereft=lost and not (viewer.solo or any(c.in_play for c in own_characters(viewer))),
    )


def whole_sheet(viewer: Viewer, character: str) -> SheetView:
    gear = readable_creature(viewer, character).gear
    parts = (
        *purse(viewer, character).widgets,
        Text("Gear", gear.text, form=text_form(character, gear)),
        *goals_and_notes(viewer, character).widgets,
        *_who_plays_it(viewer, character),
    )
    cards = cards_held_by(viewer, character)
    return replace(game_sheet(viewer, character), cards=cards, belongings=parts)


def vitals(viewer: Viewer, character: str) -> Vitals:
    whole = game_sheet(viewer, character)
    own = own_characters(viewer) if character in viewer.plays else ()
    return Vitals(
        replace(whole, layout=SheetLayout(whole.layout.subtitle, whole.layout.vitals)),
        term_pattern(viewer),
        tuple((one.id, one.name) for one in own if one.in_play and one.id != character),
    )


def actions(viewer: Viewer, character: str) -> Actions:
    whole = game_sheet(viewer, character)
    return Actions(whole.layout.actions if whole.mine else (), term_pattern(viewer), whole.bereft)


def features(viewer: Viewer, character: str) -> SheetPart:
    whole = game_sheet(viewer, character)
    rest = [one for one in whole.layout.details if not (_is_carried(one) or _is_folded(one))]
    if sum(len(one.rows) for one in rest if isinstance(one, Rows)) > _ROWS_IN_FULL:
        rest = [_in_brief(one) if isinstance(one, Rows) else one for one in rest]
    return SheetPart(whole.mine, tuple(rest), term_pattern(viewer))


def arms(viewer: Viewer, character: str) -> SheetPart:
    whole = game_sheet(viewer, character)
    carried = tuple(filter(_is_carried, whole.layout.details))
    return SheetPart(whole.mine, carried, term_pattern(viewer))


def upkeep(viewer: Viewer, character: str) -> Upkeep:
    whole = game_sheet(viewer, character)
    folded = (*filter(_is_folded, whole.layout.details), *_who_plays_it(viewer, character))
    exportable = owns(viewer, character) and not viewer.table.creatures[character].foe
    return Upkeep(character, whole.name, SheetPart(whole.mine, folded), exportable)


def _is_carried(widget: Widget) -> bool:
    return isinstance(widget, Rows) and widget.carried


def _is_folded(widget: Widget) -> bool:
    return isinstance(widget, Buttons) and widget.folded


def _in_brief(rows: Rows) -> Rows:
    return replace(rows, rows=tuple(replace(row, brief=True) for row in rows.rows))


def purse(viewer: Viewer, character: str) -> SheetPart:
    creature = readable_creature(viewer, character)
    gold = belongings.purse(viewer.state.seats[character].character)
    return SheetPart(viewer.runs(character), (gold, *treasure_rows(viewer, creature)))


def goals_and_notes(viewer: Viewer, character: str | None) -> SheetPart:
    if character is None:
        return SheetPart(False, ())
    row = viewer.state.seats[readable_creature(viewer, character).id].character
    goals = belongings.goals(row, viewer.state.goals.get(character, ()))
    notes = (belongings.notes(row),) if owns(viewer, character) else ()
    return SheetPart(viewer.runs(character), (goals, *notes))


def board_beside(viewer: Viewer, character: str) -> Board | None:
    """The board without what the sheet itself is asking."""

    def prompts() -> frozenset[str]:
        vitals = game_sheet(viewer, character).layout.vitals
        return frozenset(widget.id for widget in vitals if isinstance(widget, Prompt))

    if (found := board(viewer)) is None:
        return None
    asked = inputs.keep_for(viewer, (Prompt, character), sheet_inputs(character), prompts, size_of)
    rest = tuple(w for w in found.widgets if not (isinstance(w, Prompt) and w.id in asked))
    if found.widgets and not (rest or found.controls or found.status):
        return None
    turn = () if "turn" in asked and not viewer.referee else found.turn
    return replace(found, widgets=rest, turn=turn, groups=(), for_picked=())


def _who_plays_it(viewer: Viewer, character: str) -> tuple[Buttons, ...]:
    if not viewer.runs(character):
        return ()
    controls = _seat_controls(viewer, viewer.state.seats[character], owner=owns(viewer, character))
    return (Buttons("Who plays it", controls),)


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
