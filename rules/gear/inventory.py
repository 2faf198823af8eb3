"""`Inventory`: rows of gear, which can also be read and written as one text."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from rules.gear.catalogue import LineReader
from rules.gear.lines import line_of, read_line
from rules.gear.rows import MAX_COUNT, Gear, key_of
from rules.refusal import Refusal


@dataclass(frozen=True)
class Inventory:
    rows: tuple[Gear, ...] = ()
    # The text that the rows were last read from.
    written: str = ""

    def __bool__(self) -> bool:
        return bool(self.rows)

    @property
    def weight(self) -> float:
        return sum(row.load for row in self.rows)

    @property
    def text(self) -> str:
        """Word for word as it was written, for as long as that says what the rows do."""
        lines = [line_of(row) for row in self.rows]
        same = [line_of(row) for row in self._read(self.written)] == lines
        return self.written if same else "\n".join(lines)

    def get(self, key: str) -> Gear | None:
        return next((row for row in self.rows if row.id == key), None)

    def rewritten(
        self, text: str, new_id: Callable[[], str], reader: LineReader = read_line
    ) -> Self:
        """Just what the text lists. A thing that stays keeps its id."""
        read = self._read(text, reader)
        kept = {row.id for row in read}
        spare = _grouped((row for row in self.rows if row.id not in kept), _kind)

        def id_for(row: Gear) -> str:
            alike = spare[_kind(row)]
            return row.id or (alike.popleft().id if alike else new_id())

        rows = (replace(row, id=id_for(row), place=at) for at, row in enumerate(read))
        return replace(self, rows=tuple(rows), written=text)

    def with_lines(self, text: str, new_id: Callable[[], str]) -> Self:
        return self.rewritten("\n".join(filter(None, (self.text, text))), new_id)

    def _read(self, text: str, reader: LineReader = read_line) -> list[Gear]:
        """A row's own line is that row, however else it might be read."""
        known = _grouped(self.rows, line_of)
        lines = map(str.strip, text.split("\n"))
        found = ([known[line].popleft()] if known[line] else reader(line) for line in lines)
        return [row for rows in found for row in rows]

    def adding(self, things: Iterable[Gear], new_id: Callable[[], str]) -> tuple[Self, list[str]]:
        """With the id of the row that each thing joins or begins."""
        rows, ids = {row.id: row for row in self.rows}, []
        last = max((row.place for row in self.rows), default=0)
        kinds = _grouped(self.rows, _kind)
        for place, thing in enumerate(things, last + 1):
            alike = (rows[row.id] for row in kinds[_kind(thing)])
            if held := next((row for row in alike if _can_join(row, thing)), None):
                row = _joined(held, thing)
            else:
                row = replace(thing, id=new_id(), place=place)
                kinds[_kind(row)].appendleft(row)
            if row.count > MAX_COUNT:
                raise Refusal(f"A row of gear holds at most {MAX_COUNT:,}.", field="count")
            rows[row.id] = row
            ids.append(row.id)
        return replace(self, rows=tuple(rows.values())), ids

    def with_row(self, changed: Gear) -> Self:
        return replace(self, rows=tuple(changed if r.id == changed.id else r for r in self.rows))

    def less(self, row: Gear, count: int) -> Self:
        if count < row.count:
            return self.with_row(replace(row, count=row.count - count))
        return replace(self, rows=tuple(one for one in self.rows if one.id != row.id))


NO_GEAR = Inventory()


def _kind(row: Gear) -> Hashable:
    return key_of(row.name), row.note


def _grouped(rows: Iterable[Gear], by: Callable[[Gear], Hashable]) -> dict[Hashable, deque[Gear]]:
    groups: dict[Hashable, deque[Gear]] = defaultdict(deque)
    for row in rows:
        groups[by(row)].append(row)
    return groups


def _can_join(held: Gear, thing: Gear) -> bool:
    """A weight or a worth that one of them lacks is taken from the other."""
    pairs = ((held.weight, thing.weight), (held.gold, thing.gold))
    return all(not (ours and theirs) or abs(ours - theirs) < 1e-6 for ours, theirs in pairs)


def _joined(held: Gear, thing: Gear) -> Gear:
    weight, gold = held.weight or thing.weight, held.gold or thing.gold
    return replace(held, count=held.count + thing.count, weight=weight, gold=gold)
