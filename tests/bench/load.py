"""Taps at one table while another hands the server its heaviest input, on both databases.

A case is a function under `@case` in any module of `tests/bench/loads/`. To run only some, and
on SQLite alone unless DATABASE_URL is set: `python -m tests.bench.load WORD...`
"""

import os
import sys
import tempfile
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median

from tests.bench.keeping import own_database, serving
from tests.bench.load_rig import CASES, Table, seed


def main(words=()):
    """All runs in other processes, so the caller's Django does not matter. Linux only."""
    for module in sorted(Path(__file__).with_name("loads").glob("*.py")):
        import_module(f"tests.bench.loads.{module.stem}")
    cases = {
        title: run
        for title, run in CASES.items()
        if not words or any(word.lower() in f"{run.__module__} {title}".lower() for word in words)
    }
    databases = {"SQLite": _sqlite}
    if os.environ.get("DATABASE_URL"):
        databases["PostgreSQL"] = own_database
    for name, database in databases.items():
        print(f"\n| On {name} | Takes | Median tap | Worst tap | Server | With workers |")
        print("|---" * 6 + "|")
        with tempfile.TemporaryDirectory() as folder, database(Path(folder)) as env:
            quiet, *busy = seed(env, 1 + len(cases))
            for (title, run), seats in zip(cases.items(), busy, strict=True):
                # A new server for each case, so that its memory is that case's own.
                with serving(env) as (pid, client), Table(client, pid, seats, quiet) as table:
                    run(table)
                    for part, found in table.measured:
                        print(f"| {title}{part and ': '}{part} | {_figures(found)} |", flush=True)


def _figures(found):
    return (
        f"{found.seconds:.1f} s | {median(found.taps):.0f} ms | {max(found.taps):.0f} ms"
        f" | {found.server_megabytes:.0f} MB | {found.all_megabytes:.0f} MB"
    )


@contextmanager
def _sqlite(folder):
    env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    yield env | {"DJANGO_SETTINGS_MODULE": "kiwf_site.settings", "KIWF_DATA": str(folder)}


if __name__ == "__main__":
    main(sys.argv[1:])
