"""Characters as link targets, and characters, terms, rules and commands as search documents."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import slugify

from campaigns.engine.registries import LinkTarget, SearchDocument
from campaigns.engine.viewer import Viewer
from campaigns.play.selectors.characters import notes_of
from campaigns.play.selectors.glossary import glossary
from campaigns.play.selectors.scene import board, evening
from rules.controls import Control, Form
from rules.widgets import Rows, Tags, Text, Widget


def character_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for one in viewer.table.creatures.values():
        if viewer.referee or not one.foe:
            kind = "foe" if one.foe else "character"
            yield LinkTarget(one.id, "character", kind, one.name, viewer.url("sheet", one.id))


def searchable_characters(viewer: Viewer) -> Iterator[SearchDocument]:
    for target in character_targets(viewer):
        creature = viewer.table.creatures[target.id]
        layout = viewer.game.layout(viewer.table, creature)
        goals = (goal.text for goal in viewer.state.goals.get(target.id, ()))
        features = _widget_texts((*layout.vitals, *layout.details))
        texts = (
            layout.subtitle,
            *goals,
            *features,
            creature.gear.text,
            notes_of(viewer, target.id),
        )
        yield SearchDocument(target.id, target.kind, target.name, target.url, texts)


def searchable_terms(viewer: Viewer) -> Iterator[SearchDocument]:
    for at, term in enumerate(glossary(viewer).terms):
        # A plural adds nothing to a title, but another word is one more to be found by.
        also = [name for name in term.also if name.casefold()[:4] not in term.name.casefold()]
        title = ", or ".join((term.name, *also))
        url = f"{viewer.url('rules')}#term-{at}"
        yield SearchDocument(f"term-{at}", "term", title, url, (term.text,))


def searchable_rules(viewer: Viewer) -> Iterator[SearchDocument]:
    for number, chapter in enumerate(viewer.game.chapters, 1):
        url, texts = f"{viewer.url('rules')}#chapter-{number}", (r.text for r in chapter.rules)
        yield SearchDocument(f"rules-{number}", "rules", chapter.title, url, tuple(texts))


def _commands(viewer: Viewer) -> dict[str, Control]:
    """Those of the scene and the session, by the ids of their documents."""
    scene = board(viewer)
    found = (*evening(viewer).controls, *((*scene.turn, *scene.controls) if scene else ()))
    return {f"do-{slugify(control.label)}": control for control in found}


def searchable_commands(viewer: Viewer) -> Iterator[SearchDocument]:
    for key, control in _commands(viewer).items():
        about = (control.gloss, control.hint) if isinstance(control, Form) else (control.hint,)
        yield SearchDocument(key, "command", control.label, viewer.url("table"), about)


def command_controls(viewer: Viewer, key: str) -> tuple[Control, ...]:
    control = _commands(viewer)[key]
    plain = replace(control, gloss="") if isinstance(control, Form) else replace(control, hint="")
    return (plain,)


def _widget_texts(widgets: tuple[Widget, ...]) -> Iterator[str]:
    """Abilities, skills and the like, in whatever game."""
    for widget in widgets:
        if isinstance(widget, Rows):
            yield from (f"{row.title}. {row.text}" for row in widget.rows)
        elif isinstance(widget, Tags):
            yield ", ".join(widget.tags)
        elif isinstance(widget, Text):
            yield widget.text
