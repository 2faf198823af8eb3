"""Where the time of a hit and of a sheet goes, sampled in this process on the wall clock."""

import signal
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter
from unittest.mock import patch
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from campaigns.engine import execution
from campaigns.engine.db import notifications
from campaigns.engine.move_notifications import from_topic
from campaigns.live.updates import Subscription, updates
from campaigns.models import Member
from campaigns.play.panels import SheetPage, TablePage
from tests.bench.rig import fights

TABLES = 30
# A sample counts for the first of these that is anywhere on its stack.
PARTS = {
    "PostgreSQL and its driver": ("/psycopg",),
    "Django’s ORM, and rows to objects": ("/django/db/", "/prepared.py", "/rules/codec.py"),
    "Comparing and rendering": (
        "/live/diff.py",
        "/live/fragments.py",
        "/live/widgets.py",
        "/django/template/",
    ),
    "The game: its move, or describing sheets with their odds": ("/rules/games/",),
    "Selectors": ("/selectors/", "/selectors.py", "/engine/viewer.py"),
    "Compressing": ("/gzip.py",),
    "The rest": ("",),
}


@contextmanager
def sampling(counts):
    def sample(_, frame):
        files = []
        while frame:
            files.append(frame.f_code.co_filename)
            frame = frame.f_back
        stack = " ".join(files)
        part = next(part for part, marks in PARTS.items() if any(m in stack for m in marks))
        # A handler waits for a long call into C to end, so the sample weighs all that time.
        counts[part] += perf_counter() - since[0]
        since[0] = perf_counter()

    since = [perf_counter()]
    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, 0.0003, 0.0003)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _play(client, table, counts):
    members = Member.objects.filter(campaign=table.campaign).order_by("-referee", "created_at")
    asks = []
    for member, place in zip(members, table.places, strict=True):
        page = (
            SheetPage(place.character, path=place.path)
            if place.character
            else TablePage(path=place.path)
        )
        asks.append((Subscription(table.campaign, member.id, member.account_id, page), None))
    found = updates(table.campaign, asks)
    heard, announce = [], notifications.notify

    def noting(topic):
        heard.append(topic)
        announce(topic)

    for target in table.targets:
        hit = {"command": "damage", "character": target, "amount": 2, "kind": "direct"}
        reader = next((p for p in table.places if p.character == target), table.places[1])
        client.cookies[settings.SESSION_COOKIE_NAME] = table.places[0].session
        with patch.object(execution, "notify", noting), sampling(counts["Command"]):
            sent = client.post(
                f"{reader.root}/do", {"tap": urlencode(hit)}, headers={"HX-Request": "true"}
            )
        _, played = from_topic(heard.pop())
        asks = [(ask[0], replace(found[ask].client, played=played)) for ask in asks]
        with sampling(counts["Push to six"]):
            found = updates(table.campaign, asks)
        client.cookies[settings.SESSION_COOKIE_NAME] = reader.session
        with sampling(counts["Sheet"]):
            sheet = client.get(reader.path, headers={"Accept-Encoding": "gzip"})
        assert (sent.status_code, sheet.status_code) == (204, 200)


def main():
    warm_up, *tables = fights(TABLES + 1)
    client, counts = Client(), defaultdict(Counter)
    _play(client, warm_up, defaultdict(Counter))
    for table in tables:
        _play(client, table, counts)
    print("| Share of the time |", " | ".join(counts), "|")
    for part in PARTS:
        print(f"| {part} |", " | ".join(f"{c[part] / c.total():.0%}" for c in counts.values()), "|")
