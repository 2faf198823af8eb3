"""The tables that a new campaign starts with."""

from collections.abc import Mapping
from functools import cache

from rules.random_tables.table import CODEC, RandomTable, by_name, name_key
from rules.shelves import read_toml

# The ids of those that are wanted on the spur of the moment.
EVERYDAY = ("names", "reactions", "rumours", "weather")


@cache
def starter_tables() -> Mapping[str, RandomTable]:
    tables = {}
    for name in ("everyday", "treasure", "rewards"):
        for key, table in read_toml("rules.random_tables", f"starter/{name}.toml").items():
            rows = [dict(zip(("low", "high", "text"), row, strict=True)) for row in table["rows"]]
            tables[key] = CODEC.load(table | {"rows": rows})
    return tables


def new_starters(held: Mapping[str, RandomTable]) -> dict[str, RandomTable]:
    """Those that a campaign has neither by id nor by name."""
    names = by_name(held.values())
    starters = starter_tables().items()
    return {key: t for key, t in starters if key not in held and name_key(t.name) not in names}
