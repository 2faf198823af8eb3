"""Characters as the journal's links and its search find them."""

from collections.abc import Iterator

from campaigns.engine.link_kinds import Named
from campaigns.engine.search_sources import Searchable
from campaigns.engine.viewer import Sight
from rules.widgets import Rows, Tags, Text, Widget


def character_targets(sight: Sight) -> Iterator[Named]:
    for one in sight.table.creatures.values():
        if sight.member.referee or not one.foe:
            kind = "foe" if one.foe else "character"
            yield Named(one.id, "character", kind, one.name, sight.url("sheet", one.id))


def searchable_characters(sight: Sight) -> Iterator[Searchable]:
    for named in character_targets(sight):
        seat = sight.state.seats[named.id]
        layout = sight.game.layout(sight.table, sight.table.creatures[named.id])
        goals = (goal.text for goal in sight.state.goals.get(named.id, ()))
        owner = sight.member.referee or seat.member_id == sight.member.id
        notes = seat.character.notes if owner else ""
        told = _told((*layout.vitals, *layout.details))
        texts = (layout.subtitle, *goals, *told, seat.character.gear, notes)
        yield Searchable(named.id, named.kind, named.name, named.url, texts)


def _told(widgets: tuple[Widget, ...]) -> Iterator[str]:
    """Abilities, skills and the like, in whatever game."""
    for widget in widgets:
        if isinstance(widget, Rows):
            yield from (f"{row.title}. {row.text}" for row in widget.rows)
        elif isinstance(widget, Tags):
            yield ", ".join(widget.tags)
        elif isinstance(widget, Text):
            yield widget.text
