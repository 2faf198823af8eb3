"""Adding, naming, revealing and removing foes."""

import re
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

from rules.games.kiwf.armor import Piece
from rules.games.kiwf.bestiary import Group, Monster
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.melee import disengage
from rules.games.kiwf.engine.play import Play, Roster
from rules.games.kiwf.engine.rounds import begin_turn, end_turn
from rules.games.kiwf.library import MONSTERS
from rules.games.kiwf.state import Known, Sheet, Stats
from rules.games.kiwf.traits import STANDARD, Trait
from rules.refusal import Refusal
from rules.table import Creature
from rules.words import listed, plural

MAX_FOES = 60
# Leaves room in a name for its number.
_STEM = 74


def sheet_of(monster: Monster) -> Sheet:
    scores = (monster.prowess, monster.brains, monster.body, monster.coordination)
    traits = (
        *(Trait(name, pips) for name, pips in zip(STANDARD, scores, strict=True)),
        *(Trait(other.name, other.pips, extra=True) for other in monster.other_traits),
    )
    armor = monster.armor_dice
    return Sheet(
        traits=tuple({trait.key: trait for trait in traits}.values()),
        level=monster.level,
        stats=Stats(
            monster.name[:_STEM].strip(),
            monster.hit_dice,
            monster.dodge,
            monster.wits,
            monster.toughness,
            monster.trap,
            monster.text,
        ),
        speed=monster.speed,
        keywords=monster.keywords,
        abilities=tuple(Known(f"m:{n}", a) for n, a in enumerate(monster.abilities)),
        armor=(Piece("natural", "Armor", armor, monster.armor_pips),) if armor else (),
    )


def _lettered(play: Play, kind: str) -> str:
    """Hidden foes take letters, and a number only once seen, so no gap in the count shows."""
    taken = {fighter.name for fighter in play.everyone() if fighter.foe}
    letters = ("".join(c) for size in (1, 2) for c in product(ascii_uppercase, repeat=size))
    return next(name for letter in letters if (name := f"{kind} {letter}") not in taken)


def _numbered(play: Play, kind: str, *, alone: bool) -> str:
    """Only foes in sight count: one that has slipped into hiding gives up its name if need be."""
    foes = [fighter for fighter in play.everyone() if fighter.foe]
    taken = {foe.name for foe in foes if not foe.hidden}
    name = kind
    if not alone or taken & {kind, f"{kind} 1", f"{kind} 2"}:
        names = (f"{kind} {number}" for number in count(2 if kind in taken else 1))
        name = next(name for name in names if name not in taken)
    for namesake in (foe for foe in foes if foe.name == name):
        stats = namesake.sheet.stats
        namesake.name = _lettered(play, stats.kind if stats else kind)
        play.say(f"The hidden {name} is now called {namesake.name}.", secret=True)
    return name


def bring_in(play: Play, monster: Monster, number: int, *, hidden: bool) -> list[Fighter]:
    if sum(creature.foe for creature in play.table.creatures.values()) + number > MAX_FOES:
        raise Refusal(f"The table has room for {MAX_FOES} foes. Remove some first.")
    sheet, kind = sheet_of(monster), monster.name[:_STEM].strip()
    foes = []
    for _ in range(number):
        name = _lettered(play, kind) if hidden else _numbered(play, kind, alone=number == 1)
        foes.append(play.add(Creature(play.table.new_id(), name, sheet, foe=True, hidden=hidden)))
    verb = ("lies in wait", "lie in wait") if hidden else ("appears", "appear")
    text = f"{listed(foe.name for foe in foes)} {verb[number > 1]}."
    play.say(text, *foes, headline=f"{number} {plural(kind)} {verb[1]}." if number > 2 else "")
    return foes


def bring_group(play: Play, group: Group) -> list[Fighter]:
    monster = play.table.shelf(MONSTERS).get(group.monster)
    if monster is None:
        why = "is no longer in the bestiary" if group.monster else "was never picked"
        play.say(f"One group’s monster {why}, and the group stays away.", secret=True)
        return []
    return bring_in(play, monster, group.count, hidden=group.hidden)


def show(play: Play, foe: Fighter) -> None:
    if not foe.hidden:
        return
    stats, was = foe.sheet.stats, foe.name
    if stats and re.fullmatch(f"{re.escape(stats.kind)} [A-Z]{{1,2}}", foe.name):
        foe.name = _numbered(play, stats.kind, alone=True)
        play.say(f"{was} is now called {foe.name}.", secret=True)
    foe.hidden = False
    play.say(f"{foe.name} is revealed!", foe)
    if play.turns.unseen == foe.id:
        end_turn(play)
        begin_turn(play, foe)


def detach(play: Roster, fighter: Fighter) -> None:
    """Remove every reference to someone who is leaving the table, or the players' sight."""
    disengage(play, fighter)
    fighter.guarding = ""
    fighter.sheet = replace(fighter.sheet, lapses=())
    for other in play.everyone():
        if other.guarding == fighter.id:
            other.guarding = ""
        if (bonus := other.sheet.bonus) and bonus.target == fighter.id:
            other.sheet = replace(other.sheet, bonus=replace(bonus, target=""))
    turns = play.turns
    if turns.current == fighter.id:
        acted = tuple(dict.fromkeys((*turns.acted, fighter.id)))
        play.turns = replace(turns, current="", acted=acted, held=False)
    elif turns.unseen == fighter.id:
        end_turn(play, in_secret=True)
    contest = play.scene.contest
    if contest and any(side.creature == fighter.id for side in contest.sides):
        sides = tuple(side for side in contest.sides if side.creature != fighter.id)
        left = replace(contest, sides=sides) if len(sides) > 1 else None
        play.scene = replace(play.scene, contest=left)
