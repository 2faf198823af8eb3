"""The tables that a new campaign starts with."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from rules.random_tables.table import CODEC, RandomTable


@cache
def starter_tables() -> Mapping[str, RandomTable]:
    tables = {}
    for name in ("treasure", "rewards"):
        text = (files("rules.random_tables") / "starter" / f"{name}.toml").read_text("utf-8")
        for key, table in tomllib.loads(text).items():
            rows = [dict(zip(("low", "high", "text"), row, strict=True)) for row in table["rows"]]
            tables[key] = CODEC.load(table | {"rows": rows})
    return tables
