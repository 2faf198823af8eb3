"""One creature: its sheet, its tile, and its numbers for scripts and dice expressions."""

from collections.abc import Iterator, Mapping

from pydantic import JsonValue

from rules.controls import Control, Form, tap
from rules.games.kiwf.effects import DEFENSES
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import ReadOnlyRoster, Roster
from rules.games.kiwf.library import CLASSES, RACES
from rules.games.kiwf.state import KiwfCreature, KiwfTable, Sheet
from rules.games.kiwf.traits import Trait
from rules.games.kiwf.views import details
from rules.games.kiwf.views.combat import act_form, fate_of, fate_taps, has_the_turn, state_tags
from rules.games.kiwf.views.corrections import correction_controls, leaving_controls
from rules.games.kiwf.views.inputs import main_traits, shown_traits
from rules.games.kiwf.views.prompts import prompts
from rules.games.kiwf.views.rolls import attack_form, check_form, check_tap
from rules.games.kiwf.views.trays import armor_tray, damage_form, hit_tray
from rules.table import Status
from rules.view_model import replace
from rules.widgets import Buttons, Number, Pips, SheetLayout, Strip, Tags, Text, Tile, Widget


def _origin_names(fighter: Fighter) -> tuple[str | None, str | None]:
    race, chosen, table = fighter.sheet.race, fighter.sheet.character_class, fighter.table
    return (
        table.shelf(RACES).get(race.id, race).name if race else None,
        table.shelf(CLASSES).get(chosen.id, chosen).name if chosen else None,
    )


def _subtitle(roster: Roster, fighter: Fighter) -> str:
    level = f"Level {fighter.sheet.level}"
    if not fighter.foe:
        return " ".join(filter(None, (level, *_origin_names(fighter))))
    if not roster.referee:
        return "Trap" if fighter.trap else "Foe"
    kind = "trap" if fighter.trap else "foe"
    return ", ".join((f"{level} {kind}", *(k for k in fighter.sheet.keywords if k != kind)))


def _defenses(fighter: Fighter) -> tuple[Number, ...]:
    return tuple(Number(defense.title(), str(fighter.defense(defense))) for defense in DEFENSES)


def _traits(label: str, fighter: Fighter, traits: list[Trait], *, live: bool) -> Iterator[Strip]:
    cells = tuple(
        Pips(
            trait.name,
            trait.pips,
            trait.marks,
            "" if (now := fighter.score(trait.key)) == trait.pips else f"now {now}",
            check_tap(fighter, trait) if live else None,
        )
        for trait in traits
    )
    if cells:
        yield Strip(label, cells)


def _actions(roster: Roster, fighter: Fighter) -> tuple[Control, ...]:
    act = act_form(roster, fighter) if fighter.faces is not None else None
    check = check_form(fighter) if fighter.traits and not act else None
    glossed = (
        (attack_form(roster, fighter), "roll to hit"),
        (damage_form(fighter, "Take damage"), "when you are hit"),
        (act, "guard, flee…"),
        (check, "roll a trait"),
    )
    return tuple(replace(form, gloss=gloss) for form, gloss in glossed if form)


def _details(roster: Roster, fighter: Fighter, *, live: bool) -> Iterator[Widget]:
    main = main_traits(fighter)
    extra = [trait for trait in shown_traits(fighter) if trait not in main]
    yield from _traits("Other traits", fighter, extra, live=live)
    if tags := state_tags(roster, fighter):
        yield Tags("Just now", tags)
    if fighter.sheet.stats and fighter.sheet.stats.text:
        yield Text("From the bestiary", fighter.sheet.stats.text)
    yield details.ability_rows(roster, fighter)
    yield details.weapon_rows(roster, fighter)
    yield details.armor_rows(roster, fighter)
    if fighter.in_play:
        yield details.condition_rows(roster, fighter)
    if live and not roster.fight_is_on:
        yield Buttons("Other actions", (tap("Rest eight hours", "rest", character=fighter.id),))
    elif live and fighter.traits and fighter.faces is not None:
        yield Buttons("Other actions", (check_form(fighter),))
    if roster.table.viewer.runs(fighter.id):
        changes = (*correction_controls(roster, fighter), *leaving_controls(fighter))
        yield Buttons("Change the sheet", changes, folded=True)


def layout(table: KiwfTable, creature: KiwfCreature) -> SheetLayout:
    roster = ReadOnlyRoster(table)
    fighter = roster.of(creature)
    live = fighter.in_play and table.viewer.runs(fighter.id)
    if not fighter.traits and fighter.faces is None:
        # Until the traits are rolled, every number would be made up.
        return SheetLayout(_subtitle(roster, fighter), tuple(prompts(roster, fighter)))
    burdens = {"armor": fighter.penalty, "load": table.slowed.get(fighter.id)}
    penalty = ", ".join(f"{what} −{feet}" for what, feet in burdens.items() if feet)
    vitals: tuple[Widget, ...] = (
        *prompts(roster, fighter),
        hit_tray(roster, fighter, live=live),
        armor_tray(roster, fighter, live=live),
        Strip("Defenses", (*_defenses(fighter), Number("Speed", str(fighter.speed), penalty))),
        *_traits("Traits", fighter, main_traits(fighter), live=live),
    )
    return SheetLayout(
        _subtitle(roster, fighter),
        vitals,
        _actions(roster, fighter) if live else (),
        tuple(_details(roster, fighter, live=live)),
    )


