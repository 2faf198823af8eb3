"""What a viewer can link to. Whatever is kept from them is as if it had never been written."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from django.db.models import QuerySet

from campaigns.engine.link_kinds import LINK_KINDS, Named
from campaigns.engine.viewer import Sight
from campaigns.journal.links import Bound, Link, key_of, linkable
from campaigns.models import Member, Page, PrivateNote
from campaigns.models.search_terms import remembered_words, terms_in

MOST_SUGGESTIONS = 6


class Names:
    def __init__(self, things: Iterator[Named]) -> None:
        self.by_id: dict[str, Named] = {}
        self._by_key: dict[str, Named] = {}
        for thing in things:
            plain, full = handles(thing.sort, thing.name)
            handle = full if key_of(plain) in self._by_key else plain
            named = Named(thing.id, thing.sort, thing.kind, thing.name, thing.url, handle)
            self.by_id[named.id] = named
            self._by_key.setdefault(key_of(plain), named)
            self._by_key.setdefault(key_of(full), named)

    def called(self, link: Link) -> Named | None:
        return self._by_key.get(link.key)

    def like(self, typed: str) -> list[Named]:
        """Suggestions, those that begin with what was typed first."""
        terms, start = terms_in(typed), key_of(typed)
        found = [
            thing
            for thing in self.by_id.values()
            if all(term in remembered_words(thing.handle) for term in terms)
        ]
        found.sort(key=lambda thing: (not key_of(thing.name).startswith(start), key_of(thing.name)))
        return found[:MOST_SUGGESTIONS]

    def meant_by(self, link: Link, bound: Bound) -> Named | None:
        meant = bound.get(link.key, ())
        # Were a player's own page on the Lich to stand in, `[[Lich|an old man]]` would unmask him.
        if link.alias and meant:
            return self.by_id.get(meant[0])
        known = (self.by_id[key] for key in meant if key in self.by_id)
        return next(known, None) or self.called(link)


def handles(sort: str, name: str) -> tuple[str, str]:
    return linkable(name), f"{sort}: {linkable(name)}"


def readable_pages(sight: Sight, *, removed: bool = False) -> QuerySet[Page]:
    pages = Page.objects.filter(campaign=sight.member.campaign_id, removed=removed)
    return pages if sight.member.referee else pages.filter(hidden=False)


def own_notes(sight: Sight, *, removed: bool = False) -> QuerySet[PrivateNote]:
    member = sight.member
    return PrivateNote.objects.filter(
        campaign=member.campaign_id, account=member.account_id, removed=removed
    )


def page_url(sight: Sight, page: str) -> str:
    return f"{sight.root}/journal/{page}"


_READ: WeakKeyDictionary[Sight, Names] = WeakKeyDictionary()


def names(sight: Sight) -> Names:
    if sight not in _READ:
        _READ[sight] = Names(_things(sight))
    return _READ[sight]


_READ_BY_ALL: WeakKeyDictionary[Sight, Names] = WeakKeyDictionary()


def known_to_all(sight: Sight, thing: Named) -> bool:
    """Whether a player with no character and no notes could link to it."""
    if sight not in _READ_BY_ALL:
        anyone = Member(campaign_id=sight.member.campaign_id, account_id="")
        _READ_BY_ALL[sight] = Names(_things(Sight(sight.state, anyone)))
    return thing.id in _READ_BY_ALL[sight].by_id


def page_targets(sight: Sight) -> Iterator[Named]:
    pages = readable_pages(sight).order_by("hidden", "created_at", "id")
    for key, kind, name in pages.values_list("id", "kind", "name"):
        yield Named(key, "page", kind, name, page_url(sight, key))


def note_targets(sight: Sight) -> Iterator[Named]:
    for key, name in own_notes(sight).order_by("created_at", "id").values_list("id", "name"):
        yield Named(key, "note", "private note", name, page_url(sight, key))


def _things(sight: Sight) -> Iterator[Named]:
    for kind in sorted(LINK_KINDS, key=lambda kind: kind.order):
        yield from kind.targets(sight)
