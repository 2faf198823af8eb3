"""A server that is killed or stopped, and a viewer that stops reading."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx

from campaigns.models import Change, Entry
from tests.faults.devices import PATIENCE_SECONDS, LivePage


def test_kill_9_in_a_burst_loses_no_acknowledged_tap_and_retries_add_none(
    cast, hero, server, device
):
    player = device(cast.player)
    pages = player.open(f"/characters/{hero}"), device(cast.referee).open()
    keys = [f"tap {number}" for number in range(48)]
    acknowledged, under_way = [], threading.Event()
    taps = Entry.objects.filter(command="add_gold")

    def pay(key):
        return player.tap("add_gold", character=hero, amount=1, key=key)

    def pay_if_it_lives(key):
        with suppress(httpx.TransportError):
            assert pay(key) == 204
            acknowledged.append(key)
        if len(acknowledged) >= 10:
            under_way.set()

    with ThreadPoolExecutor(8) as pool:
        burst = pool.map(pay_if_it_lives, keys)
        assert under_way.wait(30)
        server.stop(signal.SIGKILL)
        list(burst)
        server.start()

        kept = list(taps.values_list("key", flat=True))
        assert set(acknowledged) <= set(kept) < set(keys)
        assert cast.player.sheet(hero)["gold"] == len(set(kept)) == len(kept)
        assert Change.objects.filter(entry__in=taps).count() == len(kept)

        assert set(pool.map(pay, keys)) == {204}
    assert sorted(taps.values_list("key", flat=True)) == sorted(keys)
    assert cast.player.sheet(hero)["gold"] == len(keys)
    for page in pages:
        assert "gold" in page.equals_a_reload()


@contextmanager
def unread_stream(device):
    """With so little room on the way that the server soon feels it."""
    url = device.http.base_url
    cookies = "; ".join(f"{name}={value}" for name, value in device.http.cookies.items())
    with socket.socket() as cramped, closing(HTTPConnection(url.host, url.port)) as http:
        cramped.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        cramped.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        cramped.settimeout(PATIENCE_SECONDS)
        cramped.connect((url.host, url.port))
        http.sock = cramped
        http.request("GET", f"{device.root}/stream", headers={"Cookie": cookies})
        response = http.getresponse()
        assert response.status == 200
        yield response


def test_a_viewer_that_stops_reading_holds_up_neither_the_table_nor_sigterm(cast, server, device):
    referee, player = device(cast.referee), device(cast.player)
    attentive = referee.watch()
    absent = LivePage(player.http, player.root)
    notes = 110

    with unread_stream(player) as first, unread_stream(player):
        for number in range(notes):
            assert referee.tap("note", text=f"Note {number}. {'x' * 15_000}") == 204
            assert f"Note {number}." in next(attentive)["entries"][0]

        # The server gave up on it, and did not keep all that it had missed.
        backlog = [json.loads(line[6:]) for line in first if line.startswith(b"data: ")]
        assert 0 < sum(len(message.get("entries", ())) for message in backlog) < notes
        for message in backlog:
            absent.take(message)
        absent.follow()
        try:
            assert f"Note {notes - 1}." in absent.equals_a_reload()
        finally:
            absent.close()

        server.stop(signal.SIGTERM)
    assert "ERROR" not in server.output()


def test_sigterm_ends_streams_cleanly_and_pages_catch_up_afterwards(cast, hero, server, device):
    people = list(map(device, (cast.referee, cast.player, cast.other)))
    page = people[1].open(f"/characters/{hero}")
    # More than the database has connections for.
    streams = [person.watch() for person in people * 7]

    assert people[1].tap("note", text="Still here") == 204
    assert all("Still here" in next(stream)["entries"][0] for stream in streams)

    server.stop(signal.SIGTERM)
    assert [list(stream) for stream in streams] == [[]] * 21
    assert "ERROR" not in server.output()

    cast.referee.do("damage", character=hero, amount=6, kind="attack")
    server.start()
    assert "6 damage" in page.equals_a_reload()
    assert page.connections == 2
