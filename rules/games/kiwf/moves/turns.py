"""Initiative, and passing the turn."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.games.kiwf.engine import rounds
from rules.games.kiwf.engine.fighter import Fighter
from rules.games.kiwf.engine.hit_dice import join
from rules.games.kiwf.engine.play import Play
from rules.games.kiwf.moves.arguments import all_named
from rules.moves import Args, Id, Ids, Who, play_move
from rules.refusal import Forbidden, Refusal
from rules.words import listed


class Opening(Args):
    # The number of the round that this opens, so that a second tap does not open another.
    round: Annotated[int, Field(ge=1)] | None = None


def _open_round(play: Play, number: int | None) -> None:
    if number is not None and number <= play.turns.round:
        raise Refusal(f"Round {number} has begun already.")
    late = [f for f in rounds.able(play) if not play.has_acted(f) and f.id != play.turns.current]
    if play.turns.round and (late := [f for f in late if f.id != play.turns.unseen]):
        play.say(f"No turn this round for {listed(f.name for f in late)}.", secret=True)
    play.scene = replace(play.scene, lull=False)
    rounds.new_round(play)


@play_move(Who.REFEREE)
def roll_initiative(play: Play, args: Opening) -> None:
    """Open the next round: everyone in the fight who can act rolls to go first."""
    play.refuse_outside_a_fight()
    _open_round(play, args.round)
    rounds.roll_initiative(play)
    play.answer(first=play.turns.current or None)


class PassTurn(Opening):
    # With nobody, the turn just ends.
    to: Id = ""
    along_with: Ids = Field((), description="For a referee: others whose turns end with this one.")


def _refuse_a_player(play: Play, args: PassTurn, next_up: Fighter | None) -> None:
    if not play.table.viewer.runs(play.turns.current):
        raise Forbidden("Only whoever has the turn can pass it on.")
    if args.along_with:
        raise Forbidden("Only the referee can end another’s turn.", field="along_with")
    if args.round is not None:
        if (
            rounds.waiting(play)
            or not play.options.roll_initiative_once
            or next_up not in rounds.able(play)
        ):
            raise Refusal("The referee opens the next round.")
    elif next_up and (
        next_up not in rounds.able(play)
        or next_up.id in (*play.turns.acted, play.turns.current, play.turns.unseen)
    ):
        raise Refusal(f"{next_up.name} has no turn to come this round.", field="to")


@play_move(Who.ANYONE)
def pass_turn(play: Play, args: PassTurn) -> None:
    """End the turn and pick who goes next. With `round`, they open that new round."""
    play.refuse_outside_a_fight()
    next_up = play.active(args.to) if args.to else None
    if not play.referee:
        _refuse_a_player(play, args, next_up)
    for other in all_named(play, args.along_with):
        rounds.spend_turn(play, other)
    turns = play.turns
    if next_up is None:
        if not turns.current and not turns.unseen:
            raise Refusal("Nobody has the turn.")
        unseen = turns.unseen if play.referee else ""
        if fighter := play.get(unseen or turns.current):
            play.say(f"{fighter.name}’s turn ends.", fighter, kind="turn")
        rounds.end_turn(play, in_secret=bool(unseen))
        play.turns = replace(play.turns, held=False)
        return

    join(play, next_up)
    if args.round is not None or not turns.round:
        _open_round(play, args.round)
        if not next_up.in_play:
            return
    elif next_up.id == (turns.unseen or turns.current) and play.referee:
        raise Refusal(f"It is {next_up.name}’s turn already.")
    elif next_up.hidden or next_up.id == turns.current:
        rounds.end_turn(play, in_secret=True)
        if not next_up.hidden:
            play.turns = replace(play.turns, held=False)
            play.say(f"The turn is back with {next_up.name}.", secret=True, kind="turn")
            return
    else:
        rounds.end_turn(play)
    again = ", for the second time this round" if next_up.id in play.turns.acted else ""
    rounds.begin_turn(play, next_up)
    play.say(f"It is {next_up.name}’s turn{again}.", next_up, kind="turn")
