"""Reading typed gear at a table whose game may know more of it than its words say."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from rules.gear.lines import read_line
from rules.gear.rows import Gear

LineReader = Callable[[str], list[Gear]]


@runtime_checkable
class Catalogue(Protocol):
    """A campaign's options, if they list items."""

    def read_gear(self, line: str) -> list[Gear]: ...


def reader_for(options: object) -> LineReader:
    return options.read_gear if isinstance(options, Catalogue) else read_line
