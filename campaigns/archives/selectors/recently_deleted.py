"""What was deleted lately, for whoever may bring it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.engine.retention import grace_began
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors.link_targets import own_notes, readable_pages
from campaigns.models import Change
from rules.controls import Tap, tap
from sheets.models import Card, Character


@dataclass(frozen=True)
class Deleted:
    id: str
    name: str
    kind: str
    deleted_at: datetime
    restore: Tap


def recently_deleted(sight: Sight) -> list[Deleted]:
    return sorted(_removed(sight), key=lambda one: one.deleted_at, reverse=True)


def _removed(sight: Sight) -> Iterator[Deleted]:
    member, campaign = sight.member, sight.state.campaign
    characters = Character.objects.filter(seat__campaign=campaign, removed=True)
    pages = readable_pages(sight, removed=True)
    cards = Card.objects.filter(deck=campaign.deck_id, removed=True)
    if not member.referee:
        characters = characters.filter(seat__member=member, hidden=False)
        pages, cards = pages.filter(by=member), cards.none()

    when = _removals(sight, characters.values("id"), Q(entry__command="remove_character"))
    for key, name, foe in characters.values_list("id", "name", "foe"):
        if key in when:
            restore = tap("Restore", "restore_character", removed=key)
            yield Deleted(key, name, "foe" if foe else "character", when[key], restore)
    when = _removals(sight, cards.values("id"), Q(entry__command="discard_card"))
    for key, name, kind in cards.values_list("id", "name", "kind"):
        if key in when:
            yield Deleted(key, name, kind, when[key], tap("Restore", "restore_card", card=key))
    when = _removals(sight, pages.values("id"), Q(entry__command="remove_page"))
    for key, name in pages.values_list("id", "name"):
        if key in when:
            yield Deleted(key, name, "page", when[key], tap("Restore", "restore_page", page=key))
    for key, name, at in own_notes(sight, removed=True).values_list("id", "name", "removed_at"):
        if at and at > grace_began():
            yield Deleted(key, name, "private note", at, tap("Restore", "restore_page", page=key))


def _removals(sight: Sight, rows: QuerySet[Any], asked: Q) -> dict[str, datetime]:
    """When each was removed on purpose. What play used up, or an undo took back, is not deleted."""
    changes = Change.objects.filter(row__in=rows, field="removed")
    latest = dict(changes.order_by("id").values_list("row", "id"))
    wanted = changes.filter(asked, entry__made_at__gt=grace_began())
    if not sight.member.referee:
        wanted = wanted.filter(entry__member=sight.member)
    found = wanted.values_list("row", "id", "entry__made_at")
    return {row: at for row, change, at in found if latest.get(row) == change}
