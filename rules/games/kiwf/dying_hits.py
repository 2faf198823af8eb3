"""One line of the table on which a hit against a dying character may be rolled."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.games.kiwf.effects import Effect
from rules.moves import Line, Name
from rules.shelves import FieldSpec


@dataclass(frozen=True)
class DyingHit:
    name: Annotated[Name, FieldSpec("Name")]
    text: Annotated[Line, FieldSpec("What happens")] = ""
    faces: Annotated[
        int,
        FieldSpec("Faces of the die", "The die has as many sides as all the lines have faces."),
        Field(ge=1, le=20),
    ] = 1
    outcome: Annotated[
        Literal["dies", "lives"],
        FieldSpec("The character", labels=(("dies", "Dies"), ("lives", "Hangs on"))),
    ] = "dies"
    effects: Annotated[
        tuple[Effect, ...], FieldSpec("Effects", when=("outcome", ("lives",))), Field(max_length=6)
    ] = ()
