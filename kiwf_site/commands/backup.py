"""`kiwf backup` and `kiwf restore`: the whole server, from and to either database."""

import multiprocessing
import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kiwf_site.commands.startup import (
    maintenance_lock,
    set_up_django,
    start_django,
    write_backup_file,
)
from kiwf_site.data_folder import data_folder
from rules.refusal import Refusal
from rules.words import counted

if TYPE_CHECKING:
    from campaigns.archives.backups.backup import Manifest


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
def backup(file: Path | None) -> None:
    """Write the whole server to FILE, or among its own backups. People can go on playing."""
    set_up_django()
    from django.db import connection

    from campaigns.archives.backups.backup import holds_data
    from campaigns.engine.db import transactions
    from kiwf_site.backup_schedule import back_up_into_folder

    # SQLite would make the file.
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        raise _nothing_to_back_up("does not exist")
    with maintenance_lock():
        if not holds_data():
            raise _nothing_to_back_up("is empty")
        if file:
            _refuse_unsafe_target(file)
            file = file.resolve()
            written = write_backup_file(file)
        else:
            file, written = back_up_into_folder()
    click.echo(
        f"Backed up {_summary(written.manifest)} from {transactions.description()} to {file}"
    )
    if lost := written.unreadable_sign_ins:
        click.echo(
            f"Left out {counted(lost, 'sign-in')} made with another secret key. "
            "Give this command the server’s KIWF_DATA or KIWF_SECRET_KEY to keep them.",
            err=True,
        )


@click.command()
@click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option("--replace", "--force", is_flag=True, help="Overwrite what the database holds.")
def restore(file: Path, replace: bool) -> None:
    """Load a backup into this server's database, whole or not at all. FILE may be -."""
    start_django()
    from campaigns.archives.backups.backup import (
        Backup,
        holds_data,
        latest_migrations,
        play_held_back,
    )
    from campaigns.archives.backups.backup_folder import path_before_restore
    from campaigns.engine.db import transactions

    with maintenance_lock(), ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=data_folder())))
        if file == Path("-"):
            file = _save_standard_input(scratch / "given.zip")
        found = Backup(stack.enter_context(file.open("rb")))
        occupied = holds_data()
        if occupied and not replace:
            raise Refusal("This database already holds data. Add --replace to overwrite all of it.")
        if found.migrations != latest_migrations():
            found = Backup(stack.enter_context(_upgraded(file, scratch).open("rb")))
        # A tap between the two would be in neither the copy nor the database.
        with play_held_back():
            if occupied:
                kept = path_before_restore()
                write_backup_file(kept)
                click.echo(f"What the database held is kept in {kept}")
            found.load(replace=replace)
    click.echo(f"Restored {_summary(found.manifest)} to {transactions.description()}.")


def _save_standard_input(path: Path) -> Path:
    """A zip is read from its end, and an older release's by another process."""
    try:
        with path.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
    return path


def _nothing_to_back_up(why: str) -> Refusal:
    from campaigns.engine.db import transactions

    return Refusal(
        f"There is nothing to back up: {transactions.description()} {why}. "
        "Give this command the server’s KIWF_DATA and DATABASE_URL."
    )


def _refuse_unsafe_target(file: Path) -> None:
    """A typo must not overwrite the database or a device with a backup."""
    if file.exists() and not file.is_file():
        raise Refusal(f"{file} is not an ordinary file.")
    # On a Mac, a name in capitals is the same file.
    own = file.resolve().name.lower().startswith(("kiwf.sqlite3", "secret-key"))
    if own and file.resolve().parent == data_folder():
        raise Refusal(f"{file} is one of the server’s own files. Choose another name.")


def _summary(manifest: "Manifest") -> str:
    campaigns, accounts = manifest.count("campaigns.campaign"), manifest.count("campaigns.account")
    return f"{counted(campaigns, 'campaign')} and {counted(accounts, 'account')}"


def _upgraded(old: Path, scratch: Path) -> Path:
    """In a process of its own, whose only database is a scratch one: migrations use the default."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_upgrade, old, scratch).result()


def _upgrade(old: Path, scratch: Path) -> Path:
    """Load a backup as its own release would have, migrate that, and back it up again."""
    os.environ.pop("DATABASE_URL", None)
    os.environ |= {"KIWF_DATA": str(scratch), "DJANGO_SETTINGS_MODULE": "kiwf_site.settings"}
    set_up_django()
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from campaigns.archives.backups.backup import Backup

    try:
        with maintenance_lock(), old.open("rb") as file:
            found = Backup(file)
            call_command("migrate", "sessions", verbosity=0, skip_checks=True)
            executor = MigrationExecutor(connection)
            plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
            steps = [step for step in plan if (step[0].app_label, step[0].name) in found.migrations]
            executor.migrate([], plan=steps)
            found.load(replace=True)
            call_command("migrate", verbosity=0, skip_checks=True)
            write_backup_file(scratch / "upgraded.zip")
    except Refusal as refusal:
        # Its subclasses do not come through pickling as they were.
        raise Refusal(refusal.sentence) from None
    return scratch / "upgraded.zip"
