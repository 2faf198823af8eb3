"""A light game's monsters and prepared fights, and bringing them to the table."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Annotated, Any

from pydantic import Field

from rules.codec import Codec
from rules.controls import Control, Form, Input, primary, tap
from rules.dice.source import Dice
from rules.game import AnyTable
from rules.inputs import number, one_of
from rules.log import LogLine
from rules.moves import Args, Id, Move, Name, Outcome, Prose, Who, move
from rules.refusal import Refusal
from rules.shelves import FieldSpec, Shelf
from rules.table import Creature
from rules.toolkit.foes import free_name
from rules.words import counted, listed, plural, unnumbered

MONSTERS, FIGHTS = "monsters", "fights"
MAX_AT_ONCE = 20
Count = Annotated[int, Field(ge=1, le=MAX_AT_ONCE)]


@dataclass(frozen=True)
class Monster:
    """Each game adds its own numbers."""

    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[
        Prose, FieldSpec("Notes", "Only referees read these, beside it in a fight.", lines=True)
    ] = ""
    appearing: Annotated[Count, FieldSpec("How many", "The usual number.")] = 1


@dataclass(frozen=True)
class Foes:
    monster: Annotated[Id, FieldSpec("Monster", shelf=MONSTERS, required=True)] = ""
    count: Annotated[Count, FieldSpec("How many")] = 1
    hidden: Annotated[bool, FieldSpec("They lie in wait")] = False


@dataclass(frozen=True)
class PreparedFight:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[Prose, FieldSpec("Notes", "Only referees read these.", lines=True)] = ""
    foes: Annotated[
        tuple[Foes, ...], FieldSpec("Foes", row="group"), Field(min_length=1, max_length=10)
    ] = (Foes(),)


def _size(fight: PreparedFight) -> str:
    return counted(sum(one.count for one in fight.foes), "foe")


class AddFoes(Args):
    monster: Id
    # With none, its usual number.
    count: Count | None = None
    hidden: bool = False


@dataclass(frozen=True)
class Bestiary:
    monsters: Shelf[Any]
    # One of the monster's kind, under the monster's name, and anything that a referee should know.
    make: Callable[[AnyTable, Any, Dice], tuple[Creature[Any], str]]
    starter_fights: Callable[[], Mapping[str, PreparedFight]] = dict

    @cached_property
    def fights(self) -> Shelf[PreparedFight]:
        codec, starters = Codec(PreparedFight), self.starter_fights
        return Shelf(FIGHTS, "Prepared fights", "fight", codec, _size, starters, secret=True)

    def bring(self, table: AnyTable, foes: AddFoes | Foes, dice: Dice) -> Outcome[AnyTable]:
        monster = table.from_library(self.monsters, foes.monster, field="monster")
        count, ids = foes.count or monster.appearing, []
        remarks: dict[str, None] = {}
        for _ in range(count):
            foe, remark = self.make(table, monster, dice)
            name = free_name(table, monster.name, hidden=foes.hidden, alone=count == 1)
            sheet = replace(foe.sheet, note=monster.text)
            table = table.with_creature(replace(foe, name=name, sheet=sheet, hidden=foes.hidden))
            ids.append(foe.id)
            remarks[remark] = None
        if count > 1:
            text = f"{count} {plural(monster.name)} {'lie in wait' if foes.hidden else 'appear'}."
        else:
            text = f"{table.creatures[ids[0]].name} {'lies in wait' if foes.hidden else 'appears'}."
        asides = (LogLine(remark, secret=True) for remark in remarks if remark)
        return Outcome(table, (LogLine(text, secret=foes.hidden), *asides), {"foes": [*ids]})

    def bring_fight(self, table: AnyTable, key: str, dice: Dice) -> Outcome[AnyTable]:
        fight = table.from_library(self.fights, key, field="fight")
        lines: list[LogLine] = []
        if not all(one.monster for one in fight.foes):
            raise Refusal(f"{fight.name} has a row with no monster.", field="fight")
        for foes in fight.foes:
            brought = self.bring(table, foes, dice)
            table = brought.table
            lines += brought.lines
        notes = [LogLine(f"{fight.name}: {fight.text}", secret=True)] if fight.text else []
        return Outcome(table, (*lines, *notes))

    def move(self) -> Move[AnyTable, AddFoes]:
        @move(Who.REFEREE)
        def add_foes(table: AnyTable, args: AddFoes, dice: Dice) -> Outcome[AnyTable]:
            """Put foes from the bestiary on the table. The answer has their ids, as `foes`."""
            return self.bring(table, args, dice)

        return add_foes

    def controls(self, table: AnyTable) -> Iterator[Control]:
        if monsters := table.shelf(self.monsters):
            inputs = (
                one_of("monster", "Monster", ((key, one.name) for key, one in monsters.items())),
                number("count", "How many", None, 1, MAX_AT_ONCE, "Left empty: the usual number."),
                Input("hidden", "Keep them hidden for now", "tick"),
            )
            yield Form("Add monsters", inputs, (primary(tap("Add", "add_foes")),))
        taps = tuple(
            replace(tap(one.name, "start_fight", fight=key), hint=self._roster(table, one))
            for key, one in table.shelf(self.fights).items()
        )
        if taps:
            yield Form("Prepared fight", (), taps, folded=True)

    def _roster(self, table: AnyTable, fight: PreparedFight) -> str:
        known, counts = table.shelf(self.monsters), Counter[str]()
        for one in fight.foes:
            if one.monster in known:
                counts[known[one.monster].name] += one.count
        return listed(f"{n} {plural(name)}" if n > 1 else name for name, n in counts.items())

    def noting_plain_foes(self, add_foe: Move[AnyTable, Any]) -> Move[AnyTable, Any]:
        """A foe that is given only a name may be a monster's name, mistyped in a written fight."""

        @wraps(add_foe.run)
        def run(table: AnyTable, args: Any, dice: Dice) -> Outcome[AnyTable]:
            added, kind = add_foe.run(table, args, dice), unnumbered(args.name)
            known = [one.name for one in table.shelf(self.monsters).values()]
            if not known or args.model_fields_set != {"name"}:
                return added
            known += (unnumbered(one.name) for one in table.creatures.values() if one.foe)
            if kind.casefold() in map(str.casefold, known):
                return added
            text = f"The bestiary has no {kind}, so it has a plain foe’s numbers."
            return replace(added, lines=(*added.lines, LogLine(text, secret=True)))

        return replace(add_foe, run=run)

    def bring_into_play(self, table: AnyTable, shelf: str, key: str) -> Control | None:
        if shelf == FIGHTS:
            return tap("Start it", "start_fight", fight=key)
        return tap(f"Add {table.shelf(self.monsters)[key].appearing}", "add_foes", monster=key)
