"""The result of parsing a file: what it holds, its problems, and how its columns were mapped."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Location:
    row: int = 0
    sheet: str = ""


@dataclass(frozen=True)
class Problem:
    location: Location
    message: str
    # An error, which stops the import, rather than a warning.
    blocks: bool = False

    def __str__(self) -> str:
        if not self.location.row:
            return self.message
        where = f"{self.location.sheet}, row" if self.location.sheet else "Row"
        return f"{where} {self.location.row}: {self.message}"


@dataclass(frozen=True)
class ColumnMapping:
    # Includes a checksum of the header, so that a choice made for one file applies to no other.
    key: str
    heading: str
    sample: str
    role: str


@dataclass
class ImportResult(Generic[T]):
    things: list[T] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    columns: dict[str, ColumnMapping] = field(default_factory=dict)

    def warn(self, location: Location, message: str) -> None:
        self.problems.append(Problem(location, message))

    def block(self, location: Location, message: str) -> None:
        self.problems.append(Problem(location, message, blocks=True))

    @property
    def sorted_problems(self) -> list[Problem]:
        """Errors first, and then in the order of the file."""
        return sorted(self.problems, key=lambda p: (not p.blocks, p.location.sheet, p.location.row))

    @property
    def blocker(self) -> Problem | None:
        return next((problem for problem in self.problems if problem.blocks), None)


@dataclass(frozen=True)
class GridRow:
    """One row of a grid, as it was written. An empty row has no cells."""

    location: Location
    cells: tuple[str, ...]
    # The format itself says that this row names the columns.
    is_header: bool = False
    warning: str = ""
    # The columns that a workbook hides.
    hidden: frozenset[int] = frozenset()

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
