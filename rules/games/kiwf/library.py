"""The shelves of a campaign's library, and the starter pack that fills them."""

from dataclasses import replace
from functools import partial

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import Armor
from rules.games.kiwf.bestiary import Monster, PreparedFight
from rules.games.kiwf.descriptions import ability_text
from rules.games.kiwf.dying_hits import DyingHit
from rules.games.kiwf.origins import CharacterClass, Race
from rules.shelves import stocked_shelf
from rules.words import counted


def _ability(ability: Ability) -> str:
    return ability_text(ability) or ability.text.partition("\n")[0]


def _race(race: Race) -> str:
    return f"Speed {race.speed}. " + race.text.partition("\n")[0]


def _class(character_class: CharacterClass) -> str:
    return character_class.text.partition("\n")[0]


def _armor(armor: Armor) -> str:
    return f"{counted(armor.dice, 'die')} of {counted(armor.pips, 'pip')}"


def _monster(monster: Monster) -> str:
    number = "a trap" if monster.trap else f"usually {monster.appearing} of them"
    return f"Level {monster.level}, {counted(monster.hit_dice, 'hit die')}; {number}"


def _fight(fight: PreparedFight) -> str:
    return f"{counted(fight.foes, 'foe')}. " + fight.text.partition("\n")[0]


def _dying_hit(line: DyingHit) -> str:
    outcome = "dies" if line.outcome == "dies" else "hangs on"
    return f"On {counted(line.faces, 'face')}: {outcome}. {line.text}"


_shelf = partial(stocked_shelf, "rules.games.kiwf")
RACES = _shelf("races", "Races", "race", Race, _race)
CLASSES = _shelf("classes", "Classes", "class", CharacterClass, _class)
ABILITIES = _shelf("abilities", "Abilities", "ability", Ability, _ability, proposals=True)
WEAPONS = replace(
    _shelf("weapons", "Weapons", "weapon", Ability, _ability, proposals=True),
    initial=(("use", "attack"),),
)
ARMOR = _shelf("armor", "Armor", "piece of armor", Armor, _armor)
MONSTERS = _shelf("monsters", "Monsters", "monster", Monster, _monster, secret=True)
FIGHTS = _shelf("fights", "Prepared fights", "prepared fight", PreparedFight, _fight, secret=True)
DYING_HITS = _shelf("dying_hits", "Dying hits", "dying hit", DyingHit, _dying_hit)
SHELVES = (FIGHTS, MONSTERS, RACES, CLASSES, ABILITIES, WEAPONS, ARMOR, DYING_HITS)
