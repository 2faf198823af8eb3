"""The forms that correct a sheet, and the controls for leaving play."""

from collections.abc import Iterator

from rules.controls import Choice, Control, Form, Input, primary, tap, version_input
from rules.games.kiwf.effects import DEFENSES
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Roster
from rules.games.kiwf.library import CLASSES, RACES
from rules.games.kiwf.moves.corrections import NONE, particulars, traits_text
from rules.games.kiwf.moves.foes import stats_text
from rules.games.kiwf.state import Origin, Stats
from rules.games.kiwf.traits import MAX_MARKS, MAX_PIPS
from rules.games.kiwf.views.inputs import by_name, shown_traits
from rules.inputs import number
from rules.view_model import replace


def _traits_form(roster: Roster, fighter: Fighter) -> Form:
    who, traits = fighter.id, shown_traits(fighter)
    inputs = (
        *(number(f"traits.{t.key}", t.name, t.pips, 1, MAX_PIPS) for t in traits),
        *(
            number(f"marks.{t.key}", f"Six marks on {t.name}", t.marks, 0, MAX_MARKS, folded=True)
            for t in traits
        ),
        version_input(traits_text(fighter.sheet)),
    )
    taps = [primary(tap("Save", "correct_traits", character=who))]
    taps += (
        replace(
            tap(f"{t.name} +1", "raise_trait", character=who, trait=t.key), group="Raise for good"
        )
        for t in traits
    )
    if roster.referee:
        taps += (
            replace(
                tap(f"Remove {t.name}", "remove_trait", character=who, trait=t.key),
                group="Extra traits",
            )
            for t in traits
            if t.extra and t.key not in fighter.trait_list.main
        )
    return Form("Traits", inputs, tuple(taps), title="Correct traits")


def _origin(name: str, label: str, held: Origin | None, shelf: tuple[Choice, ...]) -> Input:
    if held and all(choice.value != held.id for choice in shelf):
        shelf = (Choice(held.id, held.name), *shelf)
    return Input(name, label, "one", held.id if held else NONE, (Choice(NONE, "None"), *shelf))


def _particulars_form(roster: Roster, fighter: Fighter) -> Form:
    sheet, table = fighter.sheet, roster.table
    keys = dict.fromkeys(fighter.key_for(name) for name in fighter.trait_list.initiative)
    quick = (Choice(NONE, "Whichever is best"), *(Choice(k, fighter.trait(k).name) for k in keys))
    chosen = sheet.initiative_trait if sheet.initiative_trait in keys else NONE
    origins = (
        number("level", "Level", sheet.level, 1, 99),
        _origin("race", "Race", sheet.race, by_name(table.shelf(RACES))),
        _origin("character_class", "Class", sheet.character_class, by_name(table.shelf(CLASSES))),
    )
    inputs = (
        *(() if sheet.stats else origins),
        number("speed", "Base speed", sheet.speed, 0, 999),
        Input("initiative_trait", "Roll initiative on", "one", chosen, quick),
        Input("keywords", "Own keywords", value=", ".join(sheet.keywords), folded=True),
        version_input(*particulars(sheet)),
    )
    save = primary(tap("Save", "correct_character", character=fighter.id))
    return Form(
        "Speed and keywords" if sheet.stats else "Level, race, class, speed", inputs, (save,)
    )


def _stats_form(fighter: Fighter, stats: Stats) -> Form:
    inputs = (
        number("hit_dice", "Maximum hit dice", stats.hit_dice, 1, 40),
        *(number(d, f"Flat {d.title()}", getattr(stats, d), 0, 99) for d in DEFENSES),
        version_input(stats_text(stats)),
    )
    save = primary(tap("Save", "correct_foe", character=fighter.id))
    return Form("Hit dice and defenses", inputs, (save,), hint="An empty defense is worked out.")


def correction_controls(roster: Roster, fighter: Fighter) -> Iterator[Control]:
    if fighter.traits:
        yield _traits_form(roster, fighter)
    yield _particulars_form(roster, fighter)
    if fighter.sheet.stats:
        yield _stats_form(fighter, fighter.sheet.stats)


def leaving_controls(fighter: Fighter) -> Iterator[Control]:
    who = fighter.id
    if fighter.foe:
        yield (
            tap("Reveal", "reveal_foe", character=who)
            if fighter.hidden
            else tap("Hide from the players", "hide_foe", character=who)
        )
        yield tap("Take off the table", "remove_foe", character=who)
    elif fighter.in_play:
        taps = [tap(f"{fighter.name} has died", "declare_dead", character=who)]
        if fighter.faces is None:
            taps.insert(0, tap(f"{fighter.name} retires", "retire", character=who))
        yield Form("Retire or die", (), tuple(taps), hint="The sheet is kept, and can come back.")
