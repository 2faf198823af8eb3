"""What the builder needs of a game that is `homemade`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Protocol, Self, cast

from campaigns.library.checking import admit, data_of
from campaigns.library.shape import shape_of
from rules.codec import Codec, Stored
from rules.game import AnyGame, AnyTable
from rules.refusal import NotFound, Refusal, version_of

ARGUMENT = "design"


class RollOdds(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def chance(self) -> Fraction | None: ...
    @property
    def outcomes(self) -> tuple[tuple[str, bool, Fraction], ...]: ...
    @property
    def exact(self) -> bool: ...


class Homemade(Protocol):
    """The game's options.

    `design` is a dataclass with a `name` and a `world`, whose `Ask`s make the form. Each of its
    rows has a `name` and a `summary`.
    """

    @property
    def design(self) -> Any: ...

    def starters(self) -> tuple[Any, ...]: ...

    def removed_fields(self, design: Any) -> Iterable[tuple[str, Any]]:
        """Rows that `design` lacks and could have back, each with the name of its list."""

    def adopt(self, design: Any) -> Any:
        """A design from elsewhere, fitted to what is written on this campaign's sheets."""

    def revised(self, design: Any, began: Any) -> Self:
        """The options that hold `design`, which was edited from `began`."""

    def renamer(self, before: Any) -> Callable[[str], str]:
        """Rewrites dice that name the fields of the design `before`."""

    def migrated(self, sheet: Any, before: Any) -> Any:
        """A sheet that was kept under the design `before`, with every value that it held."""

    def imported(self, sheet: Any, origin: Any) -> tuple[Any, tuple[str, ...]]:
        """A sheet from a campaign whose design is `origin`, and its fields that this one lacks."""

    def errors(self) -> Iterator[Refusal]:
        """Reasons not to save. Each `field` is a dotted path within the design."""

    def changes_from(self, design: Any) -> str: ...

    def odds(self, sheet: Any) -> Iterable[RollOdds]: ...


def homemade(game: AnyGame, table: AnyTable) -> Homemade:
    if not game.homemade:
        raise NotFound(f"{game.name} has no game builder.")
    return cast(Homemade, table.options)


@cache
def codec_of(kind: type) -> Codec[Any]:
    return Codec(kind)


def design_data(design: object) -> Stored:
    """Only the parts that the form asks for. The rest is the campaign's own memory."""
    kind: type = type(design)
    data = data_of(codec_of(kind), design)
    return {slot.name: data[slot.name] for slot in shape_of(kind).slots}


def design_version(design: object) -> str:
    return version_of(repr(design_data(design)))


def read_design(options: Homemade, sent: Mapping[str, object]) -> Any:
    """What `sent` leaves out stays as it is. The design may still have faults."""
    kind: type = type(options.design)
    if unasked := next((name for name in sent if not shape_of(kind).slot(name)), None):
        raise Refusal(f"A design has no part {unasked[:60]!r}.", field=ARGUMENT)
    return admit(codec_of(kind), sent, over=options.design, library={}, argument=ARGUMENT)


def faults_of(options: Homemade) -> Iterator[Refusal]:
    return (Refusal(f.sentence, field=f"{ARGUMENT}.{f.field}") for f in options.errors())
