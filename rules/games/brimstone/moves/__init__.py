"""The commands of Brimstone, by subject."""

from rules.games.brimstone.moves import (
    attacks,
    checks,
    corrections,
    creation,
    defenses,
    foes,
    rests,
    sheet_lists,
    spells,
    turns,
    wounds,
)
from rules.moves import moves_in

MOVES = moves_in(
    attacks,
    checks,
    corrections,
    creation,
    defenses,
    foes,
    sheet_lists,
    rests,
    spells,
    turns,
    wounds,
)
