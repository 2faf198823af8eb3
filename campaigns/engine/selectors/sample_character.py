"""A character who exists only on paper, to learn what any sheet of a game has on it."""

from dataclasses import replace
from random import Random
from typing import Any

from campaigns.engine.viewer import Viewer
from rules.dice.source import Dice
from rules.game import AnyTable
from rules.table import Creature, ViewerRights


def sample_character(viewer: Viewer, seed: int = 0) -> tuple[AnyTable, Creature[Any]]:
    """Made by the game's own move, with this campaign's options, at an empty table."""
    empty = replace(viewer.table, creatures={}, scene=viewer.game.scene.type())
    create = viewer.game.moves_by_name["create_character"]
    outcome = create(empty, create.args(name="Specimen"), Dice(Random(seed)))
    key = str(outcome.answer["character"])
    table = replace(outcome.table, viewer=ViewerRights(plays=frozenset({key})))
    return table, table.creatures[key]
