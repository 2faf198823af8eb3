"""What an adventure's links lead to: its own places first, then anything in the campaign."""

from collections.abc import Mapping
from itertools import product

from django.utils.safestring import SafeString

from campaigns.adventures.document.links import label_of, links_of, sort_and_name, with_names
from campaigns.adventures.document.marks import Mark, marked
from campaigns.adventures.document.outline import Part
from campaigns.adventures.selectors.adventures import Listed, Writing, writing_of
from campaigns.engine.registries import LinkTarget
from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.journal.links import Link, LinkBindings, name_key
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.library.selectors.link_targets import monster_targets
from rules.words import plural


@once_per_viewer
def _monsters_in_numbers(viewer: Viewer) -> Mapping[str, str]:
    return {name_key(plural(one.name)): one.id for one in monster_targets(viewer)}


def target_of(
    viewer: Viewer, adventure: Listed, link: Link, bindings: LinkBindings
) -> LinkTarget | None:
    targets, (sort, name) = link_targets(viewer), sort_and_name(link)
    if bound := next((key for key in bindings.get(link.key, ()) if key in targets.by_id), None):
        return targets.by_id[bound]
    if sort in ("", "place") and (place := adventure.by_name.get(name_key(name))):
        unsaved = LinkTarget(place.id, "place", "place", place.name, "")
        return targets.by_id.get(place.id, unsaved)
    if named := targets.named(Link(f"{sort}: {name}" if sort else name)):
        return named
    many = _monsters_in_numbers(viewer) if sort in ("", "monster") else {}
    return targets.by_id.get(many.get(name_key(name), ""))


def bind(
    viewer: Viewer, adventure: Listed, text: str, *earlier: LinkBindings
) -> dict[str, list[str]]:
    """The `links` to store beside a text. Each of `earlier` is tried for what is still unbound."""
    found: dict[str, list[str]] = {}
    for bindings, link in product(earlier or [{}], links_of(text)):
        if link.key not in found and (target := target_of(viewer, adventure, link, bindings)):
            found[link.key] = [target.id]
    return found


def with_current_names(viewer: Viewer, adventure: Listed, text: str, bindings: LinkBindings) -> str:
    def new_name(link: Link) -> str | None:
        target = target_of(viewer, adventure, link, bindings) if link.key in bindings else None
        if target is None or target == target_of(viewer, adventure, link, {}):
            return None
        typed = name_key(label_of(Link(link.name)))
        if typed in (name_key(target.name), name_key(plural(target.name))):
            return None
        is_own = target.id in adventure.by_id
        return target.handle.removeprefix("place: ") if is_own else target.handle

    return with_names(text, new_name)


def current_bindings(viewer: Viewer, adventure: Listed, writing: Writing) -> LinkBindings:
    """Those of the text as `with_current_names` gives it. An old name is free for another."""
    text = with_current_names(viewer, adventure, writing.text, writing.links)
    return bind(viewer, adventure, text, writing.links)


def marks_of(
    viewer: Viewer, adventure: Listed, part: Part, writing: Writing | None = None
) -> tuple[SafeString | Mark, ...]:
    writing = writing or writing_of(viewer, adventure)
    text = writing.text[part.start : part.end]
    return marked(with_current_names(viewer, adventure, text, writing.links), part.is_place)
