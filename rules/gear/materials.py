"""Finding a ritual's materials among rows of gear."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.gear.inventory import Inventory
from rules.gear.lines import is_remark, pieces
from rules.gear.rows import Gear, key_of

# What follows these says more of a thing, and is not the thing: "A book about salt".
_AFTERTHOUGHT = re.compile(r" (?:with|about|for|from|in|on|to|that|which) | ?\(", re.IGNORECASE)
_PORTIONS = {
    *key_of("bag bottle box bundle coil drop feet flask handful jar length lump ounce oz lb pinch"),
    *key_of("piece pint pot pouch pound sack set sheet sprig stick vial yard"),
}
# After a comma, one of these says what a thing is made of: "Mirror, silver".
_MADE_OF = re.compile(
    r", (?:bone|brass|bronze|clay|copper|crystal|glass|gold|hemp|iron|ivory|lead|leather|silk"
    r"|silver|steel|stone|tallow|tin|wax|wood|wool)$"
)


def take(inventory: Inventory, names: Iterable[str], wanted: int) -> tuple[Inventory, int]:
    """What is left, and how many were lacking. Plain candles go before wax candles."""
    keys = [key for name in names if (key := key_of(name))]
    fitting = ((_fit(row, keys), row) for row in inventory.rows)
    for (_, piece), row in sorted(((f, r) for f, r in fitting if f), key=lambda pair: pair[0][0]):
        if not wanted:
            break
        taken = min(wanted, row.count)
        wanted -= taken
        # A row that may be two things, as "Salt and chalk", loses only the one.
        rest = [other for other in _parts(row) if other != piece]
        if row.count == 1 and not all(map(is_remark, rest)):
            inventory = inventory.with_row(replace(row, name=", ".join(rest)))
        else:
            inventory = inventory.less(row, taken)
    return inventory, wanted


def _parts(row: Gear) -> list[str]:
    return [part for piece in pieces(row.name) for part in re.split(" (?:and|&) ", piece)]


def _fit(row: Gear, keys: list[tuple[str, ...]]) -> tuple[bool, str] | None:
    """Whether it fits only loosely, and the piece of its name that does."""
    parts = _parts(row)[: -1 if _MADE_OF.search(row.name) else None]
    if row.count > 1:
        parts = parts[:1] if all(map(is_remark, parts[1:])) else []
    fits = (
        (key_of(piece) != key, piece)
        for piece in parts
        for key in keys
        if key_of(piece) == key or any(noun[-len(key) :] == key for noun in _nouns(piece))
    )
    return min(fits, default=None)


def _nouns(piece: str) -> list[tuple[str, ...]]:
    """A flask of oil is a flask and is oil, but a ring of fire is only a ring."""
    words = _AFTERTHOUGHT.split(piece, maxsplit=1)[0]
    if re.search(r"\d", words.partition(" of ")[2]):
        # A tin of 12 candles is not one candle.
        return []
    head, _, content = map(key_of, words.partition(" of "))
    return [key_of(words), head, content] if head and head[-1] in _PORTIONS else [head]
