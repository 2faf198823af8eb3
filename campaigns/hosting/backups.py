"""Backing up and restoring while the server runs.

Both are the `kiwf` command's, in a process of its own, so that requests do not wait for the GIL.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings

from campaigns.archives.backups import backup_folder
from campaigns.archives.backups.backup_folder import BackupFile
from campaigns.engine.db.notifications import EVERYTHING, notify
from rules.refusal import NotFound, Refusal


def all_backups() -> list[BackupFile]:
    found = [*backup_folder.backups(), *backup_folder.safety_copies()]
    return sorted(found, key=lambda one: one.made_at, reverse=True)


def backup_named(name: str) -> BackupFile:
    for one in all_backups():
        if one.path.name == name:
            return one
    raise NotFound("This server no longer has that backup.")


def back_up() -> None:
    _kiwf("backup")


def restore(backup: IO[bytes]) -> None:
    """From a copy, since the server may prune its own meanwhile."""
    with TemporaryDirectory(dir=settings.KIWF_DATA) as folder:
        copy = Path(folder) / "backup.zip"
        with copy.open("wb") as file:
            shutil.copyfileobj(backup, file)
        _kiwf("restore", "--replace", str(copy))
    # On SQLite, this process has not heard of it.
    notify(EVERYTHING)


def _kiwf(*arguments: str) -> None:
    command = [sys.executable, "-P", "-m", "kiwf_site", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last = done.stderr.strip().rpartition("\n")[2]
        raise Refusal(last or f"Its process ended with status {done.returncode}.")
