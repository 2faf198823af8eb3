"""Armor: so many dice, each showing the same pips."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.moves import Line, Name
from rules.shelves import FieldSpec

ArmorDice = Annotated[int, Field(ge=1, le=20)]
ArmorPips = Annotated[int, Field(ge=1, le=6)]


@dataclass(frozen=True)
class Armor:
    name: Annotated[Name, FieldSpec("Name")]
    dice: Annotated[ArmorDice, FieldSpec("Armor dice", "Each meets one attack.")] = 2
    pips: Annotated[
        ArmorPips, FieldSpec("Pips", "The damage that a die stops, and the penalty for wearing it.")
    ] = 1
    text: Annotated[Line, FieldSpec("Description")] = ""


@dataclass(frozen=True)
class Piece:
    """Armor that somebody owns."""

    id: str
    name: str
    dice: ArmorDice
    pips: ArmorPips
    worn: bool = True
