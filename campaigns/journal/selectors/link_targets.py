"""Resolving links to their targets. What is hidden from the viewer is as if it did not exist."""

from weakref import WeakKeyDictionary

from campaigns.engine.registries import LINK_KINDS, LinkTarget
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, linkable, name_key
from campaigns.models.search_terms import cached_words, terms_in

MAX_SUGGESTIONS = 6


class LinkTargets:
    def __init__(self, viewer: Viewer) -> None:
        self.by_id: dict[str, LinkTarget] = {}
        self._by_key: dict[str, LinkTarget] = {}
        kinds = sorted(LINK_KINDS, key=lambda kind: kind.order)
        for target in (target for kind in kinds for target in kind.targets(viewer)):
            plain, full = handles(target.sort, target.name)
            handle = full if name_key(plain) in self._by_key else plain
            named = LinkTarget(target.id, target.sort, target.kind, target.name, target.url, handle)
            self.by_id[named.id] = named
            self._by_key.setdefault(name_key(plain), named)
            self._by_key.setdefault(name_key(full), named)

    def named(self, link: Link) -> LinkTarget | None:
        return self._by_key.get(link.key)

    def suggestions(self, typed: str) -> list[LinkTarget]:
        """For autocompletion. Those that begin with what was typed come first."""
        terms, start = terms_in(typed), name_key(typed)
        found = [
            target
            for target in self.by_id.values()
            if all(term in cached_words(target.handle) for term in terms)
        ]
        found.sort(key=lambda one: (not name_key(one.name).startswith(start), name_key(one.name)))
        return found[:MAX_SUGGESTIONS]

    def resolve(self, link: Link, bindings: LinkBindings) -> LinkTarget | None:
        ids = bindings.get(link.key, ())
        # Were a player's own page on the Lich to stand in, `[[Lich|an old man]]` would unmask him.
        if link.alias and ids:
            return self.by_id.get(ids[0])
        known = (self.by_id[key] for key in ids if key in self.by_id)
        return next(known, None) or self.named(link)


def handles(sort: str, name: str) -> tuple[str, str]:
    return linkable(name), f"{sort}: {linkable(name)}"


_TARGETS: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()
_PUBLIC_TARGETS: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()


def link_targets(viewer: Viewer) -> LinkTargets:
    if viewer not in _TARGETS:
        _TARGETS[viewer] = LinkTargets(viewer)
    return _TARGETS[viewer]


def is_public(viewer: Viewer, target: LinkTarget) -> bool:
    """Whether a player with no character and no notes could link to it."""
    if viewer not in _PUBLIC_TARGETS:
        _PUBLIC_TARGETS[viewer] = LinkTargets(public_viewer(viewer.state))
    return target.id in _PUBLIC_TARGETS[viewer].by_id
