"""A `Game` whose options are a design, made from one of the files in `starter/`."""

from collections.abc import Callable, Mapping
from dataclasses import field, make_dataclass, replace
from functools import cache
from typing import Any, TypeVar, get_type_hints

from rules.builder import buttons, edits, lifecycle, rolls, upkeep, views
from rules.builder.cards import design_card_rules
from rules.builder.glossary import terms
from rules.builder.migration import conformed
from rules.builder.monsters import Monster, bestiary_of
from rules.builder.options import Options
from rules.builder.sheet import Sheet, Writing
from rules.builder.starters import design_in, starter_file
from rules.builder.values import field_values, slots
from rules.codec import Codec
from rules.game import AnyGame, Game, chapter
from rules.moves import moves_in
from rules.toolkit.bestiary import PreparedFight
from rules.toolkit.calls import Calls
from rules.toolkit.conditions import Conditions
from rules.toolkit.foes import GroupAttacks
from rules.toolkit.rests import Rests
from rules.toolkit.table_parts import TableParts
from rules.toolkit.turns import Turns, initiative_move

T = TypeVar("T")


def game_in(key: str) -> AnyGame:
    """A file without a design starts from that of `Options`."""
    about = starter_file(key)
    bare: AnyGame = Game(
        key=key,
        name=about["name"],
        pitch=about["pitch"],
        credit=about["credit"],
        chapters=tuple(
            chapter(title, *rules, unmarked=about["source"])
            for title, rules in about["chapters"].items()
        ),
        terms=lambda options: terms(options.design),
        sheet=Codec(Sheet),
        scene=Codec(Turns),
        options=Codec(_starting_from(key) if "design" in about else Options),
        moves=moves_in(lifecycle, edits, rolls),
        creation=views.creation,
        layout=views.layout,
        tile=views.tile,
        facts=views.facts,
        values=field_values,
        board=views.board,
        calling=lambda sheet: sheet.written.get("background", Writing()).words.partition(":")[0][
            :80
        ],
        for_transfer=lambda sheet: replace(sheet, may_swap=False),
        conform=lambda options, figure: conformed(options.design, figure.sheet),
        time_passes=upkeep.days_pass,
        slots=slots,
        homemade=True,
        cards=design_card_rules(),
    )
    parts = TableParts(
        bestiary=bestiary_of(
            _stock(key, "monsters", Monster), _stock(key, "fights", PreparedFight)
        ),
        calls=Calls(buttons.checks),
        roll_initiative=initiative_move(upkeep.initiative),
        conditions=Conditions(lambda t: {c.marked: c.words for c in t.options.design.conditions}),
        rests=Rests(upkeep.rests, on_sheets=True),
        attacks=GroupAttacks(rolls.foes_attack, lambda t: bool(rolls.attack_of(t.options.design))),
        opening=upkeep.first_round,
    )
    return parts.added_to(bare)


def _starting_from(key: str) -> type:
    hint = get_type_hints(Options, include_extras=True)["design"]
    fields = [("design", hint, field(default=design_in(key)))]
    return make_dataclass("Options", fields, bases=(Options,), frozen=True)


def _stock(key: str, shelf: str, kind: type[T]) -> Callable[[], Mapping[str, T]]:
    things: Mapping[str, Any] = starter_file(key)[shelf]
    return cache(lambda: {name: Codec(kind).load(thing) for name, thing in things.items()})
