"""`TableParts`: what the light games and the builder's games share, added to a bare `Game`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from pydantic import JsonValue

from rules.controls import tap
from rules.dice.source import Dice
from rules.game import AnyGame, AnyTable, Milestone
from rules.moves import Args, Id, Outcome, Who, move
from rules.table import Creature
from rules.toolkit import foes, turns
from rules.toolkit.base_sheet import is_up
from rules.toolkit.bestiary import Bestiary
from rules.toolkit.calls import Calls
from rules.toolkit.conditions import Conditions
from rules.toolkit.rests import Rests
from rules.toolkit.turns import AnyMove, Turns, acting, in_a_fight, turn_prompt
from rules.widgets import Board, Buttons, Prompt, Rows, SheetLayout, Text, Tile, Widget

T = TypeVar("T")
_MILESTONES: dict[str, Milestone] = {
    "start_fight": "fight begins",
    "roll_initiative": "fight begins",
    "end_fight": "fight ends",
}


def not_none(things: Iterable[T | None]) -> tuple[T, ...]:
    return tuple(thing for thing in things if thing is not None)


def _out_of_the_fight(sheet: Any) -> Any:
    lasting = tuple(one for one in sheet.conditions if one.until != "fight")
    return replace(sheet, call=None, conditions=lasting)


class Starting(Args):
    # A prepared fight, whose foes are put on the table first.
    fight: Id | None = None


@dataclass(frozen=True, kw_only=True)
class TableParts:
    bestiary: Bestiary
    calls: Calls
    roll_initiative: AnyMove
    conditions: Conditions | None = field(default_factory=Conditions)
    rests: Rests | None = None
    attacks: foes.GroupAttacks | None = None
    # What the rules do as a fight begins.
    opening: Callable[[AnyTable], Outcome[AnyTable]] = lambda table: Outcome(table, ())

    def added_to(self, game: AnyGame) -> AnyGame:
        has_turns = issubclass(game.scene.type, Turns)
        moves = [*game.moves, foes.show_foe, foes.clear_foes, self.bestiary.move()]
        moves.append(self.bestiary.noting_plain_foes(game.moves_by_name["add_foe"]))
        moves += self.calls.moves()
        moves += self._turn_moves() if has_turns else ()
        moves += self.conditions.moves() if self.conditions else ()
        moves += (part.move() for part in (self.rests, self.attacks) if part)
        return replace(
            game,
            moves=tuple({one.name: one for one in moves}.values()),
            layout=lambda table, figure: self._layout(table, figure, game.layout(table, figure)),
            tile=lambda table, figure: self._tile(table, figure, game.tile(table, figure)),
            facts=lambda table, figure: {**self._facts(figure), **game.facts(table, figure)},
            board=lambda table: self._board(table, game.board(table)),
            for_transfer=lambda sheet: _out_of_the_fight(game.for_transfer(sheet)),
            is_beaten=lambda sheet: not sheet.can_act,
            shelves=(self.bestiary.monsters, *[self.bestiary.fights] * has_turns),
            bestiary=(self.bestiary.monsters, "monster"),
            bring_into_play=self.bestiary.bring_into_play,
            call_for=self.calls.call_for,
            milestones={**(_MILESTONES if has_turns else {}), **game.milestones},
        )

    def _turn_moves(self) -> tuple[AnyMove, ...]:
        def opened(before: AnyTable, begun: Outcome[AnyTable]) -> Outcome[AnyTable]:
            more = Outcome(begun.table, ()) if in_a_fight(before) else self.opening(begun.table)
            return Outcome(more.table, (*begun.lines, *more.lines))

        @move(Who.REFEREE)
        def start_fight(table: AnyTable, args: Starting, dice: Dice) -> Outcome[AnyTable]:
            """Begin a fight. The foes of a prepared `fight` join one that is already on."""
            ready = Outcome(table, ())
            if args.fight:
                ready = self.bestiary.bring_fight(table, args.fight, dice)
                if in_a_fight(table):
                    return ready
            begun = opened(table, turns.begin_fight(ready.table, self.roll_initiative, dice))
            return Outcome(begun.table, (*ready.lines, *begun.lines))

        def roll(table: AnyTable, args: Args, dice: Dice) -> Outcome[AnyTable]:
            return opened(table, self.roll_initiative(table, args, dice))

        roll.__doc__ = self.roll_initiative.run.__doc__
        return start_fight, replace(self.roll_initiative, run=roll), turns.end_turn, turns.end_fight

    def _facts(self, figure: Creature[Any]) -> dict[str, JsonValue]:
        names: list[JsonValue] = [one.name for one in figure.sheet.conditions]
        return {"conditions": names} if self.conditions else {}

    def _layout(self, table: AnyTable, figure: Creature[Any], own: SheetLayout) -> SheetLayout:
        if not figure.in_play:
            return own
        labels = {one.label for one in (*own.vitals, *own.details) if not isinstance(one, Prompt)}

        def unused(label: str) -> str:
            """A design's field may have any name."""
            return label if label not in labels else unused(f"{label} in play")

        first: list[Widget | None] = [
            self.calls.prompt(table, figure) or turn_prompt(table, figure)
        ]
        upkeep = [marks.form(table, figure)] if (marks := self.conditions) else []
        rest = self.rests.control(table, figure) if self.rests and self.rests.on_sheets else None
        rows = marks.rows(table, figure, unused("Conditions")) if marks else None
        controls, details = not_none((rest, *upkeep)), list(own.details)
        more = next((w for w in details if isinstance(w, Buttons) and w.label == "More"), None)
        if more:
            details[details.index(more)] = replace(more, controls=(*controls, *more.controls))
        elif controls:
            details.insert(0, Buttons(unused("More"), controls))
        # Below the buttons that roll, so that none shifts, and above any list or text.
        words = (at for at, one in enumerate(own.vitals) if isinstance(one, Rows | Text))
        at = next(words, len(own.vitals)) if is_up(figure) else 0
        vitals = (*first, *own.vitals[:at], rows, *own.vitals[at:])
        return replace(own, vitals=not_none(vitals), details=tuple(details))

    def _tile(self, table: AnyTable, figure: Creature[Any], own: Tile) -> Tile:
        referee, order = table.viewer.referee, turns.current_order(table)
        answer = self.calls.control(table, figure) if table.viewer.runs(figure.id) else None
        waits = figure.sheet.call and is_up(figure) and (referee or not figure.foe)
        tags = [one.name for one in figure.sheet.conditions]
        tags += [f"To roll: {figure.sheet.call.label}"] if waits else []
        tags += ["Misses this round"] if order and order.misses(figure.id) else []
        return replace(
            own,
            actions=(answer, *own.actions[1:]) if answer else own.actions,
            tags=tuple(dict.fromkeys((*own.tags, *tags))),
            current=any(one.id == figure.id for one in acting(table)),
            note=figure.sheet.note if referee else "",
        )

    def _board(self, table: AnyTable, own: Board | None) -> Board | None:
        if own is None or not table.viewer.referee:
            return own
        in_sight = any(one.foe and not one.hidden for one in table.creatures.values())
        controls = (
            *self.bestiary.controls(table),
            *own.controls,
            self.calls.form(table),
            self.rests.control(table) if self.rests else None,
            tap("Clear the foes", "clear_foes") if in_sight and not in_a_fight(table) else None,
        )
        several = self.conditions.form_for_several(table) if self.conditions else None
        return replace(
            own,
            controls=not_none(controls),
            groups=tuple(self.attacks.actions(table)) if self.attacks else (),
            for_picked=not_none((*own.for_picked, several)),
        )
