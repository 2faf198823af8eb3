"""What a viewer can link to. Whatever is kept from them is as if it had never been written."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from django.db.models import QuerySet

from campaigns.engine.link_kinds import LINK_KINDS, LinkTarget
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, linkable, name_key
from campaigns.models import Member, Page, PrivateNote
from campaigns.models.search_terms import cached_words, terms_in

MAX_SUGGESTIONS = 6


class LinkTargets:
    def __init__(self, targets: Iterator[LinkTarget]) -> None:
        self.by_id: dict[str, LinkTarget] = {}
        self._by_key: dict[str, LinkTarget] = {}
        for target in targets:
            plain, full = handles(target.sort, target.name)
            handle = full if name_key(plain) in self._by_key else plain
            named = LinkTarget(target.id, target.sort, target.kind, target.name, target.url, handle)
            self.by_id[named.id] = named
            self._by_key.setdefault(name_key(plain), named)
            self._by_key.setdefault(name_key(full), named)

    def named(self, link: Link) -> LinkTarget | None:
        return self._by_key.get(link.key)

    def suggestions(self, typed: str) -> list[LinkTarget]:
        """Suggestions, those that begin with what was typed first."""
        terms, start = terms_in(typed), name_key(typed)
        found = [
            target
            for target in self.by_id.values()
            if all(term in cached_words(target.handle) for term in terms)
        ]
        found.sort(
            key=lambda target: (not name_key(target.name).startswith(start), name_key(target.name))
        )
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


def readable_pages(viewer: Viewer, *, removed: bool = False) -> QuerySet[Page]:
    pages = Page.objects.filter(campaign=viewer.campaign_id, removed=removed)
    return pages if viewer.referee else pages.filter(hidden=False)


def own_notes(viewer: Viewer, *, removed: bool = False) -> QuerySet[PrivateNote]:
    member = viewer.member
    return PrivateNote.objects.filter(
        campaign=member.campaign_id, account=member.account_id, removed=removed
    )


_TARGETS: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()


def link_targets(viewer: Viewer) -> LinkTargets:
    if viewer not in _TARGETS:
        _TARGETS[viewer] = LinkTargets(_things(viewer))
    return _TARGETS[viewer]


_PUBLIC_TARGETS: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()


def is_public(viewer: Viewer, target: LinkTarget) -> bool:
    """Whether a player with no character and no notes could link to it."""
    if viewer not in _PUBLIC_TARGETS:
        anyone = Member(campaign_id=viewer.campaign_id, account_id="")
        _PUBLIC_TARGETS[viewer] = LinkTargets(_things(Viewer(viewer.state, anyone)))
    return target.id in _PUBLIC_TARGETS[viewer].by_id


def page_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    pages = readable_pages(viewer).order_by("hidden", "created_at", "id")
    for key, kind, name in pages.values_list("id", "kind", "name"):
        yield LinkTarget(key, "page", kind, name, viewer.url("journal_page", key))


def note_targets(viewer: Viewer) -> Iterator[LinkTarget]:
    for key, name in own_notes(viewer).order_by("created_at", "id").values_list("id", "name"):
        yield LinkTarget(key, "note", "private note", name, viewer.url("journal_page", key))


def _things(viewer: Viewer) -> Iterator[LinkTarget]:
    for kind in sorted(LINK_KINDS, key=lambda kind: kind.order):
        yield from kind.targets(viewer)
