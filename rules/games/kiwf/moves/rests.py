"""Rest and repair. Companions who stop together share the time."""

from dataclasses import replace

from rules.games.kiwf.engine.play import Play, refuse_without_traits
from rules.games.kiwf.engine.recovery import REPAIR_MINUTES, REST_MINUTES, apply_rest
from rules.games.kiwf.moves.fights import end_any_fight
from rules.moves import Args, OnCharacter, Who, play_move
from rules.refusal import Refusal
from rules.words import counted, listed


@play_move()
def rest(play: Play, args: OnCharacter) -> None:
    """Rest eight hours, or share the rest that a companion has just taken."""
    end_any_fight(play)
    fighter = play.active(args.character)
    refuse_without_traits(fighter)
    play.refuse_in_a_fight("Rest")
    woke = [c.id for c in play.table.party if c.sheet.rested_at == play.clock]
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


@play_move(Who.REFEREE)
def rest_party(play: Play, args: Args) -> None:
    """The whole party rests eight hours."""
    end_any_fight(play)
    party = play.party()
    if not party:
        raise Refusal("There is nobody to rest.")
    play.clock += REST_MINUTES
    text = f"Eight hours of rest give {listed(f.name for f in party)} every hit die back."
    play.say(text, *party, verdict="Rested", tone="good")
    for fighter in party:
        apply_rest(play, fighter)


@play_move()
def repair(play: Play, args: OnCharacter) -> None:
    """Spend five minutes on getting every armor die back."""
    fighter = play.active(args.character)
    if not fighter.spent_armor:
        raise Refusal(f"{fighter.name}’s armor needs no repair.")
    if not play.referee:
        play.refuse_in_a_fight("Repairs")
    done = [c.id for c in play.table.party if c.sheet.repaired_at == play.clock]
    if (not done or fighter.id in done) and not fighter.foe:
        play.clock += REPAIR_MINUTES
    mended = counted(sum(fighter.spent_armor.values()), "armor die")
    fighter.spent_armor = {}
    fighter.sheet = replace(fighter.sheet, repaired_at=play.clock)
    text = f"{fighter.name} spends five minutes on repairs and gets {mended} back."
    play.say(text, fighter, verdict="Repaired", tone="good")
