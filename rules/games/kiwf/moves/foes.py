"""The referee's foes: bringing them in, hiding them, and what becomes of them."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.armor import ArmorPips
from rules.games.kiwf.bestiary import FlatDefense, Group, Monster, Score
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.foes import bring_group, bring_in, detach, show
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.library import MONSTERS
from rules.games.kiwf.moves.arguments import parse_keywords
from rules.games.kiwf.state import Fate, Stats
from rules.moves import Args, Id, Line, Name, OnCharacter, Who, play_move
from rules.refusal import Forbidden, Refusal, refuse_if_stale
from rules.several import for_several
from rules.words import counted, listed

Number = Annotated[int, Field(ge=1, le=20)]
HitDiceCount = Annotated[int, Field(ge=1, le=40)]


def _into_the_fight(play: Play, foes: list[Fighter]) -> None:
    if any(f.faces is not None for f in play.everyone() if not f.hidden):
        for foe in foes:
            join(play, foe)
    play.answer(foes=[foe.id for foe in foes])


def _foe(play: Play, creature_id: str) -> Fighter:
    foe = play.named(creature_id)
    if not foe.foe:
        raise Refusal(f"{foe.name} is not a foe.")
    return foe


class AddFoes(Args):
    monster: Id
    # With none, as many as the bestiary suggests.
    count: Number | None = None
    hidden: bool = False


@play_move(Who.REFEREE)
def add_foes(play: Play, args: AddFoes) -> None:
    """Put monsters from the bestiary on the table. In a fight they roll their hit dice."""
    monster = play.table.shelf(MONSTERS).get(args.monster)
    if monster is None:
        raise Refusal("That monster is not in the bestiary.", field="monster")
    foes = bring_in(play, monster, args.count or monster.appearing, hidden=args.hidden)
    _into_the_fight(play, foes)


class Improvise(Args):
    name: Name
    count: Number = 1
    hit_dice: HitDiceCount = 2
    # The pips of every trait.
    traits: Score = 3
    defense: FlatDefense = None
    damage_dice: Annotated[int, Field(ge=1, le=12)] = 1
    armor_dice: Annotated[int, Field(ge=0, le=20)] = 0
    armor_pips: ArmorPips = 1
    keywords: Line = ""
    note: Line = ""
    hidden: bool = False
    trap: bool = False


@play_move(Who.REFEREE)
def improvise_foes(play: Play, args: Improvise) -> None:
    """Put foes on the table that are in no bestiary."""
    attacks = (
        Ability("Blow", use="attack", damage_dice=args.damage_dice),
        Ability("Shot", use="attack", reach="ranged", damage_dice=args.damage_dice),
    )
    monster = Monster(
        args.name,
        args.note,
        hit_dice=args.hit_dice,
        prowess=args.traits,
        brains=args.traits,
        body=args.traits,
        coordination=args.traits,
        armor_dice=args.armor_dice,
        armor_pips=args.armor_pips,
        keywords=parse_keywords(args.keywords),
        trap=args.trap,
        abilities=attacks if args.damage_dice > 1 else (),
        dodge=args.defense,
        wits=args.defense,
        toughness=args.defense,
    )
    _into_the_fight(play, bring_in(play, monster, args.count, hidden=args.hidden))


class Reinforce(Args):
    monster: Id
    count: Number
    hidden: bool
    arrives: int


@play_move(Who.REFEREE)
def bring_reinforcements(play: Play, args: Reinforce) -> None:
    """Bring in a group that the prepared fight was holding back."""
    reserves = list(play.table.scene.reserves)
    group = Group(args.monster, args.count, args.hidden, args.arrives)
    if group not in reserves:
        raise Refusal("Those reinforcements are no longer waiting.")
    reserves.remove(group)
    play.scene = replace(play.scene, reserves=tuple(reserves))
    _into_the_fight(play, bring_group(play, group))


@play_move(Who.REFEREE)
def reveal_foe(play: Play, args: OnCharacter) -> None:
    """Let the players see a hidden foe."""
    foe = _foe(play, args.character)
    if not foe.hidden:
        raise Refusal(f"{foe.name} is in plain sight already.")
    show(play, foe)


group_reveal_foe = for_several(reveal_foe)


@play_move(Who.REFEREE)
def hide_foe(play: Play, args: OnCharacter) -> None:
    """Take a foe out of the players' sight, and out of melee."""
    foe = _foe(play, args.character)
    if foe.hidden:
        raise Refusal(f"{foe.name} is hidden already.")
    # The same words as for leaving, so that players cannot tell which it was.
    play.say(f"{foe.name} is gone from sight.")
    detach(play, foe)
    foe.hidden = True


@play_move(Who.REFEREE)
def remove_foe(play: Play, args: OnCharacter) -> None:
    """Take a foe off the table."""
    foe = _foe(play, args.character)
    play.say(f"{foe.name} is gone from sight.", foe)
    detach(play, foe)
    play.remove(foe)


class CorrectFoe(OnCharacter):
    hit_dice: HitDiceCount
    dodge: FlatDefense = None
    wits: FlatDefense = None
    toughness: FlatDefense = None
    version: Id | None = None


@play_move(Who.REFEREE)
def correct_foe(play: Play, args: CorrectFoe) -> None:
    """Set a foe's maximum of hit dice and its flat defenses. One left out is worked out."""
    foe = _foe(play, args.character)
    if (old := foe.sheet.stats) is None:
        raise Refusal(f"{foe.name} has a level in place of such numbers.")
    refuse_if_stale(args.version, stats_text(old))
    new = replace(
        old, hit_dice=args.hit_dice, dodge=args.dodge, wits=args.wits, toughness=args.toughness
    )
    foe.sheet = replace(foe.sheet, stats=new)
    play.say(f"{foe.name} now has {stats_text(new)}.", secret=True)


def stats_text(stats: Stats) -> str:
    flat = {"Dodge": stats.dodge, "Wits": stats.wits, "Toughness": stats.toughness}
    defenses = (f"{name} {value}" for name, value in flat.items() if value is not None)
    return listed((counted(stats.hit_dice, "hit die"), *defenses))


class ChooseFate(Args):
    foe: Id
    fate: Fate


@play_move(Who.ANYONE)
def choose_fate(play: Play, args: ChooseFate) -> None:
    """Say what becomes of a foe that one has dropped."""
    foe = _foe(play, args.foe)
    fall = foe.sheet.fall
    if fall is None or (fall.fate and not play.referee):
        raise Refusal(f"{foe.name}’s fate is not open to choice.")
    if not play.table.viewer.runs(fall.by):
        raise Forbidden(f"Whoever dropped {foe.name} chooses its fate.")
    foe.sheet = replace(foe.sheet, fall=replace(fall, fate=args.fate))
    victor = play.get(fall.by)
    if victor and not victor.hidden and victor is not foe:
        play.say(f"{victor.name} leaves {foe.name} {args.fate}.", foe)
    else:
        play.say(f"{foe.name} is {args.fate}.", foe)
