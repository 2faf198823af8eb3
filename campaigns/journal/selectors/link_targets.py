"""Resolving links to their targets. What is hidden from the viewer is as if it did not exist."""

from collections.abc import Hashable, Iterable

from campaigns.engine.registries import LINK_KINDS, LinkKind, LinkTarget
from campaigns.engine.selectors.inputs import derived, hash_of, keep_for, rows
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.viewer import Viewer, once_per_viewer
from campaigns.journal.hooks import LINKING_TEXTS
from campaigns.journal.links import Link, LinkBindings, linkable, name_key
from campaigns.models import GameSession, Page, PagePicture, PrivateNote
from campaigns.models.search_terms import cached_words, terms_in

MAX_SUGGESTIONS = 6
_TARGET_BYTES = 600


class LinkTargets:
    def __init__(self, targets: Iterable[LinkTarget]) -> None:
        giving_way = {kind.sort for kind in LINK_KINDS if kind.gives_way}
        self.by_id: dict[str, LinkTarget] = {}
        self._by_key: dict[str, LinkTarget] = {}
        for target in targets:
            plain, full = handles(target.sort, target.name)
            handle = full if name_key(plain) in self._by_key or target.sort in giving_way else plain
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


def gives_way(target: LinkTarget) -> bool:
    return any(kind.gives_way for kind in LINK_KINDS if kind.sort == target.sort)


def handles(sort: str, name: str) -> tuple[str, str]:
    return linkable(name), f"{sort}: {linkable(name)}"


def _kept(viewer: Viewer, kind: LinkKind) -> tuple[tuple[LinkTarget, ...], int]:
    """With a hash of them."""

    def read() -> tuple[tuple[LinkTarget, ...], int]:
        targets = tuple(kind.targets(viewer))
        return targets, hash(targets)

    return keep_for(viewer, kind, kind.inputs, read, lambda kept: _TARGET_BYTES * len(kept[0]))


def _names(viewer: Viewer, kind: LinkKind) -> Hashable:
    return _kept(viewer, kind)[1], _kept(_public(viewer), kind)[1]


def _linkable(viewer: Viewer) -> Hashable:
    return tuple(
        _names(viewer, kind) if kind.inputs is None else hash_of(viewer, kind.inputs)
        for kind in LINK_KINDS
    )


@derived(_linkable)
def link_names(viewer: Viewer) -> Hashable:
    """The input of whatever shows links. It changes only with a target's name, or who knows it."""
    return tuple(_names(viewer, kind) for kind in LINK_KINDS)


def shared_link_names(viewer: Viewer) -> Hashable:
    """As `link_names`, for a panel that is drawn once for a role."""
    return link_names(viewer.anonymous)


def _other_texts(viewer: Viewer) -> Hashable:
    return viewer.referee and viewer.state.stamp(*(kind.model for kind in LINKING_TEXTS))


# The inputs of whatever shows the journal's texts.
TEXTS = (rows(Page, PagePicture, PrivateNote, GameSession), _other_texts, link_names)


@once_per_viewer
def link_targets(viewer: Viewer) -> LinkTargets:
    kinds = sorted(LINK_KINDS, key=lambda kind: kind.order)
    kept = [_kept(viewer, kind) for kind in kinds]
    names = tuple(hashed for _, hashed in kept)
    return keep_for(
        viewer,
        LinkTargets,
        (lambda viewer: names,),
        lambda: LinkTargets(target for targets, _ in kept for target in targets),
        lambda made: _TARGET_BYTES * len(made.by_id),
    )


@once_per_viewer
def _public(viewer: Viewer) -> Viewer:
    return public_viewer(viewer.state) if viewer.referee else viewer.anonymous


def is_public(viewer: Viewer, target: LinkTarget) -> bool:
    """Whether a player with no character and no notes could link to it."""
    return target.id in link_targets(_public(viewer)).by_id
