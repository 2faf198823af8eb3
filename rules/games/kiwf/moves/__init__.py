"""The commands of Kill It With Fire!, by subject."""

from rules.games.kiwf.moves import (
    abilities,
    actions,
    advancement,
    armor,
    attacks,
    calls,
    checks,
    conditions,
    contests,
    corrections,
    creation,
    fights,
    foes,
    hit_dice,
    mortality,
    rests,
    turns,
)
from rules.moves import moves_in

MOVES = moves_in(
    abilities,
    actions,
    advancement,
    armor,
    attacks,
    calls,
    checks,
    conditions,
    contests,
    corrections,
    creation,
    fights,
    foes,
    hit_dice,
    mortality,
    rests,
    turns,
)
