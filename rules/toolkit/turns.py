"""Turn order, for a game that rolls initiative."""

from dataclasses import dataclass, replace

from rules.controls import primary, tap
from rules.dice.source import Dice
from rules.log import LogLine, folded
from rules.moves import Args, Outcome, Who, move
from rules.refusal import Forbidden, Refusal
from rules.toolkit.rolls import Pool
from rules.toolkit.sheet import Figure, GameMove, GameTable, is_up
from rules.widgets import Board, Prompt, Tags
from rules.words import listed


@dataclass(frozen=True)
class Order:
    """Ids with their initiative, first to last. Some may have fallen or left since.

    Those who came after it was rolled have none.
    """

    places: tuple[tuple[str, int | None], ...]
    at: int = 0
    round: int = 1


@dataclass(frozen=True)
class Turns:
    """A scene that holds nothing else."""

    order: Order | None = None


def in_a_fight(table: GameTable) -> bool:
    return isinstance(table.scene, Turns) and table.scene.order is not None


def _takes_turns(figure: Figure) -> bool:
    return is_up(figure) and not figure.hidden


def _with_latecomers(table: GameTable, order: Order) -> Order:
    """Computed on read and not on arrival, since there are many ways to join a table or get up."""
    placed = {key for key, _ in order.places}
    late = (c.id for c in table.creatures.values() if c.id not in placed and _takes_turns(c))
    return replace(order, places=(*order.places, *((key, None) for key in late)))


def _acting(table: GameTable, order: Order) -> Order | None:
    """The order moved on to the first who can act, if anyone can."""
    order = _with_latecomers(table, order)
    for ahead in range(len(order.places)):
        laps, at = divmod(order.at + ahead, len(order.places))
        figure = table.creatures.get(order.places[at][0])
        if figure and _takes_turns(figure):
            return replace(order, at=at, round=order.round + laps)
    return None


def whose_turn(table: GameTable) -> str | None:
    now = table.scene.order and _acting(table, table.scene.order)
    return now.places[now.at][0] if now else None


def _whose(table: GameTable, order: Order) -> str:
    return f"Round {order.round}, {table.creatures[order.places[order.at][0]].name}’s turn"


def initiative(pool: Pool) -> tuple[GameMove, ...]:
    @move(Who.REFEREE)
    def roll_initiative(table: GameTable, args: Args, dice: Dice) -> Outcome[GameTable]:
        """Put everyone in sight in order, highest first. Characters go before foes on a tie."""
        figures = [c for c in table.creatures.values() if _takes_turns(c)]
        if not figures:
            raise Refusal("There is nobody to put in order.")
        falls = [(c, pool.throw(dice, f"{c.name}’s initiative")) for c in figures]
        falls.sort(key=lambda pair: (-pair[1].total, pair[0].foe))
        order = Order(tuple((c.id, fall.total) for c, fall in falls))
        lines = (LogLine(f"{c.name} rolls initiative: {fall.sum}.", fall.dice) for c, fall in falls)
        return Outcome(
            table.with_scene(Turns(order)), (*folded(lines), LogLine(f"{_whose(table, order)}."))
        )

    return roll_initiative, end_turn, end_fight


@move(Who.ANYONE)
def end_turn(table: GameTable, args: Args, dice: Dice) -> Outcome[GameTable]:
    """Pass the turn on. It takes the referee, or the player whose turn it is."""
    now = table.scene.order and _acting(table, table.scene.order)
    if not now:
        raise Refusal("Nobody has a turn to end.")
    if not table.viewer.runs(now.places[now.at][0]):
        raise Forbidden("It is not your turn.")
    order = _acting(table, replace(now, at=now.at + 1)) or now
    return Outcome(
        table.with_scene(Turns(order)), (LogLine(f"{_whose(table, order)}.", kind="turn"),)
    )


@move(Who.REFEREE)
def end_fight(table: GameTable, args: Args, dice: Dice) -> Outcome[GameTable]:
    """Stop taking turns. The foes in sight leave the table."""
    if table.scene.order is None:
        raise Refusal("No fight is on.")
    foes = [c for c in table.creatures.values() if c.foe and not c.hidden]
    lines = [LogLine("The fight is over.")]
    if standing := listed(foe.name for foe in foes if is_up(foe)):
        lines.append(LogLine(f"Still standing at the end: {standing}."))
    table = table.without(*(foe.id for foe in foes))
    return Outcome(table.with_scene(Turns()), tuple(lines))


def turn_prompt(figure: Figure) -> Prompt:
    text = f"{figure.name}’s turn. Attack, or try something else, with the buttons below."
    return Prompt("turn", text, (tap("End turn", "end_turn"),), "good")


def turn_board(table: GameTable) -> Board:
    referee, order = table.viewer.referee, table.scene.order
    if order is None:
        start = referee and table.party
        return Board(
            "The scene", turn=(tap("Roll initiative", "roll_initiative"),) if start else ()
        )
    controls = [tap("End the fight", "end_fight")] if referee else []
    now = _acting(table, order)
    is_theirs = now and table.viewer.runs(now.places[now.at][0])
    turn = (primary(tap("Next" if referee else "End turn", "end_turn")),) if is_theirs else ()
    names = tuple(
        figure.name if total is None else f"{figure.name} {total}"
        for key, total in (now.places if now else ())
        if (figure := table.creatures.get(key)) and _takes_turns(figure)
    )
    status = _whose(table, now) if now else "Nobody is left standing"
    return Board(
        "The fight", status, tuple(controls), (Tags("Initiative", names),), urgent=True, turn=turn
    )
