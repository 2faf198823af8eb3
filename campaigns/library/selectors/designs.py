"""A home-made game, for the referee who builds it."""

from dataclasses import dataclass, replace

from campaigns.engine.selectors.characters import sample_character
from campaigns.engine.viewer import Viewer
from rules.homemade import Homemade, RollOdds, homemade
from rules.widgets import Widget


@dataclass(frozen=True)
class Preview:
    subtitle: str
    widgets: tuple[Widget, ...]
    rolls: tuple[RollOdds, ...]


def in_the_builder(viewer: Viewer) -> Homemade:
    options = homemade(viewer.game, viewer.table)
    viewer.refuse_players("change the game")
    return options


def preview(viewer: Viewer, options: Homemade) -> Preview:
    """A new character's sheet and odds, as they would be under options that are not yet saved."""
    trial = Viewer(viewer.state, viewer.member)
    trial.table = replace(viewer.table, options=options)
    table, sample = sample_character(trial)
    layout = viewer.game.layout(table, sample)
    return Preview(layout.subtitle, layout.vitals, tuple(options.odds(sample.sheet)))
