"""What the benchmarks share: an empty database, a real server on it, and a way to report."""

import asyncio
import resource
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from time import clock_gettime

from django.core.management import call_command

from tests.bench.copies import copy_everything, sign_everyone_in
from tests.bench.fight import set_up_fight
from tests.server import Server

# Between requests, so that each finds the server idle.
PAUSE = 0.02


def empty_database():
    call_command("flush", interactive=False, verbosity=0)


def fights(count, games=("kiwf",)):
    """So many of each game."""
    empty_database()
    for game in games:
        set_up_fight(game)
    copy_everything(count - 1)
    return sign_everyone_in()


@contextmanager
def serving(*flags):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), *flags, DJANGO_SETTINGS_MODULE="tests.bench.settings")
        server.start(afresh=True)
        try:
            yield server
        finally:
            server.stop()
        assert "Traceback" not in server.output(), server.output()


def _family(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for task in tasks for child in task.read_text().split())]


def kilobytes(server):
    pages = (int(Path(f"/proc/{one}/statm").read_text().split()[1]) for one in _family(server.pid))
    return sum(pages) * resource.getpagesize() / 1000


def processor_ms(server):
    """Used so far by the server's own processes, and so not by PostgreSQL."""
    # The id that Linux gives to the clock of another process's processor time.
    return sum(clock_gettime(~pid << 3 | 2) for pid in _family(server.pid)) * 1000


async def time_floor(server, line, spare, times):
    """It changes its campaign, which must not be one that is measured."""
    await asyncio.sleep(PAUSE)
    used = processor_ms(server)
    times["floor", "wall"].append(await line.ask("POST", f"/floor/{spare.campaign}", None))
    await asyncio.sleep(PAUSE)
    times["floor", "processor"].append(processor_ms(server) - used)


def p95(values):
    return quantiles(values, n=20)[-1]


def report(measure, figure):
    print(f"| {measure} | {figure} |", flush=True)
