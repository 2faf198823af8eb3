"""Cards in a design: what their properties can name, and what follows as they come and go."""

from collections.abc import Iterator
from dataclasses import replace

from rules.builder.play import Play
from rules.builder.resolution import settle_at_zero
from rules.builder.table import GameTable
from rules.builder.values import number_of
from rules.cards.hooks import CardRules
from rules.dice.source import Dice
from rules.moves import Outcome
from rules.toolkit.cards import card_rules


def design_card_rules() -> CardRules[GameTable]:
    return replace(card_rules(_card_names, _former_names), settle=_settle)


def _settle(before: GameTable, after: GameTable, dice: Dice) -> Outcome[GameTable]:
    """A field that cards have brought to 0, or lifted from it, counts as one that was set."""
    play = Play(after, dice)
    for key, was in before.creatures.items():
        if key not in after.creatures or before.hands.get(key) == after.hands.get(key):
            continue
        for part in play.design.fields:
            if play.figure(key).in_play and (held := number_of(before, was, part, true=True)):
                settle_at_zero(play, key, part, held[0])
    return play.outcome()


def _card_names(table: GameTable) -> Iterator[str]:
    design = table.options.design
    yield from (named.name for named in design.rolls)
    yield from (part.name for part in design.fields if part.is_numeric)


def _former_names(table: GameTable) -> Iterator[str]:
    design = table.options.design
    yield from (part.id for part in design.rolls)
    yield from (part.id for part in design.known)
    yield from (name for _, name in design.former_names)
