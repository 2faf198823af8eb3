"""A real PgBouncer, on loopback, between the server and PostgreSQL."""

import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import psycopg
import pytest
from django.db import connection

from campaigns.engine.db.transactions import conninfo
from launcher import system_packages
from tests.faults.devices import Device, eventually
from tests.processes import free_port, kiwf
from tests.server import Server, environment

pytestmark = pytest.mark.postgresql


def _pgbouncer():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pooled(folder, *settings):
    """Yields the DATABASE_URL of the test's database, through a pool."""
    program = system_packages.find_or_install(_pgbouncer, "pgbouncer")
    if not program:
        pytest.skip("PgBouncer is missing. Get it with: sudo apt install pgbouncer")
    port = free_port()
    with psycopg.connect(conninfo()) as own:
        at = own.info
        target = f"host={at.host} port={at.port} user={at.user} dbname={at.dbname}"
    lines = ["[databases]", f"pool = {target}", "[pgbouncer]", "listen_addr = 127.0.0.1"]
    lines += [f"listen_port = {port}", "unix_socket_dir =", "auth_type = any", *settings]
    # It will not run as root, and the cluster's socket is then this account's.
    lines += ["user = postgres"] * (os.geteuid() == 0)
    (folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
    with subprocess.Popen([program, "--quiet", folder / "pgbouncer.ini"]) as process:
        try:
            assert eventually(lambda: _listens(port))
            yield f"postgresql://kiwf@127.0.0.1:{port}/pool"
        finally:
            process.kill()


def locks_held():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database "
            "WHERE locktype = 'advisory' AND datname = current_database()"
        )
        return cursor.fetchone()[0]


@pytest.mark.parametrize("sessions", [0, 2, 4])
@pytest.mark.parametrize("in_turn", [0, 1])
def test_transaction_mode_is_refused_and_no_lock_stays(
    transactional_db, tmp_path, in_turn, sessions
):
    with pooled(tmp_path, "pool_mode = transaction", f"server_round_robin = {in_turn}") as url:
        # The pool keeps a session for each transaction that it has had open at once.
        with ExitStack() as stack:
            for _ in range(sessions):
                stack.enter_context(psycopg.connect(url)).execute("SELECT 1")

        ran = kiwf("token", "Ida", env=environment(tmp_path) | {"DATABASE_URL": url})

        assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
        assert "transaction mode" in ran.stderr
        assert locks_held() == 0


def test_session_mode_serves_live_pages(transactional_db, cast, tmp_path):
    with pooled(tmp_path, "pool_mode = session") as url, ExitStack() as stack:
        server = Server(tmp_path, DATABASE_URL=url)
        server.start()
        stack.callback(server.stop)
        page = Device(server.url, stack, server.cookies(cast.player), cast.player.root).open()
        for count in range(5):
            server.do(cast.referee, "note", text=f"Bell {count}")

        assert "Bell 4" in page.equals_a_reload()
        assert locks_held() == 0
