"""Scores as the cards in a creature's hands make them. What cards add is never stored."""

from dataclasses import replace

from rules.toolkit.cards import card_bonus
from rules.toolkit.fields import Score
from rules.toolkit.handles import handle
from rules.toolkit.sheet import Figure, GameTable


def with_card_scores(
    table: GameTable, figure: Figure, scores: tuple[Score, ...], *, true: bool
) -> Figure:
    """No card takes a score out of its range, which a game's code may rely on."""
    if figure.id not in table.hands:
        return figure

    def changed(score: Score, own: int) -> int:
        names = {handle(name) for name in score.names}
        total = own + card_bonus(table, figure, names, true=true)
        return max(min(score.low, own), min(total, max(score.high, own)))

    own = figure.sheet.scores
    held = {one.key: changed(one, own[one.key]) for one in scores if one.key in own}
    return replace(figure, sheet=replace(figure.sheet, scores={**own, **held}))


def with_all_card_scores(table: GameTable, scores: tuple[Score, ...], *, true: bool) -> GameTable:
    for key in table.hands.keys() & table.creatures.keys():
        table = table.with_creature(
            with_card_scores(table, table.creatures[key], scores, true=true)
        )
    return table
