"""What the benchmarks share: an empty database, a real server on it, and a way to report."""

import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles

from django.core.management import call_command

from tests.bench.copies import copy_everything, sign_everyone_in
from tests.bench.fight import set_up_fight
from tests.server import Server


def empty_database():
    call_command("flush", interactive=False, verbosity=0)


def fights(count):
    empty_database()
    set_up_fight()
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


def p95(values):
    return quantiles(values, n=20)[-1]


def report(measure, figure):
    print(f"| {measure} | {figure} |", flush=True)
