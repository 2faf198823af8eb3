"""A card's properties in this game: each is an ability, and may be armor too."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.cards.design import ON_BOTH, ON_RITUALS, PERFORMING, POWERS, Design, Property
from rules.games.kiwf.abilities import USES_GROUP, Ability
from rules.games.kiwf.armor import ArmorPips
from rules.games.kiwf.descriptions import ability_text, effect_text
from rules.games.kiwf.effects import Effect
from rules.shelves import FieldSpec
from rules.words import counted, listed

_USED = ("use", ("attack", "action", "bonus"))


@dataclass(frozen=True)
class Magic(Ability, Property):
    # A card works for whoever holds it, so these are never asked for.
    needs_level: int = 1
    needs_trait: str = ""
    needs_pips: int = 1
    needs_ability: str = ""
    needs_keyword: str = ""

    charged: Annotated[bool, FieldSpec("Each use takes a charge", when=_USED, group=USES_GROUP)] = (
        False
    )
    armor_dice: Annotated[int, FieldSpec("Armor dice", group="Armor"), Field(ge=0, le=20)] = 0
    armor_pips: Annotated[ArmorPips, FieldSpec("Pips on each", group="Armor")] = 1

    def numbers(self) -> str:
        armor = f"{counted(self.armor_dice, 'armor die')} of {counted(self.armor_pips, 'pip')}."
        parts = (self.armor_dice and armor, ability_text(self), self.charged and "Takes a charge.")
        return " ".join(part for part in parts if isinstance(part, str) and part)


@dataclass(frozen=True)
class KiwfDesign(Design):
    properties: Annotated[
        tuple[Magic, ...],
        FieldSpec(
            "Properties",
            "A ritual’s actions take effect when it is performed.",
            when=ON_BOTH,
            row="property",
            group=POWERS,
        ),
        Field(max_length=20),
    ] = ()
    backlash: Annotated[
        tuple[Effect, ...],
        FieldSpec(
            "If a check fails", "These fall on the performer.", when=ON_RITUALS, group=PERFORMING
        ),
        Field(max_length=12),
    ] = ()

    def referee_notes(self) -> tuple[str, ...]:
        backlash = f"If a check fails: {listed(map(effect_text, self.backlash))}."
        return (*super().referee_notes(), *([backlash] if self.backlash else []))
