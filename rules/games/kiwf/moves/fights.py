"""Starting, pausing and ending a fight."""

from dataclasses import replace

from rules.games.kiwf.engine.foes import bring_group, detach
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.play import Play, refuse_without_traits
from rules.games.kiwf.engine.recovery import REPAIR_MINUTES, recover
from rules.games.kiwf.library import FIGHTS
from rules.games.kiwf.moves.arguments import all_named
from rules.games.kiwf.state import Turns
from rules.moves import Args, Id, Ids, OnCharacter, Prose, Who, play_move
from rules.refusal import Refusal, refuse_if_stale
from rules.words import listed


class StartFight(Args):
    # Nobody means the whole party, and every foe on the table.
    characters: Ids = ()
    fight: Id = ""


@play_move(Who.REFEREE)
def start_fight(play: Play, args: StartFight) -> None:
    """Roll the hit dice of those not yet fighting. A prepared fight brings its foes."""
    called = all_named(play, args.characters) or sorted(play.in_play(), key=lambda f: f.foe)
    joining = [fighter for fighter in called if not fighter.awaits_traits]
    unready = [fighter for fighter in called if fighter.awaits_traits]
    seen_on = any(f.faces is not None and not f.hidden for f in play.everyone())
    if play.scene.lull:
        play.scene = replace(play.scene, lull=False)
        play.say("The lull is over, and the same fight goes on.")
    elif not seen_on:
        play.say("A fight begins!", secret=all(f.hidden for f in joining) and not args.fight)
    if args.fight:
        prepared = play.table.shelf(FIGHTS).get(args.fight)
        if prepared is None:
            raise Refusal("That fight is not in the library.", field="fight")
        play.say(f"{prepared.name}. {prepared.text}".strip(), secret=True, kind="detail")
        later = tuple(group for group in prepared.groups if group.arrives > 1 and group.monster)
        notes = "\n".join(filter(None, dict.fromkeys((play.scene.notes, prepared.text))))
        play.scene = replace(play.scene, reserves=(*play.scene.reserves, *later), notes=notes)
        for group in prepared.groups:
            if group.arrives == 1:
                joining += bring_group(play, group)
    elif not play.table.scene.lull and all(fighter.faces is not None for fighter in joining):
        for fighter in unready:
            refuse_without_traits(fighter)
        raise Refusal(
            "They are all in the fight already." if joining else "Nobody is here to fight."
        )
    for fighter in joining:
        join(play, fighter)
    unseen = all(line.secret for line in play.lines)
    for fighter in unready:
        text = f"{fighter.name} has no traits yet, and can join once they are rolled."
        play.say(text, secret=unseen)


@play_move()
def join_fight(play: Play, args: OnCharacter) -> None:
    """Roll one's hit dice and join the fight that is on."""
    play.refuse_outside_a_fight()
    fighter = play.active(args.character)
    if fighter.faces is not None:
        raise Refusal(f"{fighter.name} is in the fight already.")
    join(play, fighter)


class FightNotes(Args):
    text: Prose
    version: Id | None = None


@play_move(Who.REFEREE)
def write_fight_notes(play: Play, args: FightNotes) -> None:
    """Write what only referees see beside this fight. A line that begins "Round 3" shows then."""
    play.refuse_outside_a_fight()
    refuse_if_stale(args.version, play.scene.notes)
    play.scene = replace(play.scene, notes=args.text)
    play.say("The fight’s notes are rewritten.", secret=True)


class Lull(Args):
    on: bool = True


@play_move(Who.REFEREE)
def lull(play: Play, args: Lull) -> None:
    """Pause the fight or take it up again. No die changes."""
    play.refuse_outside_a_fight()
    if play.table.scene.lull == args.on:
        raise Refusal("There is a lull already." if args.on else "There is no lull.")
    play.scene = replace(play.scene, lull=args.on)
    play.say("A lull falls. Every die stays as it is." if args.on else "The fight goes on.")


@play_move(Who.REFEREE)
def end_fight(play: Play, args: Args) -> None:
    """Five quiet minutes: survival checks, a hit die back, armor repaired. The foes leave."""
    play.refuse_outside_a_fight()
    everyone = play.everyone()
    seen = play.turns.round > 0 or any(
        not f.hidden and (f.faces is not None or not f.hit_dice) for f in everyone
    )
    play.say("The fight is over, and five quiet minutes pass.", secret=not seen)
    foes = [f for f in everyone if f.foe and (f.faces is not None or not f.in_play)]
    for foe in foes:
        detach(play, foe)
    for group in ([f for f in foes if not f.hidden], [f for f in foes if f.hidden]):
        if standing := [foe for foe in group if foe.in_play]:
            names = listed(foe.name for foe in standing)
            play.say(f"Still standing at the end: {names}.", *standing, kind="detail")
    for foe in foes:
        play.remove(foe)
    if seen:
        play.clock += REPAIR_MINUTES
        for fighter in play.everyone():
            recover(play, fighter)
    play.turns = Turns()
    play.scene = replace(play.scene, lull=False, reserves=(), notes="")


def end_any_fight(play: Play) -> None:
    """Before what takes hours. A referee is not told to end the fight: it ends, and says so."""
    if play.referee and play.fight_is_on:
        ended = end_fight(play.table, Args(), play.dice)
        play.start_from(ended.table)
        play.lines += ended.lines
