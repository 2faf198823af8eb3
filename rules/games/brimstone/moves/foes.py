"""The referee's foes: bringing them in, hiding them and correcting them."""

import re
from dataclasses import replace
from itertools import count

from rules.games.brimstone.content import Amount, Count, Enemy, Level, Needed, Size
from rules.games.brimstone.engine.play import Play, foe
from rules.games.brimstone.library import FOES
from rules.games.brimstone.options import Options
from rules.games.brimstone.state import Figure, GameTable, Sheet, Threat, Vigour
from rules.moves import Args, Id, Line, Name, OnCharacter, Who, play_move
from rules.refusal import Refusal, refuse_if_stale
from rules.table import Creature
from rules.words import listed, plural

_VIGOUR_A_LEVEL = 5


def to_hit(options: Options, sheet: Sheet) -> int:
    return sheet.threat.to_hit or options.to_hit + sheet.level


def to_defend(options: Options, sheet: Sheet) -> int:
    return sheet.threat.to_defend or options.to_defend + sheet.level


def has_attacked(table: GameTable, who: Figure) -> bool:
    """In this round."""
    return table.scene.fight is not None and who.sheet.attacked_in == table.scene.fight.round


def threat_text(options: Options, sheet: Sheet) -> str:
    return (
        f"level {sheet.level}, {sheet.threat.damage} damage, {to_hit(options, sheet)} to hit "
        f"and {to_defend(options, sheet)} to defend against"
    )


def _free_name(table: GameTable, kind: str, *, hidden: bool, alone: bool) -> str:
    """Foes in sight are numbered without the hidden, so that no gap gives those away."""
    taken = {c.name for c in table.creatures.values() if hidden or not c.hidden}
    if alone and kind not in taken and f"{kind} 1" not in taken:
        return kind
    # A name with its number must still fit a name's column.
    names = (f"{kind[:76]} {number}" for number in count(2 if kind in taken else 1))
    return next(name for name in names if name not in taken)


def _bring_in(play: Play, enemy: Enemy, number: int, *, hidden: bool) -> None:
    threat = Threat(enemy.name, enemy.damage, enemy.to_hit, enemy.to_defend)
    vigour = Vigour(enemy.vigour, enemy.vigour)
    sheet = Sheet(vigour, enemy.level, description=enemy.text, threat=threat)
    ids = [play.table.new_id() for _ in range(number)]
    for key in ids:
        name = _free_name(play.table, enemy.name, hidden=hidden, alone=number == 1)
        play.put(Creature(key, name, sheet, foe=True, hidden=hidden))
    verb = ("lurk" if hidden else "appear") + "s" * (number == 1)
    headline = f"{number} {plural(enemy.name)} {verb}." if number > 2 else ""
    play.say(f"{listed(play[key].name for key in ids)} {verb}.", secret=hidden, headline=headline)
    play.answer(foes=list(ids))


class AddFoes(Args):
    foe: Id
    # With none, as many as the bestiary suggests.
    count: Count | None = None
    hidden: bool = False


@play_move(Who.REFEREE)
def add_foes(play: Play, args: AddFoes) -> None:
    """Put foes from the bestiary on the table."""
    enemy = play.table.from_library(FOES, args.foe, field="foe")
    _bring_in(play, enemy, args.count or enemy.appearing, hidden=args.hidden)


class Numbers(Args):
    level: Level = 1
    damage: Size = "d6"
    # With none, each follows the level.
    to_hit: Needed | None = None
    to_defend: Needed | None = None


class Improvise(Numbers):
    name: Name
    vigour: Amount | None = None
    note: Line = ""
    count: Count = 1
    hidden: bool = False


@play_move(Who.REFEREE)
def improvise_foes(play: Play, args: Improvise) -> None:
    """Put foes on the table that are in no bestiary. Unless given, vigour is 5 a level."""
    enemy = Enemy(
        args.name,
        text=args.note,
        level=args.level,
        vigour=args.vigour or _VIGOUR_A_LEVEL * args.level,
        damage=args.damage,
        to_hit=args.to_hit,
        to_defend=args.to_defend,
    )
    _bring_in(play, enemy, args.count, hidden=args.hidden)


def reveal(play: Play, who: str) -> None:
    name, kind = play[who].name, play.sheet(who).threat.kind
    if re.fullmatch(rf"{re.escape(kind)}( \d+)?", name):
        name = _free_name(play.table, kind, hidden=False, alone=True)
    play.put(replace(play[who], name=name, hidden=False))
    play.say(f"{name} appears.")


@play_move(Who.REFEREE)
def reveal_foe(play: Play, args: OnCharacter) -> None:
    """Let the players see a hidden foe."""
    lurker = foe(play.table, args.character)
    if not lurker.hidden:
        raise Refusal(f"{lurker.name} is in plain sight already.")
    reveal(play, lurker.id)


class Vanish(OnCharacter):
    # Off the table, and not merely hidden.
    for_good: bool = False


# One command for both, since players can read an entry's command and must not tell which it was.
@play_move(Who.REFEREE)
def foe_vanishes(play: Play, args: Vanish) -> None:
    """Hide a foe, or take it off the table."""
    leaver = foe(play.table, args.character)
    if args.for_good:
        play.table = play.table.without(leaver.id)
    elif leaver.hidden:
        raise Refusal(f"{leaver.name} is hidden already.")
    else:
        play.put(replace(leaver, hidden=True))
    play.say(f"{leaver.name} is gone from sight.", secret=leaver.hidden)


class CorrectFoe(OnCharacter, Numbers):
    version: Id | None = None


@play_move(Who.REFEREE)
def correct_foe(play: Play, args: CorrectFoe) -> None:
    """Set a foe's level, its damage die and its two numbers."""
    who = foe(play.table, args.character)
    refuse_if_stale(args.version, threat_text(play.options, who.sheet))
    threat = Threat(who.sheet.threat.kind, args.damage, args.to_hit, args.to_defend)
    play.change(who.id, level=args.level, threat=threat)
    play.say(f"{who.name} is now {threat_text(play.options, play.sheet(who.id))}.", secret=True)
