"""The registry through which other apps add random tables that are kept outside the library."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Model

from campaigns.engine.state import State
from campaigns.registry import Registry
from rules.random_tables.table import RandomTable


@dataclass(frozen=True)
class OtherTable:
    id: str
    name: str
    # It is parsed only when it is rolled, and refuses then if it cannot be.
    load: Callable[[], RandomTable]


@dataclass(frozen=True)
class TableSource:
    tables: Callable[[State], Iterable[OtherTable]]
    # Whose rows they are read from.
    model: type[Model]


TABLE_SOURCES: Registry[TableSource] = Registry()