def _tile_actions(roster: Roster, fighter: Fighter) -> Iterator[Control]:
    who = fighter.id
    if not fighter.in_play:
        yield Form("Choose its fate", (), fate_taps(fighter), title=f"The fate of {fighter.name}")
        yield tap("Back in the fight", "revive", character=who)
        return
    yield damage_form(fighter, "Deal damage" if roster.referee else "Take damage")
    yield replace(attack_form(roster, fighter), primary=False)
    if fighter.faces is not None and (act := act_form(roster, fighter)):
        yield act
    if fighter.traits and not fighter.foe:
        yield check_form(fighter)
    if fighter.hidden:
        yield tap("Reveal", "reveal_foe", character=who)
    if fighter.foe:
        yield tap("Remove", "remove_foe", character=who)


def tile(table: KiwfTable, creature: KiwfCreature) -> Tile:
    roster = ReadOnlyRoster(table)
    fighter = roster.of(creature)
    if fighter.awaits_traits:
        return Tile(_subtitle(roster, fighter), (), (), ("No traits yet",))
    widgets: list[Widget] = [hit_tray(roster, fighter, live=False)]
    if fighter.worn:
        widgets.append(armor_tray(roster, fighter, live=False))
    widgets.append(Strip("Defenses", _defenses(fighter)))
    if not fighter.foe:
        scores = (Number(t.name, str(fighter.score(t.key))) for t in main_traits(fighter))
        widgets.append(Strip("Traits", tuple(scores)))
    tags, stats = state_tags(roster, fighter), fighter.sheet.stats
    if fighter.foe and not fighter.in_play:
        widgets, tags = [], (f"Out: {fate_of(fighter)}",)
    elif fighter.status is Status.DEAD and fighter.sheet.last_words:
        tags = (f"“{fighter.sheet.last_words}”",)
    runs = table.viewer.runs(fighter.id) and (fighter.in_play or fighter.foe)
    return Tile(
        _subtitle(roster, fighter),
        tuple(widgets),
        tuple(_tile_actions(roster, fighter)) if runs else (),
        tags,
        has_the_turn(roster, fighter),
        note=stats.text if stats and roster.referee else "",
    )


def outwardly(sheet: Sheet) -> object:
    """Other pages depend on the number of hit dice, but not on their faces or on armor."""
    faces = sheet.hit_dice.faces
    return faces and len(faces), replace(
        sheet, hit_dice=replace(sheet.hit_dice, faces=None, spared=False), spent_armor=()
    )


def facts(table: KiwfTable, creature: KiwfCreature) -> Mapping[str, JsonValue]:
    fighter = ReadOnlyRoster(table).of(creature)
    traits = shown_traits(fighter)
    race, character_class = _origin_names(fighter)
    return {
        "traits": {trait.key: trait.pips for trait in traits},
        "marks": {trait.key: trait.marks for trait in traits},
        "hit_dice": fighter.hit_dice,
        "max_hit_dice": fighter.max_hit_dice,
        "hit_faces": [*(fighter.faces or ())],
        "armor_faces": [*fighter.armor_faces],
        "armor_penalty": fighter.penalty,
        **{defense: fighter.defense(defense) for defense in DEFENSES},
        "speed": fighter.speed,
        "gold": creature.gold,
        "level": fighter.sheet.level,
        "race": race,
        "character_class": character_class,
        "abilities": [
            {"id": i, "name": ability.name, "use": ability.use, "uses_left": fighter.uses_left(i)}
            for i, ability in fighter.abilities.items()
            if i not in fighter.cards.abilities
            or (ability.use != "passive" and table.viewer.runs(fighter.id))
        ],
        "armor": [
            {"id": p.id, "name": p.name, "dice": p.dice, "pips": p.pips, "worn": p.worn}
            for p in (*fighter.sheet.armor, *fighter.cards.armor)
        ],
        "conditions": [*dict.fromkeys(condition.name for condition in fighter.conditions)],
        "in_melee_with": [*fighter.melee],
    }


def values(table: KiwfTable, creature: KiwfCreature) -> Mapping[str, int]:
    fighter = ReadOnlyRoster(table).of(creature)
    return {
        **{trait.key: fighter.score(trait.key) for trait in shown_traits(fighter)},
        **{defense: fighter.defense(defense) for defense in DEFENSES},
        "hd": fighter.hit_dice,
        "hit_dice": fighter.hit_dice,
        "level": fighter.sheet.level,
        "armor": len(fighter.armor_faces),
        "penalty": fighter.penalty,
        "speed": fighter.speed,
    }
