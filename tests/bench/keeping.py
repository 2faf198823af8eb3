"""Time and memory of exports, imports, backups and restores, on Linux."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

from tests.processes import free_port

SIZES = (10_000, 100_000)
ENTRIES_A_SESSION = 200
_GROW = """
import sys
from kiwf_site.commands.startup import start_django
start_django()
from django.test import Client
from campaigns.accounts import tokens
from campaigns.play.demo import demo_members
from tests.bench.long_campaign import lengthen
referee, client = demo_members()["Referee"], Client()
lengthen(referee.campaign, entries=int(sys.argv[1]), sessions=int(sys.argv[2]))
client.force_login(referee.account)
print(referee.campaign_id, tokens.issue(referee.account, name="Bench"), client.session.session_key)
"""


def main(sizes=SIZES):
    """All runs in other processes, so the caller's Django does not matter."""
    with tempfile.TemporaryDirectory() as folder:
        columns = [dict(_at(size, Path(folder))) for size in sizes]
    print("| Time, and peak memory |", " | ".join(f"{size:,} entries" for size in sizes), "|")
    print("|---" * (len(sizes) + 1) + "|")
    for job in columns[0]:
        print(f"| {job} |", " | ".join(column[job] for column in columns), "|")


def _at(size, folder) -> Iterator[tuple[str, str]]:
    backup = folder / "backup.zip"
    with own_database(folder) as env:
        grow = [sys.executable, "-c", _GROW, str(size), str(size // ENTRIES_A_SESSION)]
        campaign, token, cookie = subprocess.check_output(grow, env=env, text=True).split()
        backed_up = _command(env, "backup", backup)
        with serving(env) as (pid, client):
            client.headers["Authorization"] = f"Bearer {token}"
            client.cookies["kiwf_session"] = cookie
            yield from _requests(pid, client, campaign)
    yield "`kiwf backup`", backed_up
    with own_database(folder) as env:
        yield "`kiwf restore`", _command(env, "restore", backup)


def _requests(pid, client, campaign) -> Iterator[tuple[str, str]]:
    export = f"/api/v1/campaigns/{campaign}/export"
    client.get(f"/c/{campaign}").raise_for_status()
    figure, archive = _request(pid, client, "GET", export)
    yield "Export", figure
    yield "A Markdown folder", _request(pid, client, "GET", f"{export}?kind=markdown")[0]
    yield "Your own copy", _request(pid, client, "GET", f"{export}?kind=own-copy")[0]
    sent = {"content": archive, "headers": {"Content-Type": "application/zip"}}
    yield "Import", _request(pid, client, "POST", "/api/v1/campaigns/import", **sent)[0]


@contextmanager
def own_database(folder):
    """Gives the environment of a `kiwf` that uses it."""
    given, name = os.environ["DATABASE_URL"], f"kiwf_bench_keeping_{os.getpid()}"
    url = urlsplit(given)
    with psycopg.connect(given, autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
        try:
            yield os.environ | {
                "DATABASE_URL": f"{url.scheme}://{url.netloc}/{name}?{url.query}",
                "DJANGO_SETTINGS_MODULE": "kiwf_site.settings",
                "KIWF_DATA": str(folder),
            }
        finally:
            database.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _kiwf(env, *args):
    command = [sys.executable, "-m", "kiwf_site", *map(str, args)]
    return subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)


def _peak_megabytes(pid):
    """0 once the process has ended."""
    status = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000


def _command(env, *args):
    began, process, peak = time.perf_counter(), _kiwf(env, *args), 0
    while process.poll() is None:
        peak = max(peak, _peak_megabytes(process.pid))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"kiwf {args[0]} failed.")
    return _figure(began, peak)


def _request(pid, client, method, path, **sent):
    # Starts the kernel's high-water mark again from what the server holds now.
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    began = time.perf_counter()
    response = client.request(method, path, **sent).raise_for_status()
    return _figure(began, _peak_megabytes(pid)), response.content


def _figure(began, peak):
    return f"{time.perf_counter() - began:.1f} s, {peak:.0f} MB"


@contextmanager
def serving(env):
    port = free_port()
    server = _kiwf(env, "serve", "--port", port)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=900, trust_env=False) as c:
            while not _answers(c):
                if server.poll() is not None:
                    raise SystemExit("The server did not start.")
                time.sleep(0.2)
            yield server.pid, c
    finally:
        server.terminate()
        server.wait()


def _answers(client):
    try:
        return client.get("/healthz").is_success
    except httpx.TransportError:
        return False
