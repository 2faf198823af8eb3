"""A character's gear, which whoever may read their sheet may read."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.engine.packs import gear_id
from campaigns.engine.selectors.characters import readable_creature
from campaigns.engine.viewer import Viewer
from campaigns.gear.hooks import GEAR_TAPS
from rules.controls import Control, Form, Input, primary, tap, version_input
from rules.gear.inventory import Inventory
from rules.gear.lines import line_of
from rules.gear.quantities import PORTIONS
from rules.gear.rows import MAX_COUNT, Gear, figure, is_plural
from rules.inputs import number
from rules.words import counted

# Each row has two forms. Any further rows are listed as text.
MAX_LISTED = 100


@dataclass(frozen=True)
class GearView:
    id: str
    name: str
    # Empty for the one of a thing that needs no counting.
    count: str
    # Its weight, worth and note.
    about: str
    edit: Form | None = None
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class GearList:
    character: str
    mine: bool
    rows: tuple[GearView, ...]
    unlisted: str
    as_text: Form | None


@dataclass(frozen=True)
class GearFacts:
    id: str
    name: str
    count: int
    weight: float
    gold: float
    note: str


def gear_facts(viewer: Viewer, character: str) -> list[GearFacts]:
    return [
        GearFacts(gear_id(character, row.id), row.name, row.count, row.weight, row.gold, row.note)
        for row in readable_creature(viewer, character).gear.rows
    ]


def gear_list(viewer: Viewer, character: str) -> GearList:
    gear, mine = readable_creature(viewer, character).gear, viewer.runs(character)
    rows = (
        _with_controls(viewer, character, row) if mine else gear_view(character, row)
        for row in gear.rows[:MAX_LISTED]
    )
    unlisted = "\n".join(map(line_of, gear.rows[MAX_LISTED:]))
    as_text = text_form(character, gear) if mine and gear else None
    return GearList(character, mine, tuple(rows), unlisted, as_text)


def gear_view(pack: str, row: Gear) -> GearView:
    count = f"×{row.count:,}" if row.count > 1 or is_plural(row.name) else ""
    portion, _, note = row.note.partition(", ")
    if portion in PORTIONS:
        count = counted(row.count, portion.removesuffix("s"))
    else:
        note = row.note
    each = " each" * (row.count > 1)
    about = (
        f"{figure(row.load)} lb" if row.weight else "",
        f"{figure(row.gold)} gold{each}" if row.gold >= 1 else "",
        note,
    )
    name = row.name[0].upper() + row.name[1:] if row.name.islower() else row.name
    return GearView(gear_id(pack, row.id), name, count, " · ".join(filter(None, about)))


def text_form(character: str, gear: Inventory) -> Form:
    text = gear.text
    return Form(
        "Edit as a list",
        (Input("text", "Gear", "lines", text, hint="One thing to a line."), version_input(text)),
        (primary(tap("Save", "write_gear", character=character)),),
    )


def how_many(row: Gear) -> tuple[Input, ...]:
    """The field for a form that moves some of a row, where there are several."""
    label = f"How many of the {row.count:,}"
    return (number("count", label, 1, 1, row.count),) if row.count > 1 else ()


def _with_controls(viewer: Viewer, character: str, row: Gear) -> GearView:
    view = gear_view(character, row)
    # On a sword or a spellbook, "Use" would not warn that the thing is then gone.
    use = tap("Use" if view.count else "Use up", "use_gear", gear=view.id)
    controls = (use, _give_form(viewer, character, row, view))
    return replace(view, edit=_edit_form(row, view), controls=controls)


def _give_form(viewer: Viewer, character: str, row: Gear, view: GearView) -> Form:
    friends = (one for one in viewer.table.party if one.id != character)
    gifts = (tap(one.name, "give_gear", gear=view.id, to=one.id) for one in friends)
    others = [button for taps in GEAR_TAPS for button in taps(viewer, character, row)]
    others += [tap("Use up", "use_gear", gear=view.id)] if row.count > 1 else []
    others.append(tap("Drop", "drop_gear", gear=view.id))
    taps = (*(replace(t, group="To") for t in gifts), *(replace(t, group="Or") for t in others))
    return Form("Give", how_many(row), taps, title=f"Give, stash or drop: {view.name}")


def _edit_form(row: Gear, view: GearView) -> Form:
    inputs: Iterable[Input] = (
        Input("name", "Name", value=row.name, required=True),
        number("count", "How many", row.count, 1, MAX_COUNT),
        Input("weight", "Pounds that each weighs", value=_typed(row.weight)),
        Input("note", "Note", value=row.note),
        Input("gold", "Gold that each is worth", value=_typed(row.gold), folded=True),
        version_input(line_of(row)),
    )
    save = primary(tap("Save", "edit_gear", gear=view.id))
    drop = tap("Drop all" if row.count > 1 else "Drop", "drop_gear", gear=view.id, count=row.count)
    return Form("Change", tuple(inputs), (save, drop), title=view.name)


def _typed(measure: float) -> str:
    return f"{measure:.12g}" if measure else ""
