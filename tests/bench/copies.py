"""Hundreds of tables in seconds, as copies of one that was played. PostgreSQL only."""

import re
from dataclasses import dataclass, field
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, models, transaction
from django.utils import timezone

from campaigns.accounts.sessions import SessionStore, stored_key
from campaigns.models import Campaign, Entry, Member, Page, Seat
from sheets.ids import new_id
from sheets.models import Card


@dataclass(frozen=True)
class Place:
    """One signed-in person, and the page that they play from."""

    session: str
    root: str
    character: str | None

    @property
    def path(self):
        return f"{self.root}/characters/{self.character}" if self.character else self.root


@dataclass
class Table:
    campaign: str
    game: str
    page: str
    # The referee first.
    places: list[Place] = field(default_factory=list)
    # The ids of foes, of cards, and of entries that change a sheet and that nothing builds on.
    foes: list[str] = field(default_factory=list)
    undealt: list[str] = field(default_factory=list)
    undoable: list[str] = field(default_factory=list)


def copy_everything(times):
    """Repeat every row, with new ids, so that no two tables share anything that can be cached."""
    tables = [m for app in ("campaigns", "sheets") for m in apps.get_app_config(app).get_models()]
    unique = {
        value
        for model in tables
        for column in model._meta.concrete_fields
        if column.unique and isinstance(column, models.CharField | models.TextField)
        for value in model.objects.values_list(column.name, flat=True)
    }
    longest_first = sorted(unique - {"", None}, key=len, reverse=True)
    pattern = re.compile(f"({'|'.join(map(re.escape, longest_first))})")
    with transaction.atomic(), connection.cursor() as cursor:
        originals = []
        for model in tables:
            name = model._meta.db_table
            fields = [f for f in model._meta.concrete_fields if not f.db_returning]
            columns = ", ".join(f'"{f.column}"' for f in fields)
            cursor.execute(
                f"SELECT json_agg(t ORDER BY {model._meta.pk.column})::text FROM {name} t"
            )
            if rows := cursor.fetchone()[0]:
                source = f"SELECT {columns} FROM json_populate_recordset(NULL::{name}, %s)"
                originals.append((f"INSERT INTO {name} ({columns}) {source}", pattern.split(rows)))
        for _ in range(times):
            renamed = {old: new_id() for old in longest_first}
            for insert, pieces in originals:
                cursor.execute(insert, ["".join(renamed.get(piece, piece) for piece in pieces)])
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def sign_everyone_in():
    now, sessions, tables = timezone.now(), [], {}
    seats = list(Seat.objects.order_by("place"))
    plays = {seat.member_id: seat.character_id for seat in seats if seat.member_id}
    for campaign, game, page in Page.objects.values_list("campaign", "campaign__game", "id"):
        tables[campaign] = Table(campaign, game, page)
    for seat in seats:
        tables[seat.campaign_id].foes += [] if seat.member_id else [seat.character_id]
    decks = dict(Campaign.objects.values_list("deck", "id"))
    for deck, card in Card.objects.filter(holder=None).order_by("name").values_list("deck", "id"):
        tables[decks[deck]].undealt.append(card)
    changes = Entry.objects.filter(command__in=("add_condition", "add_trait")).order_by("number")
    for campaign, entry in changes.values_list("campaign", "id"):
        tables[campaign].undoable.append(entry)
    for member in Member.objects.select_related("account").order_by("-referee", "created_at"):
        held = {
            SESSION_KEY: member.account_id,
            BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            HASH_SESSION_KEY: member.account.get_session_auth_hash(),
            "seen": f"{now:%Y-%m}",
        }
        cookie = new_id() * 2
        sessions.append(
            Session(stored_key(cookie), SessionStore().encode(held), now + timedelta(1))
        )
        place = Place(cookie, f"/c/{member.campaign_id}", plays.get(member.id))
        tables[member.campaign_id].places.append(place)
    Session.objects.bulk_create(sessions, batch_size=1000)
    return list(tables.values())
