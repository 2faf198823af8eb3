"""Bringing Django and its database up, for the commands that need them."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiwf_site import garbage
from kiwf_site.data_folder import data_folder
from rules.refusal import Refusal


def start_django() -> None:
    set_up_django()
    from django.core.management import call_command

    with database_to_ourselves():
        _copy_sqlite_if_behind()
        call_command("migrate", verbosity=0, skip_checks=True)


def set_up_django() -> None:
    import django

    garbage.sweep_seldom()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kiwf_site.settings")
    try:
        django.setup()
    except OSError as error:
        raise Refusal(f"Cannot use the data folder: {error}. Set KIWF_DATA to another.") from error


@contextmanager
def database_to_ourselves() -> Iterator[None]:
    """Nobody else migrates, backs up or restores meanwhile. Play goes on."""
    from django.db import DatabaseError

    from campaigns import database

    try:
        with database.only_one_migrating():
            yield
    except (DatabaseError, sqlite3.Error, database.Unreachable) as error:
        raise Refusal(f"Cannot use the database: {error}") from error


def safety_copy(name: str) -> Path:
    folder = data_folder() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / name


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A file that only its owner reads, and that takes the place of `path` once it is whole."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".kiwf-") as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from error
    # Windows cannot open a folder.
    with suppress(OSError):
        parent = os.open(path.parent, os.O_RDONLY)
        os.fsync(parent)
        os.close(parent)


def _copy_sqlite_if_behind() -> None:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    if connection.vendor != "sqlite":
        return
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if plan and executor.loader.applied_migrations:
        # Named for the migration, so that one which fails at every start does not fill the disk.
        path = safety_copy(f"before-{plan[0][0]}.sqlite3")
        with drafting(path) as draft, closing(sqlite3.connect(draft)) as copy:
            connection.connection.backup(copy)
