"""Erasing the characters, cards, pages, adventures and maps that were removed too long ago.

Each keeps its row and its name, since the log and the timeline tell of it. All that was written
on it goes, with its earlier versions and its pictures, and no undo brings it back.
"""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.adventures.document.marks import STORED_PICTURE
from campaigns.adventures.models import Adventure, Area, Map, Pin, Place, Showing
from campaigns.engine.db.bulk import batch_transaction
from campaigns.engine.history import grace_cutoff, removed_before
from campaigns.engine.lock import lock_campaign
from campaigns.engine.selectors.characters import sample_character
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Campaign, Change, Entry, Page, PagePicture, PageVersion
from sheets.models import Card, Character, Goal, Picture, Portrait

_BATCH_SIZE = 200
_BLANK_PAGE: Mapping[str, object] = {"text": "", "secret": "", "links": {}, "secret_links": {}}


def campaigns_to_erase_in() -> list[Campaign]:
    """A few queries for the whole server, since most campaigns have nothing that is due."""
    due = Q()
    for model, owner, column in (
        (Character, "seat__campaign", "id"),
        (Card, "deck", "deck"),
        (Page, "campaign", "id"),
        (Adventure, "campaign", "id"),
        (Map, "campaign", "id"),
    ):
        expired = removed_before(model._default_manager.all(), grace_cutoff()).filter(_undoable())
        due |= Q(**{f"{column}__in": set(expired.values_list(owner, flat=True))})
    return list(Campaign.objects.filter(due, removed_at=None))


def erase_removed(campaign: Campaign) -> None:
    kinds: tuple[tuple[QuerySet[Any], Callable[[State, list[str]], None]], ...] = (
        (Character.objects.filter(seat__campaign=campaign), _erase_characters),
        (Card.objects.filter(deck=campaign.deck_id), _erase_cards),
        (Page.objects.filter(campaign=campaign), _erase_pages),
        (Adventure.objects.filter(campaign=campaign), _erase_adventures),
        (Map.objects.filter(campaign=campaign), _erase_maps),
    )
    # All are found before any entry is marked, since one entry may have removed many of them.
    batches, cutoff = [], grace_cutoff()
    for rows, erase in kinds:
        expired = removed_before(rows, cutoff)
        keys = list(expired.filter(_undoable()).values_list("id", flat=True))
        for at in range(0, len(keys), _BATCH_SIZE):
            batches.append((expired.filter(id__in=keys[at : at + _BATCH_SIZE]), erase))
    for due, erase in batches:
        with batch_transaction(), lock_campaign(campaign.id) as state:
            erase(state, list(due.values_list("id", flat=True)))
    for due, _ in batches:
        changes = Change.objects.filter(row__in=due.values("id"))
        with lock_campaign(campaign.id):
            Entry.objects.filter(id__in=changes.values("entry")).update(undoable=False)


def _undoable() -> Exists:
    """Erasing ends by making this false, so one that was cut short is done again."""
    return Exists(Change.objects.filter(row=OuterRef("id"), entry__undoable=True))


def _erase_characters(state: State, keys: list[str]) -> None:
    founder = next(member for member in state.members.values() if member.founder)
    blank = state.game.sheet.dump(sample_character(Viewer(state, founder))[1].sheet)
    Character.objects.filter(id__in=keys).update(sheet=blank)
    Change.objects.filter(row__in=keys, field__regex=r"^(sheet|gear)(\.|$)").delete()
    _blank(Character.objects.filter(id__in=keys), {"gear": {}, "notes": ""})
    _blank(Goal.objects.filter(character__in=keys, met=False), {"text": ""})
    portraits = Portrait.objects.filter(character__in=keys)
    pictures = _pictures_of(portraits)
    _delete(portraits)
    # Like foes share theirs.
    if pictures:
        shared = _pictures_of(Portrait.objects.filter(character__seat__campaign=state.campaign))
        _delete(Picture.objects.filter(id__in=pictures - shared))


def _erase_cards(state: State, keys: list[str]) -> None:
    cards = Card.objects.filter(id__in=keys)
    pictures = _pictures_of(cards)
    _blank(cards, {"text": "", "secret": "", "design": {}, "picture_id": None})
    # A copy of a card shares its picture.
    if pictures:
        shared = _pictures_of(Card.objects.filter(deck=state.campaign.deck_id))
        _delete(Picture.objects.filter(id__in=pictures - shared))


def _erase_pages(state: State, keys: list[str]) -> None:
    _blank(Page.objects.filter(id__in=keys), _BLANK_PAGE)
    _blank(PageVersion.objects.filter(page__in=keys), _BLANK_PAGE)
    placed = PagePicture.objects.filter(page__in=keys)
    pictures = list(placed.values_list("picture", flat=True))
    _delete(placed)
    _delete(Picture.objects.filter(id__in=pictures))


def _erase_adventures(state: State, keys: list[str]) -> None:
    """What the table was shown stays in its record."""
    every = Adventure.objects.filter(campaign=state.campaign)
    pictures = _pictures_in(every.filter(id__in=keys)) - _pictures_in(every.exclude(id__in=keys))
    _blank(every.filter(id__in=keys), {"text": "", "outline": [], "links": {}})
    _blank(Place.objects.filter(adventure__in=keys), {"heading": ""})
    for model in (Showing, Card, PagePicture, Portrait):
        pictures -= _pictures_of(model.objects.filter(picture__in=pictures))
    _delete(Picture.objects.filter(id__in=pictures, deck=state.campaign.deck_id))


def _pictures_in(adventures: QuerySet[Adventure]) -> set[str]:
    """In any version."""
    earlier = Change.objects.filter(row__in=adventures.values("id"), field="text")
    versions = (pair[0] for pair in earlier.values_list("images", flat=True).iterator(8))
    texts = chain(adventures.values_list("text", flat=True).iterator(8), versions)
    return {key for text in texts for key in STORED_PICTURE.findall(text)}


def _erase_maps(state: State, keys: list[str]) -> None:
    """A map is nothing without its picture, so its row goes too."""
    maps = Map.objects.filter(id__in=keys)
    pictures = [key for row in maps for key in (row.overview_id, *row.tiles)]
    parts: list[QuerySet[Any]] = [
        Area.objects.filter(map__in=keys),
        Pin.objects.filter(map__in=keys),
        maps,
    ]
    for rows in parts:
        changes = Change.objects.filter(row__in=rows.values("id"))
        Entry.objects.filter(id__in=changes.values("entry")).update(undoable=False)
        _delete(rows)
    _delete(Picture.objects.filter(id__in=pictures, deck=state.campaign.deck_id))


def _pictures_of(rows: QuerySet[Any]) -> set[str]:
    """Those that they have now, or had once."""
    earlier = Change.objects.filter(row__in=rows.values("id"), field="picture_id")
    images = earlier.values_list("images", flat=True)
    now = rows.exclude(picture=None).values_list("picture", flat=True)
    return {*now, *(key for pair in images for key in pair if key)}


def _blank(rows: QuerySet[Any], blanks: Mapping[str, object]) -> None:
    for field, blank in blanks.items():
        Change.objects.filter(row__in=rows.values("id"), field=field).update(images=[blank, blank])
    rows.update(**blanks)


def _delete(rows: QuerySet[Any]) -> None:
    Change.objects.filter(row__in=rows.values("id")).delete()
    rows.delete()
