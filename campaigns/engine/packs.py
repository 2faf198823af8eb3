"""A pack is wherever gear can lie: with a character, or in one of the party's piles."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Model

from campaigns.engine.ledger import Ledger
from rules.gear.inventory import Inventory
from rules.gear.lines import line_of
from rules.gear.rows import Gear
from rules.refusal import NotFound, Refusal
from sheets.ids import new_id
from sheets.inventory import dump_inventory, load_inventory
from sheets.models import Character

# As one text, which is as much as `write_gear` takes.
MAX_CHARACTERS = 20_000
GONE = "That gear is no longer there."


@dataclass(frozen=True)
class Pack:
    row: Model
    column: str
    # The character's id, or the pile's name.
    key: str
    name: str
    # Only a referee knows what a foe carries.
    secret: bool = False

    @property
    def gear(self) -> Inventory:
        return load_inventory(getattr(self.row, self.column))

    def find(self, gear: str) -> Gear:
        if (row := self.gear.get(gear.removeprefix(f"{self.key}-"))) is None:
            raise NotFound(GONE)
        return row

    def save(self, ledger: Ledger, gear: Inventory) -> None:
        ledger.set(self.row, **{self.column: dump_inventory(gear)})

    def save_if_it_fits(self, ledger: Ledger, gear: Inventory) -> None:
        if _length(gear) > max(MAX_CHARACTERS, _length(self.gear)):
            full = f"A list of gear holds at most {MAX_CHARACTERS:,} characters"
            raise Refusal(f"{full}, and there is no room for that with {self.name}.")
        self.save(ledger, gear)

    def add(self, ledger: Ledger, things: Iterable[Gear]) -> list[str]:
        """The ids of the rows that they are now in."""
        gear, ids = self.gear.adding(things, new_id)
        self.save_if_it_fits(ledger, gear)
        return [gear_id(self.key, key) for key in ids]

    def take(self, ledger: Ledger, row: Gear, count: int) -> Gear:
        if count > row.count:
            raise Refusal(f"There {_only(row)} to take from.", field="count")
        self.save(ledger, self.gear.less(row, count))
        return replace(row, count=count)

    def empty_into(self, ledger: Ledger, other: "Pack | None") -> None:
        if (gear := self.gear) and other:
            other.add(ledger, gear.rows)
        if gear:
            self.save(ledger, replace(gear, rows=()))


def _only(row: Gear) -> str:
    return "is only one" if row.count == 1 else f"are only {row.count:,}"


def _length(gear: Inventory) -> int:
    return sum(len(line_of(row)) + 1 for row in gear.rows) - 1


def pack_of(character: Character) -> Pack:
    return Pack(character, "gear", character.id, character.name, character.foe)


def gear_id(pack: str, row: str) -> str:
    """A row's id outside its pack, which tells where to look for it."""
    return f"{pack}-{row}"


def pack_in(gear: str) -> str:
    return gear.partition("-")[0]
