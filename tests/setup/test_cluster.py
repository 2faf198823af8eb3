import os
import shutil
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

from launcher import cluster
from launcher.messages import SetupError
from launcher.virtualenv import CHECKOUT

pytestmark = pytest.mark.postgresql

HOLD_OPEN = """
import sys
from pathlib import Path
from launcher import cluster, processes
processes.exit_on_signals()
with cluster.running(Path(sys.argv[1])) as url:
    print(url, flush=True)
    processes.run(["cat"])
"""


def ask(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def assert_stopped(url):
    with pytest.raises(psycopg.OperationalError):
        ask(url, "SELECT 1")
    assert not Path(conninfo_to_dict(url)["host"]).exists()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Closed to other users like a home folder, and deeper than a socket's path may be."""
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o700)
    folder = home / ("Éowyn's games " * 9) / "postgres"
    with cluster.running(folder, throwaway=True):
        pass
    yield folder
    shutil.rmtree(folder)


@contextmanager
def another_command(folder):
    command = [sys.executable, "-c", HOLD_OPEN, folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=CHECKOUT / "bin", text=True, **pipes) as process:
        yield process, process.stdout.readline().strip()


def test_data_lasts_across_a_stop(folder):
    with cluster.running(folder) as url:
        assert ask(url, "SHOW fsync") == "on"
        ask(url, "CREATE TABLE heroes AS SELECT 'Éowyn' AS name")
    assert_stopped(url)
    with cluster.running(folder) as url:
        assert ask(url, "SELECT name FROM heroes") == "Éowyn"


def test_other_users_have_no_way_in(folder):
    with cluster.running(folder) as url:
        assert ask(url, "SHOW listen_addresses") == ""
        sockets = Path(ask(url, "SHOW unix_socket_directories"))
        assert stat.S_IMODE(sockets.stat().st_mode) == 0o700
    assert stat.S_IMODE(folder.parent.parent.stat().st_mode) == 0o700


def test_the_last_command_out_stops_it(folder):
    with another_command(folder) as (first, url), cluster.running(folder) as same:
        assert same == url
        first.communicate()
        assert ask(url, "SELECT 1") == 1
    assert_stopped(url)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it(folder, number):
    with another_command(folder) as (command, url):
        assert ask(url, "SELECT 1") == 1
        command.send_signal(number)
        assert command.wait() == 128 + number
    assert_stopped(url)


def test_a_server_left_by_a_killed_command_is_taken_over(folder):
    with another_command(folder) as (command, url):
        command.kill()
    with cluster.running(folder) as same:
        assert same == url
    assert_stopped(url)


def test_it_recovers_from_a_crash_though_its_process_id_was_reused(folder):
    pid_file = folder / "cluster" / "postmaster.pid"
    with another_command(folder) as (command, url):
        ask(url, "CREATE TABLE gold AS SELECT 40 AS coins")
        pid, rest = pid_file.read_text().split("\n", 1)
        command.kill()
        command.wait()
        os.kill(int(pid), signal.SIGKILL)
    owner = {"user": pid_file.stat().st_uid} if os.geteuid() == 0 else {}
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, **owner) as bystander:
        pid_file.write_text(f"{bystander.pid}\n{rest}")
        with cluster.running(folder) as url:
            assert ask(url, "SELECT coins FROM gold") == 40
        assert bystander.poll() is None


def test_a_failed_start_gives_the_reason(folder):
    settings = folder / "cluster" / "postgresql.conf"
    before = settings.read_text()
    settings.write_text(before + "hit_dice = 3\n")
    try:
        with pytest.raises(SetupError, match="hit_dice"), cluster.running(folder):
            pass
    finally:
        settings.write_text(before)


def test_a_cluster_of_a_missing_version_is_left_alone(tmp_path):
    (tmp_path / "cluster").mkdir()
    (tmp_path / "cluster" / "PG_VERSION").write_text("99\n")
    with pytest.raises(SetupError, match="needs PostgreSQL 99"), cluster.running(tmp_path):
        pass
    assert (tmp_path / "cluster" / "PG_VERSION").read_text() == "99\n"
