"""The treasure settings as Settings lists them, and a sheet's part on treasure."""

from typing import Any

from campaigns.cards.selectors.places import deck_choices, older_cards_hint
from campaigns.engine.viewer import Viewer
from campaigns.treasure.selectors.controls import pass_gold_form
from campaigns.treasure.selectors.encumbrance import (
    encumbrance_form,
    encumbrance_rule,
    load_rows,
    rule_in_words,
)
from campaigns.treasure.settings import (
    StartingKit,
    is_offered_kit,
    kit_cards,
    kit_parts,
    settings_of,
)
from rules.controls import Choice, Form, Input, primary, tap, version_input
from rules.table import Creature
from rules.widgets import Buttons, Prompt, Row, Rows, Widget
from rules.words import listed


def settings_rows(viewer: Viewer) -> Rows | None:
    """A player is told only of what is in force."""
    settings, referee = settings_of(viewer.state), viewer.referee
    rows = []
    if (parts := kit_parts(viewer.state, settings.outfit)) or referee:
        text = f"{listed(parts)}." if parts else "Nothing beyond what the game gives."
        controls = (_starting_gear_form(viewer, settings.outfit),) if referee else ()
        rows.append(Row("outfit", "Starting gold and gear", text, controls=controls))
    if (settings.carrying and settings.carrying.on) or referee:
        rule = encumbrance_rule(viewer)
        controls = (encumbrance_form(viewer, rule),) if referee else ()
        text = rule_in_words(rule)
        rows.append(Row("load", "Encumbrance and hirelings", text, controls=controls))
    return Rows("Starting gear and loads", tuple(rows)) if rows else None


def _starting_gear_form(viewer: Viewer, kit: StartingKit) -> Form:
    chosen = tuple(Choice(card.id, card.name) for card in kit_cards(viewer.state, kit))
    choices = tuple(dict.fromkeys((*chosen, *deck_choices(viewer))))
    older = older_cards_hint(viewer, "make a copy")
    cards = Input("cards", "A copy of each", "many", "", choices, kit.cards, hint=older)
    inputs = (
        Input("gold", "Gold", value=kit.gold, hint="A number, or dice such as 3d6*10."),
        Input("gear", "Gear", "lines", kit.gear),
        *([cards] if choices else []),
        Input("everyone", "Offer it to the present party too", "tick"),
        version_input(*kit_parts(viewer.state, kit)),
    )
    save = primary(tap("Save", "set_starting_gear"))
    hint = "Each new character is offered this once, on their sheet."
    return Form("Change", inputs, (save,), title="Starting gold and gear", hint=hint)


def starting_gear_offer(viewer: Viewer, character: str) -> Prompt | None:
    if not (viewer.runs(character) and is_offered_kit(viewer.state, character)):
        return None
    text = listed(kit_parts(viewer.state, settings_of(viewer.state).outfit))
    if len(text) > 120:
        text = f"{text[:110].rsplit(' ', 1)[0].rstrip(',')} and more"
    controls = (
        primary(tap("Take it", "take_starting_gear", character=character)),
        tap("Go without", "take_starting_gear", character=character, take=False),
    )
    return Prompt("starting-gear", f"From the referee, to start with: {text}.", controls, "good")


def treasure_rows(viewer: Viewer, creature: Creature[Any]) -> tuple[Widget, ...]:
    """For whoever runs a character: the way to pass gold, and their load and hirelings."""
    if creature.foe or not viewer.runs(creature.id):
        return ()
    passing = () if viewer.solo else (pass_gold_form(viewer, creature.id),)
    return Buttons("Treasure", passing), Rows("Load", tuple(load_rows(viewer, creature)))
