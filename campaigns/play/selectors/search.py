"""Characters as link targets and as search documents."""

from collections.abc import Iterator

from campaigns.engine.registries import LinkTarget, SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.play.selectors.characters import notes_of
from rules.widgets import Rows, Tags, Text, Widget


def character_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for one in viewer.table.creatures.values():
        if viewer.referee or not one.foe:
            kind = "foe" if one.foe else "character"
            yield LinkTarget(one.id, "character", kind, one.name, viewer.url("sheet", one.id))


def searchable_characters(viewer: Viewer) -> Iterator[SearchDocument]:
    for target in character_targets(viewer):
        seat = viewer.state.seats[target.id]
        layout = viewer.game.layout(viewer.table, viewer.table.creatures[target.id])
        goals = (goal.text for goal in viewer.state.goals.get(target.id, ()))
        features = _widget_texts((*layout.vitals, *layout.details))
        texts = (
            layout.subtitle,
            *goals,
            *features,
            seat.character.gear,
            notes_of(viewer, target.id),
        )
        yield SearchDocument(target.id, target.kind, target.name, target.url, texts)


def _widget_texts(widgets: tuple[Widget, ...]) -> Iterator[str]:
    """Abilities, skills and the like, in whatever game."""
    for widget in widgets:
        if isinstance(widget, Rows):
            yield from (f"{row.title}. {row.text}" for row in widget.rows)
        elif isinstance(widget, Tags):
            yield ", ".join(widget.tags)
        elif isinstance(widget, Text):
            yield widget.text
