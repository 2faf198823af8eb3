"""A full disk, and a database that goes away."""

import re
import resource
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection

from campaigns.accounts import tokens
from campaigns.models import Campaign, Change, Entry
from launcher import cluster
from tests.factories import PASSWORD
from tests.faults.devices import Device, eventually
from tests.server import Server

_NO_ROOM = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
$$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$
"""


@contextmanager
def full_disk(server):
    """Either way a command gets part of itself written before it fails."""
    if connection.vendor == "sqlite":
        log = Path(f"{connection.settings_dict['NAME']}-wal")
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()
        assert log.stat().st_size == 0
        # Room for one page of the database and some of the next. It binds root too.
        before = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (6000, before[1]))
        yield
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, before)
        return
    with connection.cursor() as cursor:
        cursor.execute(_NO_ROOM)
        try:
            for table in ("campaigns_change", "campaigns_token", "django_session"):
                cursor.execute(
                    f"CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON {table} "
                    "EXECUTE FUNCTION no_room()"
                )
            yield
        finally:
            cursor.execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_refuses_whole_taps_and_play_goes_on_after(cast, hero, server, device):
    # The referee's first page renews their session, and a token's first use is noted.
    player, referee = device(cast.player), device(cast.referee)
    bearer = {"Authorization": f"Bearer {tokens.issue(cast.player.account, name='Bot')}"}
    api = f"/api/v1/campaigns/{cast.campaign.id}"
    blow = {"command": "damage", "character": hero, "amount": 6, "kind": "attack", "key": "one"}
    pages = [player.open(f"/characters/{hero}")]

    def stored():
        counts = Entry.objects.count(), Change.objects.count(), Campaign.objects.get().revision
        return counts, cast.player.sheet(hero)

    before = stored()
    with full_disk(server):
        tapped = player.send(**blow)
        scripted = player.http.post(f"{api}/commands", json=blow, headers=bearer)
        assert (tapped.status_code, scripted.status_code) == (503, 503)
        assert "disk, which may be full" in scripted.json()["error"]
        assert tapped.text.startswith('<div class="refusal"')
        assert scripted.json()["error"] in tapped.text

        pages.append(referee.open())
        assert player.http.get(f"{api}/characters", headers=bearer).json()[0]["name"] == "Brannoc"
        for page in pages:
            assert "6 damage" not in page.equals_a_reload()
    assert stored() == before

    assert [player.tap(**blow), player.tap(**blow)] == [204, 204]
    assert cast.player.sheet(hero)["hit_faces"] == [5, 4]
    for page in pages:
        assert "6 damage" in page.equals_a_reload()
    (logged,) = re.findall(r"ERROR .*", server.output())
    assert "/do (full: " in logged


class OwnCluster:
    """Each start has a new folder for its socket, so a link gives it one address."""

    def __init__(self, folder):
        self._folder, self._link, self._running = folder / "postgres", folder / "s", ExitStack()
        self.url = f"postgresql://kiwf@/kiwf?host={self._link}&port=5432"
        self.stop = self._running.close

    def start(self):
        url = self._running.enter_context(cluster.running(self._folder, throwaway=True))
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(parse_qs(urlsplit(url).query)["host"][0])


@pytest.mark.postgresql
def test_postgresql_is_restarted_under_open_streams(tmp_path):
    with ExitStack() as stack:
        # The path of a socket must be short.
        database = OwnCluster(Path(stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))))
        stack.callback(database.stop)
        database.start()
        server = Server(tmp_path, DATABASE_URL=database.url)
        server.start()
        stack.callback(server.stop)
        referee = Device(server.url, stack)
        referee.post("/sign-up", {"name": "Ro", "password": PASSWORD})
        referee.root = referee.post("/", {"name": "Salt", "game": "kiwf"}).headers["Location"]
        pages = referee.open(), referee.open("/log")
        assert referee.tap("note", text="Before") == 204
        assert all("Before" in page.equals_a_reload() for page in pages)

        database.stop()
        # Far longer than these need, and far shorter than the pool would wait.
        referee.http.timeout = 8
        answers = [
            referee.send("note", text="Meanwhile", key="one"),
            *(referee.http.get(referee.root + path) for path in ("", "/log", "/stream")),
            referee.http.get("/api/v1/campaigns", headers={"Authorization": "Bearer any"}),
        ]
        for answer in answers:
            assert answer.status_code == 503
            assert "cannot reach its database" in answer.text
        assert list(answers[-1].json()) == ["error"]
        assert referee.http.get("/healthz").status_code == 503
        assert referee.http.get("/static/css/all.css").status_code == 200

        database.start()
        assert eventually(lambda: referee.tap("note", text="Meanwhile", key="one") == 204)
        for page in pages:
            assert page.equals_a_reload().count("Meanwhile") == 1
    assert "Traceback" not in server.output()
    assert server.output().count("PostgreSQL is unreachable") == 1
    # The other is for the first request that failed.
    assert server.output().count("ERROR") == 2
