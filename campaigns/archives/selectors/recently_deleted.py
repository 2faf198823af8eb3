"""What was deleted lately, for whoever may bring it back."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.engine.retention import grace_cutoff
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.link_targets import own_notes, readable_pages
from campaigns.models import Change
from rules.controls import Tap, tap
from sheets.models import Card, Character


@dataclass(frozen=True)
class DeletedItem:
    id: str
    name: str
    kind: str
    deleted_at: datetime
    restore: Tap


def recently_deleted(viewer: Viewer) -> list[DeletedItem]:
    return sorted(_removed(viewer), key=lambda one: one.deleted_at, reverse=True)


def _removed(viewer: Viewer) -> Iterator[DeletedItem]:
    member, campaign = viewer.member, viewer.state.campaign
    characters = Character.objects.filter(seat__campaign=campaign, removed=True)
    pages = readable_pages(viewer, removed=True)
    cards = Card.objects.filter(deck=campaign.deck_id, removed=True)
    if not member.referee:
        characters = characters.filter(seat__member=member, hidden=False)
        pages, cards = pages.filter(by=member), cards.none()

    when = _removals(viewer, characters.values("id"), Q(entry__command="remove_character"))
    for key, name, foe in characters.values_list("id", "name", "foe"):
        if key in when:
            restore = tap("Restore", "restore_character", removed=key)
            yield DeletedItem(key, name, "foe" if foe else "character", when[key], restore)
    when = _removals(viewer, cards.values("id"), Q(entry__command="discard_card"))
    for key, name, kind in cards.values_list("id", "name", "kind"):
        if key in when:
            yield DeletedItem(key, name, kind, when[key], tap("Restore", "restore_card", card=key))
    when = _removals(viewer, pages.values("id"), Q(entry__command="remove_page"))
    for key, name in pages.values_list("id", "name"):
        if key in when:
            yield DeletedItem(
                key, name, "page", when[key], tap("Restore", "restore_page", page=key)
            )
    for key, name, at in own_notes(viewer, removed=True).values_list("id", "name", "removed_at"):
        if at and at > grace_cutoff():
            yield DeletedItem(
                key, name, "private note", at, tap("Restore", "restore_page", page=key)
            )


def _removals(viewer: Viewer, rows: QuerySet[Any], command: Q) -> dict[str, datetime]:
    """When each was removed on purpose. What play used up, or an undo took back, is not deleted."""
    changes = Change.objects.filter(row__in=rows, field="removed")
    latest = dict(changes.order_by("id").values_list("row", "id"))
    wanted = changes.filter(command, entry__made_at__gt=grace_cutoff())
    if not viewer.referee:
        wanted = wanted.filter(entry__member=viewer.member)
    found = wanted.values_list("row", "id", "entry__made_at")
    return {row: at for row, change, at in found if latest.get(row) == change}
