"""Bringing Django and its database up, for the commands that need them."""

import errno
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiwf_site import gc_tuning
from kiwf_site.data_folder import data_folder
from rules.refusal import Refusal

if TYPE_CHECKING:
    from campaigns.archives.backups.backup import BackupResult

# Of the temporary folder that holds a file while it is being written.
TEMP_PREFIX = ".kiwf-"


def start_django() -> None:
    set_up_django()
    from django.core.management import call_command

    with maintenance_lock():
        _back_up_before_migrating()
        call_command("migrate", verbosity=0, skip_checks=True)


def set_up_django() -> None:
    import django

    gc_tuning.raise_thresholds()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kiwf_site.settings")
    try:
        _try_the_data_folder()
        django.setup()
    except OSError as error:
        raise Refusal(
            f"Cannot write the data folder: {error.strerror} at {error.filename}. "
            "Give yourself the right to, or set KIWF_DATA to another folder."
        ) from error


def _try_the_data_folder() -> None:
    """A start with sudo leaves files that only root can write."""
    folder = data_folder()
    files = () if os.environ.get("DATABASE_URL") else folder.glob("kiwf.sqlite3*")
    for path in (folder, *files):
        if not os.access(path, os.W_OK) and path.exists():
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


@contextmanager
def maintenance_lock() -> Iterator[None]:
    """Nobody else migrates, backs up or restores meanwhile. Play goes on."""
    from django.db import DatabaseError

    from campaigns.engine.db import transactions

    try:
        with transactions.migration_lock():
            yield
    except transactions.Unreachable as error:
        # libpq's first line ends with the cause, after the address again.
        cause = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL: ")
        raise Refusal(
            f"Cannot reach {transactions.description()}: {cause.strip().rstrip('.')}. "
            "Start PostgreSQL or correct DATABASE_URL, or unset that to use SQLite."
        ) from error
    except (DatabaseError, sqlite3.Error) as error:
        raise Refusal(f"Cannot use {transactions.description()}: {error}") from error
    except OSError as error:
        raise Refusal(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.") from error


def write_backup_file(path: Path) -> "BackupResult":
    """A file that only its owner reads, and that replaces `path` once it is complete."""
    from campaigns.archives.backups.backup import write_backup

    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=TEMP_PREFIX) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                written = write_backup(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror or error}.") from error
    # Windows cannot open a folder.
    with suppress(OSError):
        parent = os.open(path.parent, os.O_RDONLY)
        os.fsync(parent)
        os.close(parent)
    return written


def _back_up_before_migrating() -> None:
    """The backup is of the tables as they stand, so the older release restores it."""
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from campaigns.archives.backups import backup_folder
    from campaigns.archives.backups.backup import holds_data

    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if not plan or not holds_data():
        return
    try:
        path = backup_folder.path_before_upgrade(str(plan[0][0]))
        write_backup_file(path)
    except Refusal as refusal:
        untouched = "The database is not upgraded until it has been backed up."
        raise Refusal(f"{refusal.sentence} {untouched}") from refusal
    click.echo(f"Upgrading the database. As it was, it is kept in {path}", err=True)
    backup_folder.prune()
