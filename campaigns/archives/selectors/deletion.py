"""What was recently deleted and can be restored, and what deleting an account would do."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse

from campaigns.accounts import users
from campaigns.accounts.selectors.campaigns import solo_characters_of
from campaigns.engine.history import grace_cutoff
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.pages import own_notes, readable_pages
from campaigns.models import Account, Change, Member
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
    return sorted(_deleted_items(viewer), key=lambda one: one.deleted_at, reverse=True)


def _deleted_items(viewer: Viewer) -> Iterator[DeletedItem]:
    member, campaign = viewer.member, viewer.state.campaign
    characters = Character.objects.filter(seat__campaign=campaign, removed=True)
    pages = readable_pages(viewer, removed=True)
    cards = Card.objects.filter(deck=campaign.deck_id, removed=True)
    if not member.referee:
        characters = characters.filter(seat__member=member, hidden=False)
        pages, cards = pages.filter(by=member), cards.none()

    when = _removals(viewer, characters, "remove_character")
    for key, name, foe in characters.values_list("id", "name", "foe"):
        if key in when:
            restore = tap("Restore", "restore_character", removed=key)
            yield DeletedItem(key, name, "foe" if foe else "character", when[key], restore)
    when = _removals(viewer, cards, "discard_card")
    for key, name, kind in cards.values_list("id", "name", "kind"):
        if key in when:
            yield DeletedItem(key, name, kind, when[key], tap("Restore", "restore_card", card=key))
    when = _removals(viewer, pages, "remove_page")
    restore_page = partial(tap, "Restore", "restore_page")
    for key, name in pages.values_list("id", "name"):
        if key in when:
            yield DeletedItem(key, name, "page", when[key], restore_page(page=key))
    for key, name, at in own_notes(viewer, removed=True).values_list("id", "name", "removed_at"):
        if at and at > grace_cutoff():
            yield DeletedItem(key, name, "private note", at, restore_page(page=key))


def _removals(viewer: Viewer, rows: QuerySet[Any], command: str) -> dict[str, datetime]:
    """When each was removed on purpose. What play used up, or an undo took back, is not deleted."""
    changes = Change.objects.filter(row__in=rows.values("id"), field="removed")
    latest = dict(changes.order_by("id").values_list("row", "id"))
    wanted = changes.filter(entry__command=command, entry__made_at__gt=grace_cutoff())
    if not viewer.referee:
        wanted = wanted.filter(entry__member=viewer.member)
    found = wanted.values_list("row", "id", "entry__made_at")
    return {row: at for row, change, at in found if latest.get(row) == change}


@dataclass(frozen=True)
class AffectedCampaign:
    name: str
    # Where to take a copy first.
    url: str
    heir: str = ""


@dataclass(frozen=True)
class DeletionPreview:
    lost: tuple[AffectedCampaign, ...]
    handed_on: tuple[AffectedCampaign, ...]
    left: tuple[AffectedCampaign, ...]


def deletion_preview(account: Account) -> DeletionPreview:
    lost, handed_on, left = [], [], []
    members = account.memberships.filter(
        removed=False, campaign__solo=False, campaign__removed_at=None
    )
    for member in members.select_related("campaign").order_by("campaign__name"):
        name, url = member.campaign.name, reverse("keeping", args=[member.campaign_id])
        if not member.founder:
            left.append(AffectedCampaign(name, url))
        elif heir := heir_of(member):
            handed_on.append(AffectedCampaign(name, url, heir.name))
        else:
            lost.append(AffectedCampaign(name, url))
    lost += [AffectedCampaign(link.name, link.url) for link in solo_characters_of(account)]
    return DeletionPreview(tuple(lost), tuple(handed_on), tuple(left))


def heir_of(founder: Member) -> Member | None:
    """The co-referee who has sat longest, or else the player."""
    others = Member.objects.filter(
        ~Q(account__handle__regex=users.PLACEHOLDER),
        campaign=founder.campaign_id,
        campaign__removed_at=None,
        founder=False,
        removed=False,
    )
    return others.order_by("-referee", "created_at").first()
