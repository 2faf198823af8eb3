"""A creature's numbers in play: what is written, with its cards, its pack and what is derived.

Unless `true` is asked for, cards count as their holder believes that they do.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import cast

from rules.builder.design import Design
from rules.builder.fields import SheetField
from rules.builder.formulas import constant_value, parse_formula
from rules.builder.items import Item, items_in
from rules.builder.table import Figure, GameTable
from rules.gear.slots import refuse_overload
from rules.refusal import Refusal
from rules.toolkit.base_sheet import is_up_and_in_sight
from rules.toolkit.cards import card_bonus
from rules.toolkit.handles import handle, mentions

TARGET = "target_"


def items_of(table: GameTable, figure: Figure) -> tuple[Item, ...]:
    cards = table.carried.get(figure.id, ())
    if (key := ("items", figure.gear, cards)) not in table.memo:
        table.memo[key] = tuple(items_in(table.options.design, figure.gear.rows, cards))
    return cast(tuple[Item, ...], table.memo[key])


def slots_filled(table: GameTable, figure: Figure) -> Iterator[tuple[str, int]]:
    """Each thing that takes any, with how many."""
    yield from ((item.name, item.slots) for item in items_of(table, figure) if item.slots)
    for part in table.options.design.fields:
        if part.counts and part.takes_slots and (number := figure.sheet.number(part) or 0) > 0:
            yield part.name, number


def slots(table: GameTable, figure: Figure) -> tuple[int, int]:
    """Those that are filled, and all that there are. Nobody counts a foe's."""
    most = 0 if figure.foe else table.options.design.slots
    return most and sum(taken for _, taken in slots_filled(table, figure)), most


def is_full(table: GameTable, figure: Figure) -> bool:
    filled, most = slots(table, figure)
    return 0 < most <= filled


def refuse_if_overfilled(before: GameTable, after: GameTable, key: str) -> None:
    was, now = before.creatures[key], after.creatures[key]
    refuse_overload(now.name, slots(before, was)[0], *slots(after, now))


def from_cards(table: GameTable, figure: Figure, part: SheetField, *, true: bool = False) -> int:
    """A card that names a field by a former name still finds it."""
    if figure.id not in table.hands:
        return 0
    design = table.options.design
    former = {part.id, *(name for key, name in design.former_names if key == part.id)}
    taken = {handle(other.name) for other in design.fields}
    return card_bonus(table, figure, {handle(part.name), *(former - taken)}, true=true)


def number_of(
    table: GameTable, figure: Figure, part: SheetField, *, true: bool = False
) -> tuple[int, int] | None:
    """What a field that counts is now and at most, whether or not the pack is full."""
    if not part.counts or (now := figure.sheet.number(part)) is None:
        return None
    most, bonus = (
        max(now, figure.sheet.at(part).most or 0),
        from_cards(table, figure, part, true=true),
    )
    if part.kind == "score" or (bonus and part.stops_at_zero):
        return max(0, now + bonus - figure.sheet.at(part).owed), max(0, most + bonus)
    return now + bonus, most + bonus


def values_in_play(table: GameTable, figure: Figure, *, true: bool = False) -> Mapping[str, int]:
    """All that a formula can name, by handle."""
    if table.creatures.get(figure.id) is not figure:
        return _values(table, figure, true)
    if (key := ("values", figure.id, true and figure.id in table.hands)) not in table.memo:
        table.memo[key] = _values(table, figure, true)
    return cast(Mapping[str, int], table.memo[key])


def field_values(table: GameTable, figure: Figure) -> dict[str, int]:
    values, fields = values_in_play(table, figure), table.options.design.fields
    return {name: values[name] for part in fields for name in part.handles if name in values}


def allies(table: GameTable, figure: Figure) -> int:
    """The others on its side who are in sight and can act."""
    if (key := ("standing", figure.foe)) not in table.memo:
        side = (one for one in table.creatures.values() if one.foe == figure.foe)
        table.memo[key] = sum(map(is_up_and_in_sight, side))
    return cast(int, table.memo[key]) - is_up_and_in_sight(figure)


def with_target(mine: Mapping[str, int], theirs: Mapping[str, int]) -> dict[str, int]:
    return {**{TARGET + name: value for name, value in theirs.items()}, **mine}


def derived_from(design: Design) -> dict[str, set[str]]:
    """The handle of each derived field, with the derived fields that it names."""
    formulas = {handle(f.name): f.formula for f in design.fields if f.kind == "derived"}
    return {name: formulas.keys() & mentions(formula) for name, formula in formulas.items()}


def _values(table: GameTable, figure: Figure, true: bool) -> dict[str, int]:
    design, values = table.options.design, _pack_values(table, figure)
    for part in design.fields:
        for name in part.handles:
            values.pop(name, None)
        if held := number_of(table, figure, part, true=true):
            now = 0 if part.zero_when_full and is_full(table, figure) else held[0]
            values.update(zip(part.handles, (now, held[1]), strict=False))
    derived = {handle(part.name): part for part in design.fields if part.kind == "derived"}
    with suppress(CycleError):
        for name in TopologicalSorter(derived_from(design)).static_order() if derived else ():
            part, number = derived[name], figure.sheet.at(derived[name]).fixed
            with suppress(Refusal):
                if number is None:
                    number = constant_value(parse_formula(part.formula, values))
            if number is not None:
                number += from_cards(table, figure, part, true=true)
                values[name] = number if part.ceiling is None else min(number, part.ceiling)
    return values


def _pack_values(table: GameTable, figure: Figure) -> dict[str, int]:
    items, (filled, most) = items_of(table, figure), slots(table, figure)
    tags = (handle(tag.name) for tag in table.options.design.item_tags)
    return {
        "item_armor": sum((item.armor or 0) * item.count for item in items),
        "slots_used": filled,
        "slots_free": max(0, most - filled),
        **{f"carried_{tag}": sum(i.count for i in items if tag in i.tags) for tag in tags},
    }
