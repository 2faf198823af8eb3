"""The terms of this campaign's game, and the primer for a first visit."""

from dataclasses import dataclass

from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.live.selectors import game_name
from rules.glossary import Term, pattern_of

_TERMS_IN_PRIMER = 4


@dataclass(frozen=True)
class Glossary:
    game: str
    terms: tuple[Term, ...]

    @property
    def basics(self) -> tuple[Term, ...]:
        return self.terms[:_TERMS_IN_PRIMER]


def glossary(viewer: Viewer) -> Glossary:
    return Glossary(game_name(viewer), viewer.game.terms(viewer.table.options))


@once_per_viewer
def term_pattern(viewer: Viewer) -> str:
    return pattern_of(viewer.game.terms(viewer.table.options))
