"""Rest and repair. Companions who stop together share the time."""

from dataclasses import replace

from rules.dice.source import Dice
from rules.games.kiwf.engine.play import Play, refuse_without_traits
from rules.games.kiwf.engine.recovery import REPAIR_MINUTES, REST_MINUTES, apply_rest
from rules.games.kiwf.moves.arguments import Result
from rules.games.kiwf.moves.fights import after_the_fight
from rules.games.kiwf.state import KiwfTable
from rules.moves import Args, OnCharacter, Who, move
from rules.refusal import Refusal
from rules.words import counted, listed


@move()
@after_the_fight
def rest(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Rest eight hours, or share the rest that a companion has just taken."""
    play = Play(table, dice)
    fighter = play.active(args.character)
    refuse_without_traits(fighter)
    play.refuse_in_a_fight("Rest")
    woke = [creature.id for creature in table.party if creature.sheet.rested_at == table.clock]
    shared = bool(woke) and fighter.id not in woke
    if not shared and not fighter.foe:
        play.clock += REST_MINUTES
    play.say(
        f"{fighter.name} {'shares those' if shared else 'takes'} eight hours of rest, "
        f"and wakes with {counted(fighter.max_hit_dice, 'hit die')}.",
        fighter,
        verdict="Rested",
        tone="good",
    )
    apply_rest(play, fighter)
    return play.outcome()


@move(Who.REFEREE)
@after_the_fight
def rest_party(table: KiwfTable, args: Args, dice: Dice) -> Result:
    """The whole party rests eight hours."""
    play = Play(table, dice)
    party = play.party()
    if not party:
        raise Refusal("There is nobody to rest.")
    play.clock += REST_MINUTES
    text = f"Eight hours of rest give {listed(f.name for f in party)} every hit die back."
    play.say(text, *party, verdict="Rested", tone="good")
    for fighter in party:
        apply_rest(play, fighter)
    return play.outcome()


@move()
def repair(table: KiwfTable, args: OnCharacter, dice: Dice) -> Result:
    """Spend five minutes on getting every armor die back."""
    play = Play(table, dice)
    fighter = play.active(args.character)
    if not fighter.spent_armor:
        raise Refusal(f"{fighter.name}’s armor needs no repair.")
    if not table.viewer.referee:
        play.refuse_in_a_fight("Repairs")
    done = [creature.id for creature in table.party if creature.sheet.repaired_at == table.clock]
    if (not done or fighter.id in done) and not fighter.foe:
        play.clock += REPAIR_MINUTES
    mended = counted(sum(fighter.spent_armor.values()), "armor die")
    fighter.spent_armor = {}
    fighter.sheet = replace(fighter.sheet, repaired_at=play.clock)
    text = f"{fighter.name} spends five minutes on repairs and gets {mended} back."
    play.say(text, fighter, verdict="Repaired", tone="good")
    return play.outcome()
