"""What race, class and level put on a sheet, and which abilities may be chosen."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.effects import Boost
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.library import ABILITIES, CLASSES, RACES
from rules.games.kiwf.origins import CharacterClass, Race
from rules.games.kiwf.state import MAX_PICKS, KiwfTable, Known, Origin, Source
from rules.games.kiwf.traits import key_of
from rules.refusal import Refusal
from rules.words import listed

MAX_ABILITIES = 120


def class_of(fighter: Fighter) -> CharacterClass | None:
    chosen = fighter.sheet.character_class
    return fighter.table.shelf(CLASSES).get(chosen.id) if chosen else None


def from_library(table: KiwfTable, ability_id: str, source: Source) -> Known:
    ability = table.from_library(ABILITIES, ability_id, field="ability")
    return Known(f"a:{ability_id}", ability, source, ability_id)


def knows(fighter: Fighter, ability_id: str) -> bool:
    return f"a:{ability_id}" in fighter.abilities


def learn(fighter: Fighter, known: Known) -> None:
    if known.id in fighter.abilities:
        raise Refusal(f"{fighter.name} already has {known.ability.name}.")
    if len(fighter.abilities) >= MAX_ABILITIES:
        raise Refusal(f"A sheet has room for {MAX_ABILITIES} abilities. Remove one first.")
    fighter.sheet = replace(fighter.sheet, abilities=(*fighter.sheet.abilities, known))
    fighter.refresh()


def _grants(fighter: Fighter, origin: Race | CharacterClass, source: Source) -> Iterator[Known]:
    reached = [grant for grant in origin.later if grant.level <= fighter.sheet.level]
    for ability_id in (*origin.first, *(grant.ability for grant in reached)):
        if ability_id in fighter.table.shelf(ABILITIES):
            yield from_library(fighter.table, ability_id, source)
    lasting = (
        Boost("attack_dice", min(30, sum(grant.attack_dice for grant in reached))),
        Boost("hit_dice", min(30, sum(grant.hit_dice for grant in reached))),
        Boost("damage_dice", min(30, sum(grant.damage_dice for grant in reached))),
    )
    if boosts := tuple(boost for boost in lasting if boost.amount):
        yield Known(
            f"levels:{source}", Ability(f"{origin.name[:70]} levels", boosts=boosts), source
        )


def take_grants(fighter: Fighter) -> list[Known]:
    """Update the abilities that race and class grant, and return those that are new.

    What came from a race or class that the library has lost is kept as it is.
    """
    sheet = fighter.sheet
    race = fighter.table.shelf(RACES).get(sheet.race.id) if sheet.race else None
    origins: dict[Source, Race | CharacterClass | None] = {"race": race, "class": class_of(fighter)}
    kept = {known.id: known for known in sheet.abilities if not origins.get(known.source)}
    granted = {
        known.id: known
        for source, origin in origins.items()
        if origin
        for known in _grants(fighter, origin, source)
        if known.id not in kept and known.id not in sheet.removed_grants
    }
    new = [known for i, known in granted.items() if fighter.abilities.get(i) != known.ability]
    fighter.sheet = replace(sheet, abilities=(*granted.values(), *kept.values()))
    fighter.refresh()
    return new


def _without(fighter: Fighter, source: Source) -> tuple[Known, ...]:
    return tuple(known for known in fighter.sheet.abilities if known.source != source)


def _forget_removals(fighter: Fighter, origin: Race | CharacterClass) -> None:
    """A race or a class that is newly taken brings all that it gives."""
    given = {f"a:{i}" for i in (*origin.first, *(grant.ability for grant in origin.later))}
    removed = tuple(key for key in fighter.sheet.removed_grants if key not in given)
    fighter.sheet = replace(fighter.sheet, removed_grants=removed)


def set_race(fighter: Fighter, race_id: str) -> Race:
    race = fighter.table.from_library(RACES, race_id, field="race")
    fighter.sheet = replace(
        fighter.sheet,
        race=Origin(race_id, race.name),
        speed=race.speed,
        abilities=_without(fighter, "race"),
    )
    _forget_removals(fighter, race)
    take_grants(fighter)
    return race


def set_class(fighter: Fighter, class_id: str) -> CharacterClass:
    chosen = fighter.table.from_library(CLASSES, class_id, field="character_class")
    leave_class(fighter)
    sheet = replace(fighter.sheet, character_class=Origin(class_id, chosen.name))
    if chosen.trait and key_of(chosen.trait) not in fighter.traits:
        back = tuple(t for t in sheet.former_traits if t.key == key_of(chosen.trait))
        sheet = replace(
            sheet,
            traits=(*sheet.traits, *back),
            former_traits=tuple(t for t in sheet.former_traits if t not in back),
            unrolled=sheet.unrolled if back else (*sheet.unrolled, chosen.trait),
        )
    fighter.sheet = sheet
    _forget_removals(fighter, chosen)
    take_grants(fighter)
    return chosen


def leave_class(fighter: Fighter) -> None:
    """Its abilities go, and so does its own trait, unless everyone in the campaign has that."""
    sheet, old, listing = fighter.sheet, class_of(fighter), fighter.trait_list
    own = {key_of(old.trait)} - {*listing.main, *listing.extra} if old and old.trait else set()
    gone = tuple(trait for trait in sheet.traits if trait.extra and trait.key in own)
    fighter.sheet = replace(
        sheet,
        character_class=None,
        abilities=_without(fighter, "class"),
        traits=tuple(trait for trait in sheet.traits if trait not in gone),
        former_traits=(*sheet.former_traits, *gone),
        unrolled=tuple(name for name in sheet.unrolled if key_of(name) not in own),
    )
    fighter.refresh()


def set_level(fighter: Fighter, level: int) -> None:
    """Each level brings one ability to choose, however often it is taken away and given back."""
    sheet = fighter.sheet
    offered_to = max(sheet.level, sheet.chosen_to_level)
    change = 0 if fighter.foe else max(level - offered_to, -sheet.picks)
    picks = min(MAX_PICKS, sheet.picks + change)
    fighter.sheet = replace(
        sheet,
        level=level,
        picks=picks,
        chosen_to_level=offered_to + change,
        request=sheet.request if picks else "",
    )


def unrolled_traits(fighter: Fighter) -> dict[str, str]:
    """The names, by key, of traits that this sheet should have and does not."""
    listing = fighter.trait_list
    wanted = {} if fighter.foe else {**listing.main, **listing.extra}
    wanted |= {key_of(name): name for name in fighter.sheet.unrolled}
    return {key: name for key, name in wanted.items() if key not in fighter.traits}


def unmet(fighter: Fighter, ability: Ability) -> list[str]:
    """The prerequisites that stand in the way."""
    earlier = fighter.table.shelf(ABILITIES).get(ability.needs_ability)
    trait, keyword = ability.needs_trait, ability.needs_keyword
    needs = (
        fighter.sheet.level < ability.needs_level and f"level {ability.needs_level}",
        trait
        and (not fighter.has(trait) or fighter.pips(trait) < ability.needs_pips)
        and f"{trait} {ability.needs_pips}",
        earlier and not knows(fighter, ability.needs_ability) and earlier.name,
        keyword and keyword.casefold() not in fighter.keywords and f"the keyword “{keyword}”",
    )
    return [need for need in needs if isinstance(need, str) and need]


def learnable(fighter: Fighter, ids: Iterable[str]) -> dict[str, Ability]:
    """Those of these abilities that are in the library, new to the sheet, and within reach."""
    shelf = fighter.table.shelf(ABILITIES)
    new = (i for i in ids if i in shelf and not knows(fighter, i))
    return {i: shelf[i] for i in new if not unmet(fighter, shelf[i])}


def first_level_only(table: KiwfTable, ability_id: str) -> bool:
    classes = table.shelf(CLASSES).values()
    return any(ability_id in c.first for c in classes) and not any(
        ability_id in c.choices for c in classes
    )


def earned_only(table: KiwfTable) -> set[str]:
    """The abilities that come with a race, a class or a level, and are not there for the taking."""
    classes = table.shelf(CLASSES).values()
    origins: list[Race | CharacterClass] = [*table.shelf(RACES).values(), *classes]
    return {
        *(i for origin in origins for i in origin.first),
        *(grant.ability for origin in origins for grant in origin.later),
        *(i for each in classes for i in each.choices),
    }


def refuse_unmet(fighter: Fighter, ability: Ability) -> None:
    if needs := unmet(fighter, ability):
        raise Refusal(f"{ability.name} needs {listed(needs)}.", field="ability")
