"""The commands of Brimstone, by subject."""

from rules.games.brimstone.moves import (
    attacks,
    checks,
    corrections,
    creation,
    defenses,
    foes,
    kit,
    resting,
    spells,
    turns,
    wounds,
)
from rules.moves import moves_in

MOVES = moves_in(
    attacks, checks, corrections, creation, defenses, foes, kit, resting, spells, turns, wounds
)
