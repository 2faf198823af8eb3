"""What a viewer can link to. Whatever is kept from them is as if it had never been written."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from django.db.models import QuerySet

from campaigns.engine.registries import LINK_KINDS, LinkTarget
from campaigns.engine.viewer import Viewer
from campaigns.journal.links import Link, LinkBindings, key_of, linkable
from campaigns.models import Member, Page, PrivateNote
from campaigns.models.search_terms import cached_words, terms_in

MAX_SUGGESTIONS = 6


class LinkTargets:
    def __init__(self, things: Iterator[LinkTarget]) -> None:
        self.by_id: dict[str, LinkTarget] = {}
        self._by_key: dict[str, LinkTarget] = {}
        for thing in things:
            plain, full = handles(thing.sort, thing.name)
            handle = full if key_of(plain) in self._by_key else plain
            named = LinkTarget(thing.id, thing.sort, thing.kind, thing.name, thing.url, handle)
            self.by_id[named.id] = named
            self._by_key.setdefault(key_of(plain), named)
            self._by_key.setdefault(key_of(full), named)

    def called(self, link: Link) -> LinkTarget | None:
        return self._by_key.get(link.key)

    def like(self, typed: str) -> list[LinkTarget]:
        """Suggestions, those that begin with what was typed first."""
        terms, start = terms_in(typed), key_of(typed)
        found = [
            thing
            for thing in self.by_id.values()
            if all(term in cached_words(thing.handle) for term in terms)
        ]
        found.sort(key=lambda thing: (not key_of(thing.name).startswith(start), key_of(thing.name)))
        return found[:MAX_SUGGESTIONS]

    def meant_by(self, link: Link, bound: LinkBindings) -> LinkTarget | None:
        meant = bound.get(link.key, ())
        # Were a player's own page on the Lich to stand in, `[[Lich|an old man]]` would unmask him.
        if link.alias and meant:
            return self.by_id.get(meant[0])
        known = (self.by_id[key] for key in meant if key in self.by_id)
        return next(known, None) or self.called(link)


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


_READ: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()


def link_targets(viewer: Viewer) -> LinkTargets:
    if viewer not in _READ:
        _READ[viewer] = LinkTargets(_things(viewer))
    return _READ[viewer]


_READ_BY_ALL: WeakKeyDictionary[Viewer, LinkTargets] = WeakKeyDictionary()


def known_to_all(viewer: Viewer, thing: LinkTarget) -> bool:
    """Whether a player with no character and no notes could link to it."""
    if viewer not in _READ_BY_ALL:
        anyone = Member(campaign_id=viewer.campaign_id, account_id="")
        _READ_BY_ALL[viewer] = LinkTargets(_things(Viewer(viewer.state, anyone)))
    return thing.id in _READ_BY_ALL[viewer].by_id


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
