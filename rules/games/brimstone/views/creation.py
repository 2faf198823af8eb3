"""The ways to make a character, quickest first."""

from dataclasses import replace

from rules.controls import Control, Form, Input, primary, tap
from rules.games.brimstone.content import ATTRIBUTES
from rules.games.brimstone.library import CALLINGS, SPELLS, WEAPONS
from rules.games.brimstone.state import GameTable
from rules.games.brimstone.views.inputs import any_of, by_key
from rules.inputs import number, one_of
from rules.words import listed, signed

_NAME = Input("name", "Name", hint="Left empty, one is picked for you.")


def _guided(table: GameTable) -> Form:
    options = table.options
    scores = [(str(score), signed(score)) for score in dict.fromkeys(options.spread)]
    weapons = ((key, f"{weapon.name} {weapon.die}") for key, weapon in table.shelf(WEAPONS).items())
    fields = (
        _NAME,
        *(
            one_of(f"attributes.{name}", name.title(), scores, str(score))
            for name, score in zip(ATTRIBUTES, options.spread, strict=True)
        ),
        number("armor", "Armor score", 0, 0, 20),
        *any_of("weapons", f"Weapons, each with its skill at {options.skill_die}", weapons),
        Input("skills", "Other skills", hint="With commas between: Climbing, Haggling."),
        *any_of("spells", "Spells", by_key(table.shelf(SPELLS))),
        Input("description", "Who are they?", "lines"),
    )
    hint = (
        f"Share {listed(map(signed, options.spread))} among the attributes. "
        f"Vigour is {options.starting_vigour} + Fortitude. Agree the rest with your referee."
    )
    make = primary(tap("Join the party", "create_character"))
    return Form(
        "Choose everything", fields, (make,), hint=hint, gloss="Attributes, weapons and spells."
    )


def creation(table: GameTable) -> tuple[Control, ...]:
    instant = replace(
        tap("Roll a character", "create_character"), hint="Ready to play in one tap.", primary=True
    )
    callings = tuple(
        replace(tap(calling.name, "create_character", calling=key), hint=calling.text)
        for key, calling in table.shelf(CALLINGS).items()
    )
    picked = (
        (Form("Pick a calling", (_NAME,), callings, gloss="Your trade and name."),)
        if callings
        else ()
    )
    return instant, *picked, _guided(table)
