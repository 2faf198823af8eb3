"""Hundreds of tables in seconds, as copies of one that was played. PostgreSQL only."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, models, transaction
from django.utils import timezone

from campaigns.accounts.sessions import SessionStore, stored_key
from campaigns.models import Campaign, Member, Seat
from sheets.ids import new_id


@dataclass(frozen=True)
class Place:
    """One signed-in person, and the page that they play from."""

    session: str
    root: str
    character: str | None

    @property
    def path(self):
        return f"{self.root}/characters/{self.character}" if self.character else self.root

    @property
    def stream(self):
        page = f"sheet&character={self.character}" if self.character else "table"
        return f"{self.root}/stream?page={page}&path={self.path}"


@dataclass(frozen=True)
class Table:
    campaign: str
    # The referee first.
    places: list[Place]
    # Characters and foes.
    targets: list[str]


def copy_everything(times):
    """Repeat every row, with new ids, so that no two tables share anything that can be cached."""
    tables = [m for app in ("campaigns", "sheets") for m in apps.get_app_config(app).get_models()]
    unique = {
        value
        for model in tables
        for field in model._meta.concrete_fields
        if field.unique and isinstance(field, models.CharField | models.TextField)
        for value in model.objects.values_list(field.name, flat=True)
    }
    longest_first = sorted(unique - {"", None}, key=len, reverse=True)
    pattern = re.compile(f"({'|'.join(map(re.escape, longest_first))})")
    with transaction.atomic(), connection.cursor() as cursor:
        originals = []
        for model in tables:
            name = model._meta.db_table
            fields = [f for f in model._meta.concrete_fields if not f.db_returning]
            columns = ", ".join(f'"{field.column}"' for field in fields)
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
    for campaign in Campaign.objects.values_list("id", flat=True):
        tables[campaign] = Table(campaign, [], [])
    for seat in seats:
        tables[seat.campaign_id].targets.append(seat.character_id)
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
