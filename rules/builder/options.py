"""The campaign's options: its design, with the methods that the game builder calls."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from rules.builder import migration, revisions
from rules.builder.attempts import attempt
from rules.builder.design import Design
from rules.builder.fields import SheetField
from rules.builder.items import typed_gear
from rules.builder.renames import following_renames
from rules.builder.samples import sample_values
from rules.builder.sheet import Sheet
from rules.builder.starters import FREE_KRIEGSSPIEL, starters
from rules.builder.validation import design_errors
from rules.builder.values import with_target
from rules.gear.rows import Gear
from rules.homemade import RollOdds
from rules.refusal import Refusal
from rules.shelves import FieldSpec
from rules.toolkit.handles import renamed
from rules.toolkit.turns import Style


@dataclass(frozen=True)
class Options:
    # One value, so that undo never separates the rolls from the fields that they name.
    design: Annotated[
        Design, FieldSpec("The design", "The game builder edits this, with a preview.")
    ] = FREE_KRIEGSSPIEL

    @property
    def turn_order(self) -> Style:
        return self.design.turn_order

    def read_gear(self, line: str) -> list[Gear]:
        return typed_gear(self.design, line)

    def starters(self) -> tuple[Design, ...]:
        return starters()

    def removed_fields(self, design: Design) -> tuple[tuple[str, SheetField], ...]:
        held = {part.id for part in design.fields}
        return tuple(("fields", part) for part in self.design.known if part.id not in held)

    def adopt(self, design: Design) -> Design:
        return revisions.adopted(self.design, design)

    def revised(self, design: Design, began: Design) -> "Options":
        return replace(self, design=following_renames(began, design))

    def renamer(self, before: Design) -> Callable[[str], str]:
        return partial(renamed, names=revisions.renames(before, self.design))

    def migrated(self, sheet: Sheet, before: Design) -> Sheet:
        return migration.migrated(before, self.design, sheet)

    def imported(self, sheet: Sheet, origin: Design) -> tuple[Sheet, tuple[str, ...]]:
        sheet = migration.imported(origin, self.design, sheet)
        return sheet, tuple(part.name for part in sheet.unmatched)

    def errors(self) -> Iterator[Refusal]:
        return design_errors(self.design)

    def changes_from(self, design: Design) -> str:
        return revisions.differences(design, self.design)

    def odds(self, sheet: Sheet) -> Iterator[RollOdds]:
        """An opponent is taken to have the same sheet."""
        values = sample_values(self.design, sheet)
        for named in self.design.rolls:
            if named.reading == "plain":
                continue
            try:
                tried = attempt(named, with_target(values, values), values)
            except Refusal as refusal:
                yield RollOdds(named.name, refusal.sentence)
                continue
            text = tried.dice.text + (f" against {tried.against.text}" if tried.against else "")
            if not tried.quick:
                yield RollOdds(named.name, f"{text}{tried.aim}: too many totals to list")
                continue
            pairs = zip(tried.bands, tried.chances, strict=True)
            outcomes = tuple((band.name, band.passes, chance) for band, chance in pairs)
            yield RollOdds(named.name, text + tried.aim, tried.chance, outcomes, tried.exact)
