"""The tables that a new campaign starts with."""

from collections.abc import Mapping
from functools import cache

from rules.random_tables.table import CODEC, RandomTable
from rules.shelves import read_toml


@cache
def starter_tables() -> Mapping[str, RandomTable]:
    tables = {}
    for name in ("treasure", "rewards"):
        for key, table in read_toml("rules.random_tables", f"starter/{name}.toml").items():
            rows = [dict(zip(("low", "high", "text"), row, strict=True)) for row in table["rows"]]
            tables[key] = CODEC.load(table | {"rows": rows})
    return tables
