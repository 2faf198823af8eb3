"""The roller for a random table, which follows its links to other tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.dice import roller
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.dice.terms import Expression
from rules.log import Die, LogLine
from rules.random_tables.links import loop_refusal
from rules.random_tables.results import Card, Count, Gold, Part, TableLink, parse_result
from rules.random_tables.table import RandomTable, name_key, single_die
from rules.refusal import Refusal

MAX_RESULTS = 60
MAX_CARDS = 100


@dataclass(frozen=True)
class FoundCard:
    """A card that came up. Without an id, it is a plain one that has yet to be written."""

    name: str
    card: str | None = None
    worth: int = 0


# Given the name in a result, the deck's card, or None where nothing is there to draw.
Draw = Callable[[str], FoundCard | None]


@dataclass(frozen=True)
class TableResult:
    total: int
    text: str
    lines: tuple[LogLine, ...]
    gold: int
    finds: tuple[FoundCard, ...]


def roll_on(
    table: RandomTable, tables: Mapping[str, RandomTable], dice: Dice, draw: Draw = FoundCard
) -> TableResult:
    """Dice are thrown as they are read: the table's own, then each in its result from the left."""
    roller = _Roller(tables, dice, draw)
    total, shown, text = roller.roll(table, ())
    first = LogLine(f"{table.name}: {text}", shown, str(total))
    return TableResult(total, text, (first, *roller.onward), roller.gold, tuple(roller.finds))


@dataclass
class _Roller:
    tables: Mapping[str, RandomTable]
    dice: Dice
    draw: Draw
    gold: int = 0
    results: int = 0
    finds: list[FoundCard] = field(default_factory=list)
    onward: list[LogLine] = field(default_factory=list)

    def roll(self, table: RandomTable, path: tuple[str, ...]) -> tuple[int, tuple[Die, ...], str]:
        if table.name in path:
            raise loop_refusal([*path[path.index(table.name) :], table.name])
        shown: list[Die] = []
        if sides := single_die(table):
            total = self.dice.roll(1, sides, label=table.name)[0] if sides > 1 else 1
            shown += [Die(total, sides)] * (sides > 1)
        else:
            total = self.throw(parse(table.dice), shown)
        rows = [row for row in table.rows if row.low <= total <= row.high]
        self.results += max(len(rows), 1)
        if self.results > MAX_RESULTS:
            raise Refusal(f"That leads to over {MAX_RESULTS} results: roll on fewer tables.")
        path = (*path, table.name)
        texts = ["".join(self.say(p, path, shown) for p in parse_result(row.text)) for row in rows]
        return total, tuple(shown), "; ".join(texts) or f"nothing is written for {total}"

    def throw(self, expression: Expression, shown: list[Die]) -> int:
        rolled = roller.roll(expression, self.dice)
        shown += rolled.dice
        return rolled.total

    def say(self, part: Part, path: tuple[str, ...], shown: list[Die]) -> str:
        match part:
            case str():
                return part
            case Count():
                return f"{self.throw(part.dice, shown):,} ({part.written})"
            case Gold():
                amount = max(0, self.throw(part.amount, shown))
                self.gold += amount
                return f"{amount:,} gold"
            case Card():
                return self.find(part, shown)
            case TableLink():
                return self.follow_link(part, path, shown)

    def find(self, card: Card, shown: list[Die]) -> str:
        worth = max(0, self.throw(card.worth, shown)) if card.worth else 0
        found = FoundCard(card.name, worth=worth) if card.worth else self.draw(card.name)
        if found is None:
            return f"{card.name} of the referee’s choice"
        self.finds.append(found)
        if len(self.finds) > MAX_CARDS:
            raise Refusal(f"That leads to over {MAX_CARDS} cards: ask for fewer.")
        return f"{found.name} (worth {found.worth:,} gold)" if found.worth else found.name

    def follow_link(self, onward: TableLink, path: tuple[str, ...], shown: list[Die]) -> str:
        table = self.tables.get(name_key(onward.table))
        if table is None:
            raise Refusal(f"{path[-1]} rolls on “{onward.table}”, and there is no such table.")
        texts = []
        for _ in range(self.throw(onward.times, shown) if onward.times else 1):
            place = len(self.onward)
            total, dice, text = self.roll(table, path)
            self.onward.insert(place, LogLine(f"On {table.name}, {total}.", dice, kind="detail"))
            texts.append(text)
        return ", ".join(texts) or "nothing"
