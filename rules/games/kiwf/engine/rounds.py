"""Rounds and turns."""

from dataclasses import replace

from rules.games.kiwf.engine.blows import hurt
from rules.games.kiwf.engine.conditions import end_conditions
from rules.games.kiwf.engine.contests import Score, Scoring, initiative_pool
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.play import Play, Roster
from rules.games.kiwf.state import Turns
from rules.log import folded


def able(roster: Roster) -> list[Fighter]:
    return [fighter for fighter in roster.combatants() if not fighter.helpless]


def waiting(roster: Roster) -> list[Fighter]:
    """Those who still have a turn to come this round."""
    turns = roster.turns
    viewer = roster.table.viewer
    up = {turns.unseen, "" if turns.held and viewer.referee else turns.current}
    rest = (f for f in able(roster) if f.id not in up and not roster.has_acted(f))
    return [fighter for fighter in rest if viewer.sees(fighter.creature)]


def suffer(play: Play, fighter: Fighter) -> None:
    """Take one round's worth of poison, flame and the like."""
    for condition in fighter.conditions:
        if condition.each_round and fighter.in_play:
            if play.narrating:
                play.say(f"{condition.name} works on {fighter.name}.", fighter)
            hurt(play, fighter, condition.each_round, "direct")


def new_round(play: Play) -> None:
    number = play.turns.round + 1
    play.turns = Turns(number, count=play.turns.count)
    if play.narrating:
        play.say(f"Round {number} begins.")
    for fighter in play.combatants():
        if fighter.conditions:
            end_conditions(play, fighter, lambda c: c.lasts == "rounds" and c.ends < number)
            suffer(play, fighter)


def begin_turn(play: Play, fighter: Fighter) -> None:
    fighter.guarding = ""
    turns = play.turns
    acted = tuple(i for i in turns.acted if i != fighter.id)
    if fighter.hidden:
        play.turns = replace(turns, unseen=fighter.id, acted=acted)
    else:
        play.turns = Turns(turns.round, fighter.id, acted, count=turns.count + 1)


def end_turn(play: Roster, *, in_secret: bool = False) -> None:
    """In secret only an unseen foe's turn ends, and what the players see stays as it is."""
    turns = play.turns
    if in_secret:
        play.turns = replace(turns, unseen="", acted=_with(turns.acted, turns.unseen))
        return
    never_began = turns.held and play.referee
    acted = _with(turns.acted, turns.unseen if play.referee or not turns.held else "")
    play.turns = Turns(
        turns.round, acted=_with(acted, "" if never_began else turns.current), count=turns.count + 1
    )


def spend_turn(play: Play, fighter: Fighter) -> None:
    """Use up a turn that has not come yet."""
    turns = play.turns
    if turns.round and fighter.id not in (turns.current, turns.unseen):
        play.turns = replace(turns, acted=_with(turns.acted, fighter.id))


def _with(ids: tuple[str, ...], one: str) -> tuple[str, ...]:
    return (*ids, one) if one and one not in ids else ids


def roll_initiative(play: Play) -> None:
    """Those in sight settle it among themselves; hidden foes then try in secret to beat them."""
    pools = {fighter: initiative_pool(fighter) for fighter in able(play)}
    scoring = Scoring("initiative", play.options.most_successes)
    told = len(play.lines)
    scores = {f: scoring.score(play, f, pool) for f, pool in pools.items() if not f.hidden}
    rivals: dict[Fighter, Score] = {}
    if scores:
        first = scoring.winner(play, pools, scores)
        begin_turn(play, first)
        play.lines[told:] = folded(play.lines[told:])
        play.say(f"{first.name} goes first.", first)
        rivals[first] = scores[first]
    if hidden := [fighter for fighter in pools if fighter.hidden]:
        scoring = replace(scoring, secret=True)
        told = len(play.lines)
        rivals |= {fighter: scoring.score(play, fighter, pools[fighter]) for fighter in hidden}
        sooner = scoring.winner(play, pools, rivals)
        play.lines[told:] = folded(play.lines[told:])
        if sooner.hidden:
            begin_turn(play, sooner)
            play.turns = replace(play.turns, held=True)
            play.say(f"{sooner.name}, unseen, is quicker than anyone.", sooner)
