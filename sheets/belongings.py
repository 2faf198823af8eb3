"""The parts of a sheet that every game has: its name, gold, goals and notes."""

from collections.abc import Iterable

from rules.controls import Form, Input, primary, tap, version_input
from rules.widgets import Number, Row, Rows, Strip, Text
from sheets.models import Character, Goal


def rename_form(character: Character) -> Form:
    return Form(
        "Rename",
        (Input("name", "Name", value=character.name, required=True), version_input(character.name)),
        (primary(tap("Save", "rename_character", character=character.id)),),
    )


def purse(character: Character) -> Strip:
    form = Form(
        "Gold",
        (Input("amount", "How much", "number", low=1, required=True),),
        (
            primary(tap("Gain", "add_gold", character=character.id)),
            tap("Spend", "spend_gold", character=character.id),
        ),
    )
    return Strip("Purse", (Number("Gold", f"{character.gold:,}", control=form),))


def notes(character: Character) -> Text:
    form = Form(
        "Notes",
        (Input("text", "Notes", "lines", character.notes), version_input(character.notes)),
        (primary(tap("Save", "write_notes", character=character.id)),),
    )
    return Text("Notes", character.notes, "Only you and the referee can read these.", form)


def goals(character: Character, held: Iterable[Goal]) -> Rows:
    add = Form(
        "Add a goal",
        (Input("text", f"What does {character.name} want?", required=True),),
        (primary(tap("Add", "add_goal", character=character.id)),),
    )
    return Rows("Goals", tuple(map(_goal_row, held)), "No goals yet.", (add,))


def _goal_row(goal: Goal) -> Row:
    ids = {"character": goal.character_id, "goal": goal.id}
    edit = Form(
        "Change",
        (Input("text", "Goal", value=goal.text, required=True), version_input(goal.text)),
        (primary(tap("Save", "edit_goal", **ids)), tap("Give it up", "drop_goal", **ids)),
        title="Change this goal",
    )
    mark = tap("Reopen" if goal.met else "Met", "mark_goal", met=not goal.met, **ids)
    tags = ("Met",) if goal.met else ()
    return Row(goal.id, goal.text, tags=tags, controls=(mark, edit), done=goal.met)
