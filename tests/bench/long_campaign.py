"""Years of play in seconds, for whatever must stay quick on a long campaign."""

from datetime import timedelta
from itertools import cycle, islice
from random import Random

from django.db import connection, transaction
from django.db.models import F

from campaigns.engine.db.bulk import columns_of, insert_rows, row_adapter
from campaigns.models import Campaign, Change, Entry, GameSession
from sheets.ids import LENGTH, LETTERS

_ENTRY = list(columns_of(Entry))
_CHANGE = ["model", "row", "field", "images"]
_WEEK = timedelta(weeks=1)
# Its own entries and sessions step aside by this much, since no two may share a number.
_ASIDE = 10**8


def lengthen(campaign, *, entries, sessions):
    """Give a played campaign a past, so that it has this many entries and sessions in all.

    The past repeats what was really played. That stays the newest, and can still be undone.
    """
    with transaction.atomic():
        campaign.refresh_from_db()
        played = list(campaign.entries.order_by("number").prefetch_related("changes"))
        evenings = _earlier_sessions(campaign, sessions - campaign.sessions.count())
        count = entries - len(played)
        _make_room(campaign.entries, count)
        _repeat([e for e in played if not _about_a_session(e)], count, evenings, campaign.revision)
        # Undo tells later changes by their ids.
        changes = list(Change.objects.filter(entry__in=played).order_by("id"))
        Change.objects.filter(entry__in=played).delete()
        for change in changes:
            change.id = None
        Change.objects.bulk_create(changes)
        Campaign.objects.filter(id=campaign.id).update(revision=F("revision") + count)
    campaign.refresh_from_db()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def _make_room(rows, count):
    rows.update(number=F("number") + _ASIDE)
    rows.update(number=F("number") - _ASIDE + count)


def _about_a_session(entry):
    return any(change.model == GameSession._meta.label_lower for change in entry.changes.all())


def _earlier_sessions(campaign, count):
    recaps = list(campaign.sessions.exclude(recap="").order_by("number"))
    recaps = recaps or [GameSession(recap="It is a quiet evening, spent in talk.")]
    members = list(campaign.members.values_list("id", flat=True))
    _make_room(campaign.sessions, count)
    return GameSession.objects.bulk_create(
        GameSession(
            campaign=campaign,
            number=number,
            title=like.title,
            started_at=(began := campaign.created_at - (count + 1 - number) * _WEEK),
            ended_at=began + timedelta(hours=4),
            started_clock=like.started_clock,
            ended_clock=like.ended_clock or like.started_clock,
            attendance=members,
            # No two alike, or one cached text would stand for all.
            recap=f"{like.recap}\n\nSo ends evening {number}.",
            links=like.links,
            published=True,
        )
        for number, like in zip(range(1, count + 1), cycle(recaps))
    )


def _repeat(played, count, evenings, seed):
    def ready(model, names, row):
        return row_adapter(model, names)([getattr(row, name) for name in names])

    originals = [
        (
            entry.id,
            dict(zip(_ENTRY, ready(Entry, _ENTRY, entry), strict=True)),
            [ready(Change, _CHANGE, c) for c in sorted(entry.changes.all(), key=lambda c: c.id)],
        )
        for entry in played
    ]
    generator, latest_copy = Random(f"{played[0].id}{seed}"), {}
    numbered = zip(range(1, count + 1), cycle(originals))
    while batch := list(islice(numbered, 2000)):
        entries, changes = [], []
        for number, (original, values, its_changes) in batch:
            key = latest_copy[original] = "".join(generator.choices(LETTERS, k=LENGTH))
            own = {"id": key, "key": key, "number": number, "session_id": None}
            own["amends_id"] = latest_copy.get(values["amends_id"])
            if evenings:
                evening = evenings[(number - 1) * len(evenings) // count]
                made_at = connection.ops.adapt_datetimefield_value(evening.started_at)
                own |= {"session_id": evening.id, "made_at": made_at}
            entries.append(list((values | own).values()))
            changes += ([key, *change] for change in its_changes)
        insert_rows(Entry, _ENTRY, entries)
        insert_rows(Change, ["entry_id", *_CHANGE], changes)
