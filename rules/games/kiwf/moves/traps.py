"""Springing a trap."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.abilities import Ability
from rules.games.kiwf.bestiary import Monster
from rules.games.kiwf.engine.attacks import attack_ids
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.foes import sheet_of
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.engine.recovery import REPAIR_MINUTES, recover
from rules.games.kiwf.library import MONSTERS
from rules.games.kiwf.moves import attacks
from rules.games.kiwf.state import HitDice, KiwfTable
from rules.moves import Args, Id, Ids, Name, Who, play_move
from rules.refusal import Refusal
from rules.table import Creature, Status
from rules.words import listed


class SpringTrap(Args):
    characters: Ids
    trap: Id = Field(
        "", description="One on the table or in the bestiary. With none, a trap is improvised."
    )
    name: Name = "A trap"
    damage_dice: Annotated[int, Field(ge=1, le=12)] = 2


def _set_out(play: Play, args: SpringTrap) -> Fighter:
    """It has its hit dice already, since it is gone before anything could hurt it."""
    if args.trap:
        monster = play.table.from_library(MONSTERS, args.trap, field="trap")
    else:
        blow = Ability("Its mechanism", use="attack", damage_dice=args.damage_dice)
        monster = Monster(args.name, trap=True, abilities=(blow,))
    sheet = replace(sheet_of(monster), hit_dice=HitDice((1,) * monster.hit_dice))
    return play.add(Creature(play.table.new_id(), monster.name, sheet, foe=True))


@play_move(Who.REFEREE)
def spring_trap(play: Play, args: SpringTrap) -> None:
    """Have a trap attack. Outside a fight five quiet minutes follow, unless someone is dying."""
    if not args.characters:
        raise Refusal("Pick whom the trap catches.", field="characters")
    before, was_fighting, standing = play.table, play.fight_is_on, play.get(args.trap)
    trap = play.active(args.trap) if standing else _set_out(play, args)
    if not trap.trap:
        raise Refusal(f"{trap.name} is not a trap.", field="trap")
    order = attacks.Attack(character=trap.id, also=args.characters, ability=attack_ids(trap)[0])
    sprung = attacks.attack(play.table, order, play.dice)
    play.start_from(sprung.table if standing else sprung.table.without(trap.id))
    play.lines += sprung.lines
    play.answer(hits=sprung.answer["hits"])
    if not was_fighting and play.fight_is_on:
        _aftermath(play, before)


def _aftermath(play: Play, before: KiwfTable) -> None:
    hurt = [fighter for fighter in play.everyone() if fighter.faces is not None]
    if dying := [fighter for fighter in hurt if fighter.status is Status.DYING]:
        names = listed(fighter.name for fighter in dying)
        play.say(f"There is time to help {names} until the referee ends the fight.", *dying)
        return
    play.clock += REPAIR_MINUTES
    for fighter in hurt:
        recover(play, fighter)
    whole = [f for f in hurt if f.to_creature() == before.creatures[f.id] and not f.hidden]
    mended = f", and leave {listed(f.name for f in whole)} none the worse" if whole else ""
    play.say(f"Five quiet minutes pass{mended}.")
