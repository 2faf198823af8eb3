"""A home-made game, for the referee who builds it."""

from dataclasses import dataclass, replace

from campaigns.engine.selectors.sample_character import specimen
from campaigns.engine.viewer import Sight
from rules.homemade import Homemade, RollOdds, homemade
from rules.widgets import Widget


@dataclass(frozen=True)
class Preview:
    subtitle: str
    widgets: tuple[Widget, ...]
    rolls: tuple[RollOdds, ...]


def in_the_builder(sight: Sight) -> Homemade:
    options = homemade(sight.game, sight.table)
    sight.refuse_players("change the game")
    return options


def preview(sight: Sight, options: Homemade) -> Preview:
    """A new character's sheet and odds, as they would be under options that are not yet saved."""
    trial = Sight(sight.state, sight.member)
    trial.table = replace(sight.table, options=options)
    table, sample = specimen(trial)
    layout = sight.game.layout(table, sample)
    return Preview(layout.subtitle, layout.vitals, tuple(options.odds(sample.sheet)))
