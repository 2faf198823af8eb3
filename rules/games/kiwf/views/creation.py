"""The three ways to make a character, and the prompts that lead through one step by step."""

from collections.abc import Mapping

from rules.controls import Choice, Control, Form, Input, primary, tap
from rules.games.kiwf.engine import progression
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.library import ABILITIES, ARMOR, CLASSES, RACES, WEAPONS
from rules.games.kiwf.origins import CharacterClass, Race
from rules.games.kiwf.state import KiwfTable
from rules.games.kiwf.traits import MAX_MARKS, key_of, trait_list
from rules.games.kiwf.views.inputs import by_name, labels_of
from rules.inputs import number
from rules.view_model import replace
from rules.widgets import Prompt
from rules.words import listed

_NAME = Input("name", "Name", required=True)
_NONE = Choice("", "None")


def creation(table: KiwfTable) -> tuple[Control, ...]:
    listing = trait_list(table.options)
    traits = {**listing.main, **listing.extra}
    of_classes: dict[str, list[CharacterClass]] = {}
    for one in table.shelf(CLASSES).values():
        if one.trait and key_of(one.trait) not in traits:
            of_classes.setdefault(key_of(one.trait), []).append(one)
    paper = (
        _NAME,
        *(number(f"traits.{key}", name, None, 1, 6) for key, name in traits.items()),
        number("level", "Level", 1, 1, 99),
        Input("race", "Race", "one", "", (_NONE, *by_name(table.shelf(RACES)))),
        Input("character_class", "Class", "one", "", (_NONE, *by_name(table.shelf(CLASSES)))),
        *(
            number(f"traits.{key}", some[0].trait, None, 1, 6, _only_for(some))
            for key, some in of_classes.items()
        ),
        number("gold", "Gold", None, 0, 1_000_000_000),
        Input("gear", "Gear", "lines"),
        Input("kit", "Add the class’s starting kit", "tick", folded=True),
        number("speed", "Base speed", None, 0, 999, "Empty for the race’s.", folded=True),
        *(
            number(f"marks.{key}", f"Six marks on {name}", None, 0, MAX_MARKS, folded=True)
            for key, name in (traits | {k: some[0].trait for k, some in of_classes.items()}).items()
        ),
    )
    return (
        replace(
            primary(tap("Roll a character", "roll_character")), hint="Ready to play in one tap."
        ),
        Form(
            "Step by step",
            (_NAME,),
            (primary(tap("Begin", "begin_character")),),
            gloss="Roll your traits, then choose a race and a class.",
        ),
        Form(
            "Type one in from paper",
            paper,
            (primary(tap("Make the character", "create_character")),),
            hint="A 6 becomes five pips and a six mark. A trait left empty is rolled.",
            gloss="For a character that you already have.",
        ),
    )


def _only_for(classes: list[CharacterClass]) -> str:
    return f"Only for the class {listed((one.name for one in classes), 'or')}."


def _summary(table: KiwfTable, origin: Race | CharacterClass) -> str:
    """What it is like, and what choosing it brings."""
    shelf = table.shelf(ABILITIES)
    gifts = [f"speed {origin.speed}"] if isinstance(origin, Race) else []
    gifts += (shelf[i].name for i in origin.first if i in shelf)
    flavour = origin.text.partition("\n")[0][:120]
    return f"{flavour} Gives {listed(gifts)}.".strip() if gifts else flavour


def creation_prompt(fighter: Fighter) -> Prompt | None:
    table, who = fighter.table, fighter.id
    if unrolled := progression.unrolled_traits(fighter):
        typed = Form(
            "Type them in",
            tuple(number(f"traits.{key}", name, None, 1, 6) for key, name in unrolled.items()),
            (primary(tap("Save", "roll_traits", character=who)),),
            hint="A trait left empty is rolled.",
        )
        roll = primary(tap("Roll", "roll_traits", character=who))
        return Prompt(
            "traits",
            f"Roll a die for {'each of ' * (len(unrolled) > 1)}{listed(unrolled.values())}.",
            (roll, typed),
        )
    if not fighter.sheet.steps:
        return None
    step = fighter.sheet.steps[0]
    if step == "kit":
        chosen = progression.class_of(fighter)
        weapons, armor = table.shelf(WEAPONS), table.shelf(ARMOR)
        things = [weapons[i].name for i in chosen.weapons if i in weapons] if chosen else []
        things += [armor[i].name for i in chosen.armor if i in armor] if chosen else []
        take = primary(tap("Take the kit", "take_kit", character=who))
        leave = tap("Go without", "take_kit", character=who, take=False)
        text = f"Last, the starting kit: {listed((*things, 'gear', 'a roll for gold'))}."
        return Prompt("kit", text, (take, leave))
    shelf: Mapping[str, Race | CharacterClass] = table.shelf(RACES)
    if step == "class":
        shelf = table.shelf(CLASSES)
    command, argument = f"choose_{step}", "race" if step == "race" else "character_class"
    taps = (
        replace(tap(label, command, character=who, **{argument: i}), hint=_summary(table, origin))
        for label, i, origin in labels_of(shelf)
    )
    return Prompt(step, f"Choose a {step}.", (*taps, tap(f"No {step}", command, character=who)))
