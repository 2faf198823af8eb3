"""The referee's forms on the board."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from rules.controls import Control, Form, Input, Tap, primary, tap, version_input
from rules.games.kiwf.bestiary import Group
from rules.games.kiwf.engine.checks import subjects
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import ReadOnlyRoster, Roster
from rules.games.kiwf.library import FIGHTS, MONSTERS
from rules.games.kiwf.moves.group_attacks import targets_for_foes
from rules.games.kiwf.state import KiwfTable
from rules.games.kiwf.traits import MAX_PIPS, key_of, trait_list
from rules.games.kiwf.views.details import condition_form
from rules.games.kiwf.views.inputs import (
    distinct,
    extra_dice,
    labelled,
    labels_of,
    name_choices,
    shown_traits,
)
from rules.games.kiwf.views.trays import plain_damage_form
from rules.inputs import choices, number, one_of
from rules.several import form_for_several
from rules.words import counted, listed

_EVERYONE = "With nobody ticked, it is everyone."
_HIDDEN = Input("hidden", "Hidden from the players", "tick")


def _trait_names(roster: Roster, fighters: list[Fighter]) -> dict[str, str]:
    names = dict(trait_list(roster.options).main)
    return names | {t.key: t.name for f in fighters for t in shown_traits(f) if t.extra}


def prepared_taps(roster: Roster) -> tuple[Tap, ...]:
    return tuple(
        replace(
            tap(label, "start_fight", fight=i),
            hint=counted(fight.foes, "foe"),
            group="A prepared fight",
        )
        for label, i, fight in labels_of(roster.table.shelf(FIGHTS))
    )


def start_form(roster: Roster) -> Form:
    here = name_choices(roster.able_to_fight())
    only = Input("characters", "Only these", "many", "", here, hint=_EVERYONE, folded=True)
    roll, prepared = tap("Roll hit dice", "start_fight"), prepared_taps(roster)
    if any(fighter.foe for fighter in roster.in_play()) or not prepared:
        taps = (replace(roll, hint="for everyone on the table", primary=True), *prepared)
    else:
        taps = (*prepared, replace(roll, hint="then use Add foes", group="Or one of your own"))
    return Form("Start a fight", (only,) if here else (), taps, primary=bool(roster.table.party))


def reserve_taps(roster: Roster) -> list[tuple[Group, Tap]]:
    monsters = roster.table.shelf(MONSTERS)
    groups = [group for group in roster.scene.reserves if group.monster in monsters]
    labels = distinct(
        f"{g.count} × {monsters[g.monster].name}{', hidden' * g.hidden}" for g in groups
    )
    return [
        (group, tap(label, "bring_reinforcements", **asdict(group)))
        for group, label in zip(groups, labels, strict=True)
    ]


def foes_forms(roster: Roster) -> Iterator[Form]:
    monsters = sorted(roster.table.shelf(MONSTERS).items(), key=lambda m: (m[1].level, m[1].name))
    if monsters:
        picks = (
            (i, f"{m.name} (level {m.level}{', trap' * m.trap}, usually {m.appearing})")
            for i, m in monsters
        )
        inputs = (
            one_of("monster", "Monster", picks),
            number("count", "How many", None, 1, 20, "Empty for the usual number."),
            _HIDDEN,
        )
        yield Form("Add foes", inputs, (primary(tap("Add them", "add_foes")),))
    reserves = (
        replace(bring, hint=f"due in round {group.arrives}", group="Reinforcements")
        for group, bring in reserve_taps(roster)
    )
    if prepared := (*reserves, *(prepared_taps(roster) if roster.fight_is_on else ())):
        yield Form("Bring in prepared foes", (), prepared, folded=True)
    yield Form(
        "Improvise a foe",
        (
            Input("name", "Name", required=True),
            number("count", "How many", 1, 1, 20),
            number("hit_dice", "Hit dice", 2, 1, 40),
            number("traits", "Every trait", 3, 1, 5),
            Input("note", "A note for yourself", hint="Flees at 2 HD"),
            _HIDDEN,
            number("defense", "Flat defense", None, 0, 99, "Empty to work it out.", folded=True),
            number("damage_dice", "Damage dice", 1, 1, 12, folded=True),
            number("armor_dice", "Armor dice", 0, 0, 20, folded=True),
            number("armor_pips", "Armor pips", 1, 1, 6, folded=True),
            Input("keywords", "Keywords", hint="undead, beast…", folded=True),
            Input("trap", "A trap", "tick", folded=True),
        ),
        (primary(tap("Add it", "improvise_foes")),),
        gloss="One that is not in the bestiary. A name is enough.",
        folded=bool(monsters),
    )


def _subject(fighters: list[Fighter]) -> Input:
    topics = sorted({topic for fighter in fighters for topic in subjects(fighter)})
    hint = f"Abilities add a die for {listed(topics)}." if topics else ""
    return Input("subject", "What it is about", hint=hint)


def call_form(roster: Roster) -> Form:
    party = roster.party()
    inputs = (
        Input("characters", "Who", "many", "", name_choices(party), hint=_EVERYONE),
        _subject(party),
        Input("armor", "Armor gets in the way", "tick"),
        extra_dice(folded=True),
        number("needed", "Passes needed", 1, 1, 20, "More makes it extended.", folded=True),
        number("failures_allowed", "Failures that end it", 1, 1, 20, folded=True),
        number("retry_minutes", "Minutes before another try", None, 0, 1_000_000, folded=True),
        Input("barred", "Who may not try", "many", "", name_choices(party), folded=True),
    )
    taps = (
        replace(tap(name, "call_check", trait=key), group="Ask for")
        for key, name in _trait_names(roster, party).items()
    )
    return Form("Call for a check", inputs, tuple(taps))


def call_for(table: KiwfTable, name: str) -> Tap | None:
    roster = ReadOnlyRoster(table)
    traits = _trait_names(roster, roster.party())
    key = next((k for k, called in traits.items() if key_of(name) in (k, key_of(called))), None)
    return tap("Everyone", "call_check", trait=key) if key else None


def contest_form(roster: Roster) -> Form:
    rivals = roster.able_to_fight()
    traits, sides = _trait_names(roster, rivals), [(rival.id, rival.name) for rival in rivals]
    both = () if rivals[2:] else tuple(rival.id for rival in rivals)
    secret = "Every side is rolled at once, and only you see it. A hidden foe makes it so."
    inputs = (
        Input("characters", "Between", "many", "", choices(sides), both),
        Input("stranger", "And someone with no sheet", hint="A name is enough: the gate guard."),
        number("stranger_pips", "Their trait", 3, 1, MAX_PIPS),
        Input("secret", "In secret", "tick", hint=secret),
        replace(_subject(roster.party()), folded=True),
        Input("armor", "Armor gets in the way", "tick", folded=True),
        one_of("challenger", "One side that differs", (("", "None"), *sides), folded=True),
        one_of("challenger_trait", "Its trait", (("", "The same"), *traits.items()), folded=True),
        extra_dice("challenger_dice", "Its extra dice", folded=True),
    )
    taps = (
        replace(tap(name, "call_contest", trait=key), group="Tap the trait that they roll")
        for key, name in traits.items()
    )
    gloss = "Two or more roll a trait against each other, in the open or in secret."
    return Form("Call a contest", inputs, tuple(taps), gloss=gloss, folded=True)


def _victims(roster: Roster, **trap: str) -> tuple[Tap, ...]:
    party = targets_for_foes(roster)
    taps = [tap(label, "spring_trap", characters=(f.id,), **trap) for label, f in labelled(party)]
    if party[1:]:
        taps.append(tap("Everyone", "spring_trap", characters=tuple(f.id for f in party), **trap))
    return tuple(replace(button, group="Tap whom it catches") for button in taps)


def trap_form(roster: Roster) -> Form:
    set_out = [(f.id, f"{f.name}, on the table") for f in roster.in_play() if f.trap]
    listed_traps = [(i, m.name) for i, m in roster.table.shelf(MONSTERS).items() if m.trap]
    inputs = (
        one_of("trap", "Trap", (*set_out, *listed_traps, ("", "Another trap"))),
        Input("name", "Another trap’s name", value="A trap", folded=True),
        number("damage_dice", "Another trap’s damage dice", 2, 1, 12, folded=True),
    )
    return Form("Spring a trap", inputs, _victims(roster))


def notes_form(roster: Roster) -> Form:
    notes = roster.scene.notes
    hint = "Only referees see them. A line that begins “Round 3” shows in that round."
    inputs = (Input("text", "Notes", "lines", notes, hint=hint), version_input(notes))
    save = primary(tap("Save", "write_fight_notes"))
    return Form("Write notes on the fight", inputs, (save,), folded=True)


def picked_forms(roster: Roster) -> Iterator[Form]:
    if fighters := roster.able_to_fight():
        creatures = [fighter.creature for fighter in fighters]
        traits = tuple(_trait_names(roster, roster.party()).items())
        yield form_for_several(plain_damage_form(""), "Damage them all", creatures)
        yield form_for_several(condition_form("", traits), "Add a condition", creatures)


def bring_into_play(table: KiwfTable, shelf: str, key: str) -> Control | None:
    if shelf == FIGHTS.key:
        return tap("Start", "start_fight", fight=key)
    if shelf != MONSTERS.key:
        return None
    monster = table.shelf(MONSTERS)[key]
    if monster.trap and (victims := _victims(ReadOnlyRoster(table), trap=key)):
        return Form("Spring", (), victims, title=f"Spring {monster.name}")
    return tap(f"Add {monster.appearing}", "add_foes", monster=key)


def quest_form(roster: Roster) -> Form:
    party = name_choices(roster.party())
    inputs = (
        Input("name", "The quest"),
        Input("characters", "Who gains a level", "many", "", party, tuple(c.value for c in party)),
    )
    hint = "1d6 months pass. Each gains a level and a hit die, and chooses an ability."
    roll = primary(tap("Roll the months", "finish_quest"))
    gloss = "Months pass, and the party gains a level."
    return Form("Finish a quest", inputs, (roll,), hint=hint, gloss=gloss, folded=True)


def new_trait_form(roster: Roster) -> Form:
    inputs = (
        Input("name", "Trait", hint="Luck, Honor, Ki…", required=True),
        Input("characters", "Who", "many", "", name_choices(roster.party()), hint=_EVERYONE),
    )
    ask = primary(tap("Ask for the roll", "call_new_trait"))
    gloss = "Have the party roll a trait that the sheet lacks, such as Luck."
    return Form("Roll a new trait", inputs, (ask,), gloss=gloss, folded=True)
