"""The order of a round: those before the enemies, the enemies, those after."""

from dataclasses import replace

from rules.games.brimstone.engine.play import Play
from rules.games.brimstone.engine.vigour import wound
from rules.games.brimstone.state import Fight, Figure, GameTable, Stance, Turn
from rules.refusal import Refusal
from rules.table import Status
from rules.words import listed


def without(ids: tuple[str, ...], who: str) -> tuple[str, ...]:
    return tuple(other for other in ids if other != who)


def fight_without(fight: Fight, who: str) -> Fight:
    return replace(
        fight,
        before=without(fight.before, who),
        after=without(fight.after, who),
        awaited=without(fight.awaited, who),
        delayed=without(fight.delayed, who),
        acted=without(fight.acted, who),
        extra=without(fight.extra, who),
        winded=without(fight.winded, who),
        turn=None if fight.turn_of(who) else fight.turn,
    )


def due(table: GameTable) -> list[Figure]:
    """Those who may take their turn now, in whatever order they like."""
    fight = table.scene.fight
    return [c for c in table.party if fight and fight.is_due(c.id)]


def awaited(table: GameTable) -> list[Figure]:
    fight = table.scene.fight
    return [c for c in table.party if fight and c.id in fight.awaited]


def begin_turn(play: Play, who: str) -> None:
    """Taking a turn ends the last player's, so that nobody waits on a forgotten tap."""
    if play.fight.turn_of(who):
        return
    finish_turn(play)
    fight = play.fight
    turn = Turn(who, movement_only=who in fight.winded)
    play.change_fight(turn=turn, winded=without(fight.winded, who))
    if play.options.styles_last == "turn":
        play.change(who, stance=Stance())


def finish_turn(play: Play) -> None:
    fight = play.fight
    if (turn := fight.turn) is None:
        return
    # An extra action that was never used lapses with the turn that paid for it.
    extra = fight.extra if turn.who in fight.winded else without(fight.extra, turn.who)
    play.change_fight(turn=None, acted=(*fight.acted, turn.who), extra=extra)
    pass_reaction_on(play)


def pass_reaction_on(play: Play) -> None:
    if play.options.reaction_returns == "turn":
        play.change_fight(reaction_spent=False)


def why_no_action(fight: Fight, actor: Figure) -> str:
    turn = fight.turn_of(actor.id)
    if actor.id in fight.extra:
        return ""
    if not fight.holds(actor.id):
        return f"{actor.name} must roll initiative first."
    if not fight.is_due(actor.id):
        why = f"It is not {actor.name}’s turn."
    elif turn.movement_only if turn else actor.id in fight.winded:
        why = f"After a Heroic Reaction, {actor.name}’s turn is movement only."
    elif turn and turn.struck:
        why = f"{actor.name} has taken this turn’s major action."
    else:
        return ""
    return why if fight.reaction_spent else f"{why} The Heroic Reaction would give an extra action."


def spend_action(play: Play, who: str) -> None:
    """Pay for an attack or a spell. The referee may have anyone act at any time."""
    fight = play.table.scene.fight
    if fight is None:
        play.change(who, stance=Stance())
    elif why := why_no_action(fight, play[who]):
        if not play.table.viewer.referee:
            raise Refusal(why)
    elif who in fight.extra:
        play.change_fight(extra=without(fight.extra, who))
    else:
        begin_turn(play, who)
        play.change_fight(turn=Turn(who, struck=True))


def open_enemies_turn(play: Play) -> None:
    play.change_fight(phase="enemies", awaited=())
    play.say("The enemies act.", kind="turn")


def _open_round(play: Play) -> None:
    fight, options = play.fight, play.options
    play.change_fight(
        round=fight.round + 1,
        phase="before",
        acted=(),
        delayed=fight.delayed if options.delay_lasts == "fight" else (),
        reaction_spent=fight.reaction_spent and options.reaction_returns == "fight",
    )
    play.say(f"Round {play.fight.round} begins.")
    for fighter in play.table.party:
        if options.styles_last == "round":
            play.change(fighter.id, stance=Stance())
        if options.bleeding and fighter.status is Status.DYING and fight.holds(fighter.id):
            play.say(f"{fighter.name} bleeds for {options.bleeding}.")
            wound(play, fighter.id, options.bleeding, injures=False)
    if first := due(play.table):
        play.say(f"Before the enemies: {listed(c.name for c in first)}.", kind="turn")


def move_fight_on(play: Play) -> None:
    """For the end of a move, which may have left nobody to wait for."""
    if (fight := play.table.scene.fight) is not None:
        # They may have died, or their creation may have been undone.
        if fight.turn and all(who.id != fight.turn.who for who in play.table.party):
            finish_turn(play)
        if play.fight.phase == "after" and not due(play.table):
            _open_round(play)
        if play.fight.phase == "before" and not due(play.table) and not awaited(play.table):
            open_enemies_turn(play)
